import type { ToolCall } from "./record.ts";

// `execute` runs code that the model wrote, and that code calls other tools, such as an MCP server's.

function nestedCall({ start, end }: ToolCall, listed: unknown): ToolCall {
  const { tool, status, input = {} } = Object(listed) as Record<string, unknown>;
  const nativeName = String(tool ?? "");
  return {
    type: "tool",
    name: nativeName === "fetch" ? "webfetch" : nativeName,
    nativeName,
    input,
    output: "",
    status: status === "completed" || status === "error" ? status : "unfinished",
    nested: true,
    start,
    end,
  };
}

/** A call, followed by those that it made. `listed` is the agent's own list of them: `[{tool, status, input}]`. */
export function withNestedCalls(call: ToolCall, listed: unknown): ToolCall[] {
  if (!Array.isArray(listed)) return [call];
  return [{ ...call, nestedCalls: listed.length }, ...listed.map((item) => nestedCall(call, item))];
}

export function codeOf({ input }: Pick<ToolCall, "input">): unknown {
  return (input as { code?: unknown } | undefined)?.code;
}

/** Whether a call ran code that can have called tools, and the record does not say which. */
export function hidesCalls(call: ToolCall): boolean {
  return call.name === "execute" && call.nestedCalls === undefined && /\b(tools|fetch)\b/.test(String(codeOf(call)));
}
