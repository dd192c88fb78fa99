import type { AgentRecord, Part, Session, Tokens, ToolCall, Turn } from "./record.ts";

/** The sessions that a person talked to, as opposed to those of subagents. */
export function rootSessions(record: AgentRecord): Session[] {
  return record.sessions.filter((session) => session.parentId === undefined);
}

/** The turns of the root sessions in the order they began. To count or number them, ask the joined run. */
export function rootTurns(record: AgentRecord): Turn[] {
  const turns = rootSessions(record).flatMap((session) => session.turns);
  return turns.sort((a, b) => (a.start ?? -1) - (b.start ?? -1));
}

export function partsOf(turns: readonly Turn[]): Part[] {
  return turns.flatMap((turn) => turn.messages.flatMap((message) => message.parts));
}

/** In call order. */
export function toolCalls(turns: readonly Turn[]): ToolCall[] {
  return partsOf(turns).filter((part) => part.type === "tool");
}

/** For `Session.toolErrors`. A command that exits with a failure is no error of the tool. */
export function countToolErrors(turns: readonly Turn[]): number {
  return toolCalls(turns).filter(({ status }) => status === "error").length;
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

/** Nothing if any cost is unknown: a part of the sum would pass for the whole. */
export function sumCost(items: readonly { cost?: number }[]): number | undefined {
  const total = items.reduce((sum, { cost = Number.NaN }) => sum + cost, 0);
  return Number.isNaN(total) ? undefined : Math.round(total * 1e9) / 1e9;
}

export function lacksCost({ sessions }: AgentRecord): boolean {
  return (
    sumCost([...sessions, ...sessions.flatMap(({ turns }) => turns.flatMap(({ messages }) => messages))]) === undefined
  );
}

/** The root session with this id or number; by default, the last. */
export function rootSessionNamed(record: AgentRecord, which?: string): Session | undefined {
  const roots = rootSessions(record);
  return which === undefined ? roots.at(-1) : (roots.find(({ id }) => id === which) ?? roots[Number(which) - 1]);
}
