import type { Warn } from "@tuicast/base";
import { mapLeaves, type NativeEditor, type RecordEdit, type ToolCall } from "@tuicast/bundle";
import { type ChangeOf, type Fields, fields, jsonLinesEditor, pairRecords, pick, scalars } from "../kit/index.ts";
import { readMember } from "./snapshot.ts";
import { type Source, sessionOf, toRecord } from "./to-record.ts";
import { blockOf, kindOf, TRANSCRIPT, timeOf } from "./transcript.ts";

const ID =
  /^\.(uuid|sessionId|agentId|parentToolUseId|toolUseResult\.agentId|message\.(id|content\.(id|tool_use_id)))$/;
const TIME = /^\.(timestamp|requestedAt)$/;
const OWN_WORD =
  /^\.(type|subtype|version|origin\.kind|toolDenialKind|toolCallEnded|message\.(role|model|stop_reason|content\.(type|name))|toolUseResult\.(type|status|mode|agentType|content\.type))$/;
/** Claude Code's tags in a prompt or a notification, by which it draws them. */
const TAG = /(<\/?(?:command-|bash-|task-|tool-use-id|status|summary)[\w-]*>)/;

function withContent(line: Fields, content: unknown): Fields {
  return { ...line, message: { ...fields(line.message), content } };
}

/** The fields that a result is drawn from repeat it, as a diff or a list, so a shorter result takes those away. */
function withResult(line: Fields, { output, error, exitCode, name }: ToolCall): Fields {
  const block = blockOf(line);
  const words = error ?? (block.is_error ? `Exit code ${exitCode}\n${output}` : output);
  const facts = pick(
    line.toolUseResult,
    scalars("agentId", "backgroundTaskId", "interrupted", "returnCodeInterpretation"),
  );
  const drawn = name === "shell" ? { ...facts, stdout: output, stderr: "" } : facts;
  return { ...withContent(line, [{ ...block, content: words }]), toolUseResult: block.is_error ? words : drawn };
}

/** What a cut leaves of a line of a turn. */
function cutLine(
  line: Fields,
  { turn, message, part }: Source,
  changeOf: ChangeOf,
  edit: RecordEdit,
): Fields | undefined {
  const { before: turnBefore, after: turnAfter } = turn ? changeOf(turn) : {};
  if (!turnBefore || !turnAfter || (message && !changeOf(message).after)) return undefined;
  if (kindOf(line) === "prompt")
    return turnAfter.prompt === turnBefore.prompt ? line : withContent(line, turnAfter.prompt);
  if (line.isApiErrorMessage) return withContent(line, [{ type: "text", text: turnAfter.error ?? "" }]);
  if (!part) {
    const saysMore = ["notification", "shell-output"].includes(kindOf(line));
    return saysMore && !edit.keeps(timeOf(line)) ? undefined : line;
  }
  const { before, after } = changeOf(part);
  // The reply is still there, and its line tells its tokens.
  if (!after) return message && withContent(line, []);
  if (after.type !== "tool") {
    return withContent(line, [{ ...blockOf(line), [after.type === "text" ? "text" : "thinking"]: after.text }]);
  }
  const { output, error } = before as ToolCall;
  return message || (after.output === output && after.error === error) ? line : withResult(line, after);
}

function withEditedValues(line: Fields, edit: RecordEdit): Fields {
  const isOwnText = kindOf(line) === "interruption";
  return mapLeaves(line, (leaf, path) => {
    if (typeof leaf !== "string" || OWN_WORD.test(path)) return leaf;
    if (TIME.test(path)) return new Date(edit.time(Date.parse(leaf) || 0)).toISOString();
    if (ID.test(path)) return edit.id(leaf);
    if (isOwnText && path === ".message.content.text") return leaf;
    const pieces = path === ".message.content" ? leaf.split(TAG) : leaf.split(/^((?:Error: )?Exit code \d+)/);
    return pieces.map((piece, index) => (index % 2 ? piece : edit.text(piece))).join("");
  });
}

async function editedLines(path: string, edit: RecordEdit, warn: Warn): Promise<Fields[]> {
  const lines = await readMember(path, warn);
  const sources = new Map<Fields, Source>();
  const record = toRecord(lines, { trace: (line, source) => sources.set(line, source) });
  const changeOf = pairRecords(record, edit);
  const sessions = new Map(record.sessions.map((session) => [session.id, changeOf(session).after]));
  const cut = (line: Fields): Fields | undefined => {
    const session = sessions.get(sessionOf(line));
    if (!session || !edit.cuts) return session && line;
    if (kindOf(line) !== "fact") return cutLine(line, sources.get(line) as Source, changeOf, edit);
    const isKept = line.type === "cost-state" ? (session.cost ?? session.costWithSubagents) : session.title;
    return isKept ? line : undefined;
  };
  return lines
    .map(cut)
    .filter((line) => line !== undefined)
    .map((line) => withEditedValues(line, edit));
}

export const editNative: NativeEditor = jsonLinesEditor(TRANSCRIPT, editedLines);
