import type { Warn } from "@tuicast/base";
import { mapLeaves, type NativeEditor, type RecordEdit, type RecordItem, type Session } from "@tuicast/bundle";
import { type Fields, jsonLinesEditor, list, pairRecords } from "../kit/index.ts";
import { MEMBER, readMember } from "./snapshot.ts";
import { toRecord, withoutUndone } from "./to-record.ts";
import { itemOf, kindOf, type Line, timeOf } from "./transcript.ts";

/** Paths in a line's payload. Under `arguments` the model chose the keys, so none of these is there. */
const ID = /^(\.item)?\.(id|(parent|agent|sender)_thread_id|receiver_thread_ids)$/;
const MILLISECONDS = /^\.(started|completed)_at_ms$/;
const SECONDS = /^\.(started|completed)_at$/;
const OWN_WORD =
  /^\.(type|turn_id|name|namespace|model|model_provider|cli_version|reason)$|^\.item\.(status|source|phase|kind|tool|server|model)$|^\.item\.(?!arguments)(.*\.)?type$/;

function editedLine(line: Line, edit: RecordEdit): Line {
  const payload = mapLeaves(line.payload, (leaf, path) => {
    if (typeof leaf === "number" && MILLISECONDS.test(path)) return Math.round(edit.time(leaf));
    if (typeof leaf === "number" && SECONDS.test(path)) return Math.round(edit.time(leaf * 1000) / 1000);
    if (typeof leaf !== "string" || OWN_WORD.test(path)) return leaf;
    return ID.test(path) || path === ".call_id" ? edit.id(leaf) : edit.text(leaf);
  });
  const time = edit.time(timeOf(line));
  return { ...line, timestamp: Number.isFinite(time) ? new Date(time).toISOString() : undefined, payload };
}

/** The payload of a line whose item of the record, `before`, has become `after`. */
function withTexts(line: Line, before: RecordItem, after: RecordItem): Fields {
  const { payload } = line;
  const item = itemOf(line);
  const withItem = (changed: Fields): Fields => ({ ...payload, item: { ...item, ...changed } });
  if ("prompt" in after) {
    if (item.type !== "UserMessage")
      return payload.error ? { ...payload, error: after.error ? { message: after.error } : undefined } : payload;
    const skills = list(item.content).filter(
      ({ type, name }) => type === "skill" && after.skills.includes(String(name)),
    );
    return withItem({ content: [{ type: "text", text: after.prompt }, ...skills] });
  }
  if (!("type" in after)) return payload;
  if (after.type !== "tool") {
    if (item.type === "AgentMessage") return withItem({ content: [{ type: "Text", text: after.text }] });
    return withItem(item.type === "Plan" ? { text: after.text } : { summary_text: [after.text] });
  }
  const { output, error } = before as typeof after;
  if (after.output === output && after.error === error) return payload;
  const shorter = after.error ?? after.output;
  if (item.type === "CommandExecution") return withItem({ aggregated_output: shorter });
  if (item.type === "FileChange") return withItem({ stdout: after.output, stderr: after.error ?? "" });
  if (item.type === "McpToolCall")
    return withItem({
      result: { content: [{ type: "text", text: shorter }] },
      error: after.error && { message: shorter },
    });
  return payload.output
    ? {
        ...payload,
        output: String(payload.output).replace(/^(.*?^Output:\n)?.*/ms, (_, heading = "") => heading + shorter),
      }
    : payload;
}

async function editedLines(path: string, edit: RecordEdit, warn: Warn): Promise<Line[]> {
  const threads = (await readMember(path, warn)).map(({ lines }) => withoutUndone(lines));
  const owners = new Map<Line, RecordItem[]>();
  const read = toRecord(threads, { trace: (line, item) => owners.set(line, [...(owners.get(line) ?? []), item]) });
  const changeOf = pairRecords(read, edit);
  return threads.flatMap(([meta, ...lines], index) => {
    const session = changeOf(read.sessions[index] as Session).after;
    if (!meta || !session) return [];
    const kept = lines.flatMap((line): Line[] => {
      const changes = owners.get(line)?.map(changeOf);
      // What the record does not have, such as a wait or the user's own command, goes by its time.
      if (!changes) return !edit.cuts || edit.keeps(timeOf(line)) ? [line] : [];
      const { before, after } = changes.findLast((change) => change.after) ?? {};
      return before && after ? [{ ...line, payload: withTexts(line, before, after) }] : [];
    });
    // A result that is left without its call may quote cut work.
    const calls = new Set(kept.flatMap((line) => (kindOf(line).endsWith("_call") ? line.payload.call_id : [])));
    const whole = kept.filter((line) => owners.has(line) || !line.payload.call_id || calls.has(line.payload.call_id));
    const titled = { ...meta, payload: { ...meta.payload, thread_name: session.title } };
    return [titled, ...whole].map((line) => editedLine(line, edit));
  });
}

export const editNative: NativeEditor = jsonLinesEditor(MEMBER, editedLines);
