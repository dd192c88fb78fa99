// Which of OpenCode's rows an edit keeps. The record decides: its turns, messages and parts are traced back to their rows.
import { inputError } from "@tuicast/base";
import type { Message, Part, RecordEdit, Turn } from "@tuicast/bundle";
import type { Row } from "@tuicast/bundle/sqlite";
import { type Change, type ChangeOf, type Fields, list, pairRecords } from "../kit/index.ts";
import { cutSession, dataOf, editedItem, editedRow } from "./edit-values.ts";
import type { Line } from "./find.ts";
import { type Rows, TABLES } from "./rows.ts";
import { groupBy, toRecord } from "./to-record.ts";
import { inOrder } from "./turns-v1.ts";

const PART_TYPES: unknown[] = ["text", "reasoning", "tool"];
/** Parts that hold no work. */
const STEP_TYPES: unknown[] = ["step-start", "step-finish"];
/** Messages of 2.x that the record leaves out, and that are about their own moment alone, as a compaction is not. */
const MOMENT_TYPES: unknown[] = ["shell", "synthetic", "agent-switched", "model-switched"];

/** The JSON of a message's row and of its parts' rows. A part that is cut is `undefined`. */
interface MessageData {
  data: Fields;
  parts: (Fields | undefined)[];
}

function cutPrompt({ data, parts }: MessageData, { before, after }: Change<Turn>): MessageData | undefined {
  if (!after) return undefined;
  // 1.x adds a summary, with the diff of all that the turn did.
  if (after.prompt === before.prompt) return { data: { ...data, summary: undefined }, parts };
  const typed = parts.findIndex((part) => part?.type === "text" && !part.synthetic);
  const shorter = "text" in data ? { text: after.prompt, files: [], agents: [], skills: undefined } : {};
  return {
    data: { ...data, summary: undefined, ...shorter },
    parts: parts.map((_part, index) => (index === typed ? { type: "text", text: after.prompt } : undefined)),
  };
}

function cutReply(
  { data, parts }: MessageData,
  rows: Row[],
  read: Message,
  changeOf: ChangeOf,
): MessageData | undefined {
  if (!changeOf(read).after) return undefined;
  const changes = read.parts.filter((part) => !(part.type === "tool" && part.nested)).map(changeOf);
  const isWhole = changes.every(({ after }) => after);
  const cutItems = (items: (Fields | undefined)[], types: unknown[]): (Fields | undefined)[] => {
    const waiting = [...changes];
    return items.map((item, index) => {
      if (!PART_TYPES.includes(types[index])) return isWhole || STEP_TYPES.includes(types[index]) ? item : undefined;
      const { before, after } = waiting.shift() as Change<Part>;
      return after && item && editedItem(item, before, after);
    });
  };
  // 2.x has a reply's parts in rows of their own, or else in its `content`.
  const content = rows.length ? [] : list(data.content);
  const kept = cutItems(
    content,
    content.map(({ type }) => type),
  ).filter(Boolean);
  return {
    data: { ...data, retry: undefined, ...("content" in data && { content: kept }) },
    parts: cutItems(
      parts,
      rows.map((row, index) => parts[index]?.type ?? row.type),
    ),
  };
}

/** Cuts the messages of one session, which it is given in order. */
function messageCutter(madeFrom: Map<Row, Turn | Message>, changeOf: ChangeOf, edit: RecordEdit) {
  let turn: Change<Turn> | undefined;
  return (row: Row, own: MessageData, partRows: Row[]): MessageData | undefined => {
    const read = madeFrom.get(row);
    if (read && "prompt" in read) {
      turn = changeOf(read);
      return cutPrompt(own, turn);
    }
    const hasSameEnd = turn?.after?.error === turn?.before.error;
    if (read)
      return cutReply(hasSameEnd ? own : { ...own, data: { ...own.data, error: undefined } }, partRows, read, changeOf);
    if (row.type === "idle") return turn?.after && hasSameEnd ? own : undefined;
    if (row.type === "skill")
      return turn?.after?.skills.includes(String(own.data.skill ?? own.data.name)) ? own : undefined;
    return MOMENT_TYPES.includes(row.type) && edit.keeps(Number(row.time_created)) ? own : undefined;
  };
}

function sortedBy(rows: Row[], column: string, line: Line): Row[] {
  return line === 1 ? inOrder(rows) : rows.toSorted((a, b) => Number(a[column]) - Number(b[column]));
}

export function editRows(rows: Rows, line: Line, edit: RecordEdit): Rows {
  const tables = TABLES[line];
  const madeFrom = new Map<Row, Turn | Message>();
  const { record } = toRecord(rows, { line, since: 0, trace: (row, made) => madeFrom.set(row, made) });
  if (!record) throw inputError("unsupported", "it has a schema that this tuicast doesn't know");
  const changeOf = pairRecords(record, edit);
  const sessionRows = groupBy(rows.get(tables.sessions), "id");
  const messagesOf = groupBy(rows.get(tables.messages), "session_id");
  const partsOf = groupBy(rows.get(tables.parts), "message_id");
  const edited: Rows = new Map([...rows.keys()].map((table) => [table, []]));
  const add = (table: string, row: Row, data?: Fields): unknown => edited.get(table)?.push(editedRow(row, data, edit));
  for (const session of record.sessions) {
    const { after } = changeOf(session);
    if (!after) continue;
    for (const row of sessionRows(session.id)) add(tables.sessions, edit.cuts ? cutSession(row, after) : row);
    const cut = messageCutter(madeFrom, changeOf, edit);
    for (const row of sortedBy(messagesOf(session.id), "seq", line)) {
      const partRows = sortedBy(partsOf(row.id), "ordinal", line);
      const own = { data: dataOf(row), parts: partRows.map(dataOf) };
      const kept = edit.cuts ? cut(row, own, partRows) : own;
      if (kept) add(tables.messages, row, kept.data);
      for (const [index, data] of kept?.parts.entries() ?? [])
        if (data) add(tables.parts, partRows[index] as Row, data);
    }
  }
  return edited;
}
