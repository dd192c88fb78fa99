import { InputError, plural } from "@tuicast/base";
import {
  type AgentRecord,
  type Manifest,
  rootSessions,
  rootTurns,
  type Session,
  type ToolCall,
  type Turn,
  toolCalls,
} from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import { NotReached } from "./finding.ts";
import type { Pass } from "./pass.ts";

export interface Call extends ToolCall {
  /** As in `tool:N`. A subagent's calls have the number of the call that started it. */
  number?: number;
  bySubagent: boolean;
}

/** A root turn, with what its subagents did. */
interface Exchange {
  turn: Turn;
  delegated: Turn[];
  calls: Call[];
}

function exchangesOf(record: AgentRecord): Exchange[] {
  const children = record.sessions.filter((session) => session.parentId !== undefined);
  const unclaimed = new Map(children.map((session) => [session.id, [...session.turns]]));
  const delegate = (exchange: Exchange, turn: Turn, number?: number): void => {
    exchange.delegated.push(turn);
    for (const call of toolCalls([turn])) add(exchange, { ...call, number, bySubagent: true });
  };
  const add = (exchange: Exchange, call: Call): void => {
    exchange.calls.push(call);
    // A subagent that is called again goes on in the same session, one turn for each call.
    const turn = unclaimed.get(call.childSessionId ?? "")?.shift();
    if (turn) delegate(exchange, turn, call.number);
  };
  const exchanges = rootTurns(record).map((turn): Exchange => ({ turn, delegated: [], calls: [] }));
  let number = 0;
  for (const exchange of exchanges) {
    for (const call of toolCalls([exchange.turn])) add(exchange, { ...call, number: ++number, bySubagent: false });
  }
  // A call that never finished may not name its child, whose work then goes by the clock.
  for (const turns of unclaimed.values()) {
    for (let turn = turns.shift(); turn; turn = turns.shift()) {
      const { start = Number.POSITIVE_INFINITY } = turn;
      const exchange = exchanges.findLast((candidate) => (candidate.turn.start ?? 0) <= start) ?? exchanges[0];
      if (exchange) delegate(exchange, turn);
    }
  }
  return exchanges;
}

export interface Scope {
  negated: boolean;
  turn?: number;
  subagents: boolean;
}

/** A recording as one check sees it: limited to its turn, with or without subagents. */
export class Subject {
  constructor(
    readonly recording: Recording,
    readonly pass: Pass,
    readonly scope: Scope,
  ) {}

  /** The position where the run, or the check's turn, is over. */
  get end(): string {
    return this.scope.turn ? `turn:${this.scope.turn}` : "end";
  }

  /** The recording cannot say whether the check holds. That is an error, never a pass. */
  lacks(what: string, inBundle = "the bundle has none", inCast = "a plain cast has none"): never {
    throw new InputError(`this check needs ${what}, and ${this.recording.manifest ? inBundle : inCast}`);
  }

  get record(): AgentRecord {
    return this.recording.record ?? this.lacks("the agent's record");
  }

  /** The manifest, for what only the recorder saw: dialogs, retries and the times of turns. */
  live(what: string): Manifest {
    const { manifest } = this.recording;
    if (manifest?.source) this.lacks(what, "a reshoot has none. Check the bundle that it was made from");
    return manifest?.agent ? manifest : this.lacks(what, "the recorded program is not an agent");
  }

  /** The times between which the check looks. */
  get window(): { from: number; to: number } {
    if (!this.scope.turn) return { from: 0, to: Number.POSITIVE_INFINITY };
    const [span] = this.inTurn(this.live("the times of turns").turns);
    return { from: span?.prompt as number, to: span?.end as number };
  }

  /** Of one item for each turn, those that the check is about. */
  inTurn<T>(items: T[]): T[] {
    const { turn } = this.scope;
    if (turn && turn > items.length) throw new NotReached(`the run has ${plural(items.length, "turn")}`);
    return turn ? items.slice(turn - 1, turn) : items;
  }

  get rootTurns(): Turn[] {
    return this.inTurn(rootTurns(this.record));
  }

  get turns(): Turn[] {
    if (!this.scope.subagents) return this.rootTurns;
    return this.inTurn(exchangesOf(this.record)).flatMap(({ turn, delegated }) => [turn, ...delegated]);
  }

  /** In call order; a subagent's follow the call that started it. */
  get calls(): Call[] {
    const calls = this.inTurn(exchangesOf(this.record)).flatMap((exchange) => exchange.calls);
    return calls.filter((call) => this.scope.subagents || !call.bySubagent);
  }

  /** What was paid for. Sessions know of requests that belong to no turn, such as the one for a title. */
  get spending(): Pick<Session, "cost" | "tokens">[] {
    if (this.scope.turn) return this.turns.flatMap((turn) => turn.messages);
    return this.scope.subagents ? this.record.sessions : rootSessions(this.record);
  }
}
