import { type Message, type Part, type ToolCall, type Turn, withNestedCalls } from "@tuicast/bundle";
import type { Row } from "@tuicast/bundle/sqlite";
import { type Fields, fields, number, parseFields, sharedCall, TurnList, text } from "../kit/index.ts";
import { type Conversion, describeError, modelName, tokensOf, wasRejected } from "./conversion.ts";
import { V1_TOOLS } from "./tool-names.ts";

/** Kinds that the record leaves out without a warning. They stay in session.db. */
const BOOKKEEPING = new Set([
  "step-start",
  "step-finish",
  "patch",
  "snapshot",
  "file",
  "agent",
  "retry",
  "compaction",
  "subtask",
]);

const USERS_COMMAND = "The following tool was executed by the user";

export function inOrder(rows: Row[]): Row[] {
  return rows.toSorted(
    (a, b) => Number(a.time_created) - Number(b.time_created) || (String(a.id) < String(b.id) ? -1 : 1),
  );
}

/** 1.x hands a call of an unknown tool, or one that it can't read, to a tool named `invalid`, which then succeeds. */
function statusOf(nativeName: string, status: unknown): ToolCall["status"] {
  if (status === "completed") return nativeName === "invalid" ? "error" : status;
  return status === "error" ? status : "unfinished";
}

function toCalls(item: Fields, { time }: Conversion): ToolCall[] {
  const state = fields(item.state);
  const metadata = fields(state.metadata);
  const nativeName = text(item.tool) ?? "";
  const { name, input } = sharedCall(V1_TOOLS, nativeName, state.input);
  const call: ToolCall = {
    type: "tool",
    name,
    nativeName,
    input,
    output: text(state.output) ?? "",
    status: statusOf(nativeName, state.status),
    exitCode: number(metadata.exit),
    error: text(state.error),
    childSessionId: text(metadata.sessionId),
    start: time(fields(state.time).start),
    end: time(fields(state.time).end),
  };
  return withNestedCalls(call, metadata.toolCalls);
}

function toParts(item: Fields, conversion: Conversion): Part[] {
  if (item.type === "tool") return toCalls(item, conversion);
  if (item.type === "text" || item.type === "reasoning") {
    const { start, end } = fields(item.time);
    return [{ type: item.type, text: text(item.text) ?? "", start: conversion.time(start), end: conversion.time(end) }];
  }
  if (!BOOKKEEPING.has(String(item.type))) conversion.skip(`parts of the unknown type "${item.type}"`);
  return [];
}

/** 1.x stores no outcome: it follows from how a finished message ended. */
function finishAfter(data: Fields, message: Message, turns: TurnList): void {
  const error = fields(data.error);
  const hasCalls = message.parts.some((part) => part.type === "tool");
  if (error.name === "MessageAbortedError") turns.finish("interrupted", message.end);
  else if (data.error) {
    const details = fields(error.data);
    turns.finish("failed", message.end, describeError(details.message ?? error.name, details.statusCode));
  } else if (wasRejected(message)) turns.finish("rejected", message.end);
  else if (data.finish === undefined) turns.finish(hasCalls ? "succeeded" : "interrupted", message.end);
  else if (data.finish !== "tool-calls" && !hasCalls) turns.finish("succeeded", message.end);
}

export function turnsFromV1(messages: Row[], partsOf: (messageId: unknown) => Row[], conversion: Conversion): Turn[] {
  const turns = new TurnList();
  const usersCommands = new Set<unknown>();
  for (const row of inOrder(messages)) {
    const data = parseFields(row.data);
    const items = inOrder(partsOf(row.id)).map((part) => parseFields(part.data) ?? {});
    if (!data) conversion.skip("messages that are not valid JSON");
    else if (data.role === "user") {
      const typed = items.filter((item) => item.type === "text" && !item.synthetic);
      if (items.some((item) => item.synthetic && item.text === USERS_COMMAND)) usersCommands.add(row.id);
      // OpenCode also writes in the user's name, as when it compacts a session.
      if (typed.length === 0) continue;
      const turn = turns.begin(typed.map((item) => text(item.text)).join("\n"), [], conversion.time(row.time_created));
      conversion.trace?.(row, turn);
    } else if (data.role === "assistant") {
      // As in 2.x, the user's own `!command` and a compaction's summary are not the agent's work.
      if (usersCommands.has(data.parentID) || (data.summary === true && !data.error)) continue;
      const { created, completed } = fields(data.time);
      const message: Message = {
        model: modelName(data.providerID, data.modelID),
        cost: number(data.cost) ?? 0,
        tokens: tokensOf(data.tokens),
        parts: items.flatMap((item) => toParts(item, conversion)),
        start: conversion.time(created),
        end: conversion.time(completed),
      };
      turns.add(message);
      conversion.trace?.(row, message);
      if (completed !== undefined) finishAfter(data, message, turns);
    } else conversion.skip(`messages of the unknown type "${data.role}"`);
  }
  return turns.turns;
}
