import { roundTime } from "@tuicast/base";
import {
  type AgentInfo,
  type AgentRecord,
  type Dialog,
  type Manifest,
  type Retry,
  type Session,
  sumCost,
  sumTokens,
  type Turn,
} from "@tuicast/bundle";
import { type Call, type Entry, EntryList } from "./entries.ts";
import { subagentTree } from "./subagents.ts";
import { type Mark, marksOf } from "./timeline.ts";
import { type PairedTurn, pairTurns } from "./turns.ts";

export interface RunTurn extends PairedTurn {
  /** The N of `turn:N`. */
  number: number;
  /** The turns that subagents took for it, at any depth. */
  delegated: Turn[];
  /** In call order; a subagent's follow the call that started it. */
  calls: Call[];
}

export interface Spending extends Pick<Session, "parentId" | "cost" | "tokens"> {
  /** Whether `cost` has that of the subagents in it. Theirs is then 0, so that a sum over all is right. */
  hasSubagentsCost?: boolean;
}

/** The screen's side and the record's side of a recording, joined. Whatever counts turns or calls asks this. */
export interface Run {
  /** What there was to join: a plain cast has neither side, and the record of a reshoot or an import has no times. */
  has: { manifest: boolean; record: boolean; times: boolean };
  agent?: AgentInfo;
  /** The `end` position, where the recorder stored it. */
  end?: number;
  ended?: Manifest["ended"];
  sessions: Pick<Session, "id" | "directory">[];
  turns: RunTurn[];
  /** What a continued session held before the recording. It is listed in `entries`, and counts nowhere. */
  earlier: Turn[];
  /** The calls that `tool:N` counts. */
  calls: Call[];
  entries: Entry[];
  dialogs: Dialog[];
  retries: Retry[];
  /** Turns, calls, dialogs, retries and errors, by time. `dialog:N`, `retry:N` and `error:N` count those of their kind. */
  marks: Mark[];
  /** What each session used during the recording. */
  spending: Spending[];
}

/** What a run is joined from. */
export interface RunSources {
  manifest?: Pick<
    Manifest,
    "agent" | "turns" | "dialogs" | "retries" | "ended" | "reason" | "end" | "source" | "imported"
  >;
  record?: AgentRecord;
}

/** A session's own totals also count requests that belong to no turn, such as the one for a title. */
function spendingOf({ parentId, cost, tokens, turns }: Session, counted: Set<Turn>): Spending {
  const own = turns.filter((turn) => counted.has(turn));
  if (own.length === turns.length) return { parentId, cost, tokens };
  const messages = own.flatMap((turn) => turn.messages);
  return { parentId, cost: sumCost(messages), tokens: sumTokens(messages) };
}

function spendingOfAll(sessions: readonly Session[], counted: Set<Turn>): Spending[] {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const hasSum = (session: Session | undefined): boolean =>
    session?.costWithSubagents !== undefined && session.turns.every((turn) => counted.has(turn));
  const rootOf = (session: Session): Session | undefined => {
    // A set also goes through what is added to it meanwhile, and ends a circle of parents.
    const line = new Set([session]);
    for (const { parentId = "" } of line) line.add(byId.get(parentId) ?? session);
    return [...line].at(-1);
  };
  return sessions.map((session) => {
    const spending = spendingOf(session, counted);
    if (!hasSum(rootOf(session))) return spending;
    return { ...spending, cost: session.costWithSubagents ?? 0, hasSubagentsCost: true };
  });
}

export function joinRun({ manifest, record }: RunSources): Run {
  const { agent, end, source, imported, dialogs = [], retries = [] } = manifest ?? {};
  const isRedrawn = Boolean(source ?? imported);
  const { turns: paired, earlier } = pairTurns(isRedrawn ? [] : (manifest?.turns ?? []), record);
  const list = new EntryList(subagentTree(record, [...earlier, ...paired.flatMap(({ recorded }) => recorded ?? [])]));
  const before = new Set(earlier.flatMap((turn) => [turn, ...list.addRootTurn(turn, {}).delegated]));
  const turns = paired.map(({ span, recorded }, index): RunTurn => {
    const number = index + 1;
    const { entries = [], delegated = [] } = recorded
      ? list.addRootTurn(recorded, { turn: number, turnEnd: span?.end })
      : {};
    return { number, span, recorded, delegated, calls: entries.flatMap(({ call }) => call ?? []) };
  });
  const counted = new Set([
    ...turns.flatMap(({ recorded }) => recorded ?? []),
    ...(record?.sessions ?? []).flatMap(({ parentId, turns }) =>
      parentId ? turns.filter((turn) => !before.has(turn)) : [],
    ),
  ]);
  return {
    has: {
      manifest: manifest !== undefined,
      record: record !== undefined,
      times: manifest !== undefined && !isRedrawn,
    },
    agent,
    end,
    ended: manifest?.ended,
    sessions: (record?.sessions ?? []).map(({ id, directory }) => ({ id, directory })),
    turns,
    earlier,
    calls: turns.flatMap(({ calls }) => calls.filter((call) => !call.bySubagent)),
    entries: list.entries,
    dialogs,
    retries,
    marks: marksOf(paired, list.entries, manifest),
    spending: spendingOfAll(record?.sessions ?? [], counted),
  };
}

/** What the record holds of some turns: the root sessions' part, and with `subagents` theirs too. */
export function recordedTurns(turns: readonly RunTurn[], { subagents = false } = {}): Turn[] {
  return turns.flatMap(({ recorded, delegated }) => (recorded ? [recorded, ...(subagents ? delegated : [])] : []));
}

/** The seconds from submitting to settling, over some turns. Start-up and typing say nothing of an agent's work. */
export function secondsInTurns(turns: readonly RunTurn[]): number {
  return roundTime(turns.reduce((sum, { span }) => sum + (span ? span.end - span.start : 0), 0));
}
