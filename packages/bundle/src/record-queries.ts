import type { AgentRecord, Part, Session, Tokens, ToolCall, Turn } from "./record.ts";

/** The sessions that a person talked to, as opposed to those of subagents. */
export function rootSessions(record: AgentRecord): Session[] {
  return record.sessions.filter((session) => session.parentId === undefined);
}

/** The turns of the root sessions in the order they began, which is how `turn:N` counts them. */
export function rootTurns(record: AgentRecord): Turn[] {
  const turns = rootSessions(record).flatMap((session) => session.turns);
  return turns.sort((a, b) => (a.start ?? -1) - (b.start ?? -1));
}

export function partsOf(turns: readonly Turn[]): Part[] {
  return turns.flatMap((turn) => turn.messages.flatMap((message) => message.parts));
}

/** In call order. For the root turns, this is how `tool:N` counts them. */
export function toolCalls(turns: readonly Turn[]): ToolCall[] {
  return partsOf(turns).filter((part) => part.type === "tool");
}

/** The last assistant text. */
export function answerOf(turns: readonly Turn[]): string | undefined {
  return partsOf(turns)
    .flatMap((part) => (part.type === "text" && part.text.trim() ? [part.text] : []))
    .at(-1);
}

export function sumTokens(items: readonly { tokens: Tokens }[]): Tokens {
  const sum = (kind: keyof Tokens): number => items.reduce((total, item) => total + item.tokens[kind], 0);
  return {
    input: sum("input"),
    output: sum("output"),
    reasoning: sum("reasoning"),
    cacheRead: sum("cacheRead"),
    cacheWrite: sum("cacheWrite"),
  };
}

export function totalTokens(tokens: Tokens): number {
  return tokens.input + tokens.output + tokens.reasoning + tokens.cacheRead + tokens.cacheWrite;
}

export function sumCost(items: readonly { cost: number }[]): number {
  return Math.round(items.reduce((total, item) => total + item.cost, 0) * 1e9) / 1e9;
}

const TELLING_INPUTS = ["command", "pattern", "path", "filePath", "url", "query", "description", "id", "name"];

/** The one input that says most about a call, such as its command or path. Recorded text: not yet safe to print. */
export function callSubject({ input }: Pick<ToolCall, "input">): string {
  if (typeof input !== "object" || input === null) return String(input ?? "");
  const values = TELLING_INPUTS.map((key) => (input as Record<string, unknown>)[key]);
  return values.find((value) => typeof value === "string") ?? JSON.stringify(input);
}
