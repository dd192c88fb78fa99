import {
  type AgentRecord,
  countToolErrors,
  mapLeaves,
  type RecordEdit,
  type RecordItem,
  type Session,
  sumCost,
  sumTokens,
} from "@tuicast/bundle";
import type { Run } from "@tuicast/replay";

/** For an item of a record: the fields that change, or that it is cut with all that it holds. */
export type Changes = Map<RecordItem, object | "cut">;

/** What happens to every value that is left. Times are seconds here. */
export interface ValueEdits extends Pick<RecordEdit, "text" | "id"> {
  time(seconds: number): number;
}

export interface RewrittenRecord extends Pick<RecordEdit, "edited"> {
  record: AgentRecord;
}

const ID = /^\.(id|parentId|childSessionId)$/;
const TIME = /^\.(start|end)$/;
const OWN_WORD = /^\.(model|outcome|type|name|nativeName|status)$/;

export const same = <T>(value: T): T => value;

/** Which turns count is told by their times. An edit moves those, so this writes it down. */
export function countedTurnChanges({ sessions }: AgentRecord, run: Run): Changes {
  const counted = new Set(run.turns.map(({ recorded }) => recorded));
  const changes: Changes = new Map();
  for (const turn of sessions.flatMap(({ parentId, turns }) => (parentId ? [] : turns))) {
    if (!counted.has(turn)) changes.set(turn, run.earlier.includes(turn) ? { earlier: true } : "cut");
  }
  return changes;
}

function withTotals(after: Session, before: Session): Session {
  const messages = after.turns.flatMap((turn) => turn.messages);
  const toolErrors = countToolErrors(after.turns);
  if (messages.length === before.turns.flatMap((turn) => turn.messages).length) return { ...after, toolErrors };
  const cost = before.cost === undefined ? undefined : sumCost(messages);
  return { ...after, toolErrors, cost, tokens: sumTokens(messages), model: messages.at(-1)?.model ?? after.model };
}

function countMessages(sessions: readonly Session[]): number {
  return sessions.flatMap(({ turns }) => turns.flatMap((turn) => turn.messages)).length;
}

/** A copy of a record with its changes made, and its totals added up again. */
export function rewriteRecord(record: AgentRecord, changes: Changes, { time, text, id }: ValueEdits): RewrittenRecord {
  const edited = new Map<RecordItem, RecordItem>();
  const editLeaf = (leaf: unknown, path: string): unknown => {
    if (typeof leaf === "number") return TIME.test(path) ? time(leaf) : leaf;
    if (typeof leaf !== "string" || OWN_WORD.test(path)) return leaf;
    return ID.test(path) ? id(leaf) : text(leaf);
  };
  /** `keys` lead to the lists below, one level each. */
  const rewrite = <Item extends RecordItem>(items: Item[], [key, ...keys]: string[]): Item[] =>
    items.flatMap((item) => {
      const change = changes.get(item);
      if (change === "cut") return [];
      const own = mapLeaves({ ...item, ...change, ...(key && { [key]: [] }) }, editLeaf);
      const whole = { ...own, ...(key && { [key]: rewrite(item[key as keyof Item] as RecordItem[], keys) }) } as Item;
      const copy = ("turns" in item ? withTotals(whole as Session, item) : whole) as Item;
      edited.set(item, copy);
      return [copy];
    });
  const sessions = rewrite(record.sessions, ["turns", "messages", "parts"]);
  // One sum for several sessions cannot be added up again.
  if (countMessages(sessions) < countMessages(record.sessions))
    for (const session of sessions) delete session.costWithSubagents;
  return {
    record: { ...mapLeaves({ ...record, sessions: [] }, editLeaf), sessions },
    edited: <Item extends RecordItem>(item: Item) => edited.get(item) as Item | undefined,
  };
}
