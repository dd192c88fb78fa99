import { inputError } from "@tuicast/base";
import type { AgentRecord, Message, RecordEdit, RecordItem, Session, Turn } from "@tuicast/bundle";

/** An item of the bundle's record, and what an edit has made of it. Nothing is left of one that is cut. */
export interface Change<Item> {
  before: Item;
  after: Item | undefined;
}

export type ChangeOf = <Item extends RecordItem>(read: Item) => Change<Item>;

/**
 * Pairs the items of a record that was just read from native members with those of the bundle's own record, which are the
 * ones that `edit` knows. It throws if the two differ.
 */
export function pairRecords(read: AgentRecord, edit: RecordEdit): ChangeOf {
  const pairs = new Map<RecordItem, RecordItem>();
  const pair = <Item extends RecordItem>(ours: Item[], theirs: Item[], within?: (a: Item, b: Item) => void): void => {
    if (ours.length !== theirs.length) throw inputError("unsupported", "it does not match the record");
    for (const [index, item] of ours.entries()) {
      pairs.set(item, theirs[index] as Item);
      within?.(item, theirs[index] as Item);
    }
  };
  const pairMessages = (a: Message, b: Message): void => pair(a.parts, b.parts);
  const pairTurns = (a: Turn, b: Turn): void => pair(a.messages, b.messages, pairMessages);
  // The agent has deleted the turns that were undone.
  const pairSessions = (a: Session, b: Session): void =>
    pair(
      a.turns,
      b.turns.filter(({ undone }) => !undone),
      pairTurns,
    );
  for (const session of read.sessions) {
    pair(
      [session],
      edit.record.sessions.filter(({ id }) => id === session.id),
      pairSessions,
    );
  }
  return <Item extends RecordItem>(item: Item): Change<Item> => {
    const before = pairs.get(item) as Item;
    return { before, after: edit.edited(before) };
  };
}
