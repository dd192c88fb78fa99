import { inputError, matchesText, plural, type TextMatch } from "@tuicast/base";
import { hidesCalls, type Turn, type TurnSpan } from "@tuicast/bundle";
import {
  type Call,
  type FrameScan,
  hasScreen,
  type Recording,
  type Run,
  type RunTurn,
  recordedTurns,
  type Spending,
} from "@tuicast/replay";

export interface Scope {
  negated: boolean;
  turn?: number;
  subagents: boolean;
  ignoreCase?: boolean;
}

/** A recording as one check sees it: limited to its turn, with or without subagents. */
export class CheckContext {
  constructor(
    readonly recording: Recording,
    readonly scan: FrameScan,
    readonly scope: Scope,
  ) {}

  /** The position where the run, or the check's turn, is over. */
  get end(): string {
    return this.scope.turn ? `turn:${this.scope.turn}` : "end";
  }

  /** Tests a piece of the record. */
  matches(match: TextMatch, text: string, ignoreCase = this.scope.ignoreCase): boolean {
    return matchesText(match, text, ignoreCase);
  }

  /** The recording cannot say whether the check holds. That is an error, never a pass. */
  lacks(what: string, inBundle = "the bundle has none", inCast = "a plain cast has none"): never {
    const cause = this.recording.manifest ? inBundle : inCast;
    throw inputError("missing-evidence", `this check needs ${what}, and ${cause}`);
  }

  /** For what only a recorder could have seen. The way that an import's redraw went says nothing of the session. */
  refuseImport(what: string): void {
    if (this.recording.manifest?.imported) this.lacks(what, "nobody recorded this session: it was imported");
  }

  requireScreen(): void {
    if (!hasScreen(this.recording))
      this.lacks("the screen", "the bundle was imported with none. `tuicast reshoot` draws one");
  }

  /** The run, for what only the recorder saw: dialogs, retries and the times of turns. A shell has only the last. */
  observed(what: string, isOfTurns = false): Run {
    const { run } = this.recording;
    this.refuseImport(what);
    if (run.has.manifest && !run.has.times)
      this.lacks(what, "a reshoot has none. Check the bundle that it was made from");
    return run.agent || (isOfTurns && run.turns.length > 0)
      ? run
      : this.lacks(what, "the recorded program is not an agent");
  }

  /** The check's turn, or all of them. */
  get runTurns(): RunTurn[] {
    const { turns } = this.recording.run;
    const { turn } = this.scope;
    if (turn && turn > turns.length)
      throw inputError("no-such-position", `the run has ${plural(turns.length, "turn")}`);
    return turn ? turns.slice(turn - 1, turn) : turns;
  }

  /** The same turns, once it is sure that the recorder timed each. */
  get timedTurns(): (RunTurn & { span: TurnSpan })[] {
    const what = "the times of turns";
    this.observed(what, true);
    return this.runTurns.map((turn) => ({
      ...turn,
      span: turn.span ?? this.lacks(what, `turn ${turn.number} has none`),
    }));
  }

  /** The times between which the check looks. */
  get window(): { from: number; to: number } {
    const span = this.scope.turn ? this.timedTurns[0]?.span : undefined;
    return { from: span?.prompt ?? 0, to: span?.end ?? Number.POSITIVE_INFINITY };
  }

  /** For a check that hidden steps could turn: says whether there are any, and refuses those that hide some of a turn. */
  hasHiddenSteps(what: string): boolean {
    const { from, to } = this.window;
    const times = (this.recording.manifest?.hidden ?? []).flatMap(({ time }) =>
      time >= from && time <= to ? time : [],
    );
    const cut = this.runTurns.find(({ span }) => span && times.some((time) => span.start <= time && time <= span.end));
    return cut ? this.lacks(what, `hidden steps left out some of turn ${cut.number}`) : times.length > 0;
  }

  get rootTurns(): Turn[] {
    return recordedTurns(this.turnsWithRecord);
  }

  get turns(): Turn[] {
    return recordedTurns(this.turnsWithRecord, this.scope);
  }

  /** In call order; a subagent's follow the call that started it. */
  get calls(): Call[] {
    return this.turnsWithRecord.flatMap(({ calls }) =>
      calls.filter((call) => this.scope.subagents || !call.bySubagent),
    );
  }

  /** The same calls, for a check that a call missing from the record could turn. */
  get everyCall(): Call[] {
    const { calls } = this;
    const why = "neither the record nor the agent's database, if it can be read, lists them";
    return calls.some(hidesCalls) ? this.lacks("the calls that were made inside execute", why) : calls;
  }

  get spending(): Spending[] {
    const { turns, scope } = this;
    if (scope.turn) return turns.flatMap((turn) => turn.messages);
    const { spending } = this.recording.run;
    if (scope.subagents) return spending;
    const roots = spending.filter(({ parentId }) => parentId === undefined);
    return roots.map((root) => (root.hasSubagentsCost ? { ...root, cost: undefined } : root));
  }

  private get turnsWithRecord(): RunTurn[] {
    const what = "the agent's record";
    if (!this.recording.record) this.lacks(what);
    const lost = this.runTurns.find(({ recorded }) => !recorded);
    return lost ? this.lacks(what, `it has nothing of turn ${lost.number}`) : this.runTurns;
  }
}
