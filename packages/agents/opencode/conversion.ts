import type { Message, Tokens, ToolCall, Turn } from "@tuicast/bundle";
import type { Row } from "@tuicast/bundle/sqlite";
import { fields, number, text } from "../kit/index.ts";

// What reading the rows of both lines shares.

/** What converting rows needs besides the rows. */
export interface Conversion {
  /** Epoch milliseconds to seconds on the cast's clock; nothing for a time before the cast. */
  time(epochMs: unknown): number | undefined;
  /** Told of each kind of thing that was left out. */
  skip(what: string): void;
  /** Told which row each turn and message was made from. */
  trace?(row: Row, made: Turn | Message): void;
}

export function tokensOf(value: unknown): Tokens {
  const { input, output, reasoning, cache } = fields(value);
  return {
    input: number(input) ?? 0,
    output: number(output) ?? 0,
    reasoning: number(reasoning) ?? 0,
    cacheRead: number(fields(cache).read) ?? 0,
    cacheWrite: number(fields(cache).write) ?? 0,
  };
}

export function modelName(provider: unknown, id: unknown): string {
  return text(provider) && text(id) ? `${provider}/${id}` : "";
}

export function describeError(message: unknown, status: unknown): string {
  return (text(message) ?? "unknown error") + (typeof status === "number" ? ` (status ${status})` : "");
}

/** Whether the user turned the call down. Only the wording says so. */
export function isRejection({ error = "" }: ToolCall): boolean {
  return /^The user (declined|dismissed|rejected)/.test(error);
}

/** Whether the user turned down one of the message's tool calls, which ends the turn. */
export function wasRejected({ parts }: Message): boolean {
  return parts.some((part) => part.type === "tool" && isRejection(part));
}
