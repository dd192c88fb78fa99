import type { ToolCall } from "@tuicast/bundle";
import { type CallContext, type CallLines, toCall } from "./calls.ts";

// Current models call one tool, `exec`, with JavaScript that calls the others. Codex keeps an item for each command, patch
// and MCP call that ends, and nothing of any other.

const COMMAND_TOOLS = ["shell", "read", "grep", "glob", "skill"];
/** The shared tools that a call of Codex's own may be. */
const MAY_BE = new Map([
  ["exec_command", COMMAND_TOOLS],
  ["write_stdin", ["shell"]],
  ["apply_patch", ["patch", "edit", "write"]],
  ["update_plan", ["todowrite"]],
  ["view_image", ["read"]],
]);

/** The tools that the code names more often than the items show them. */
function unlistedIn(code: string, listed: readonly ToolCall[]): string[] {
  const unclaimed = listed.map(({ nativeName }) => nativeName.replaceAll("-", "_"));
  const typesKeys = /\bchars["']?\s*(?:[,}]|:(?!\s*(?:""|'')))/.test(code);
  const unlisted = [...code.matchAll(/\btools\??\.(\w+)/g)].flatMap(([, written = ""]) => {
    const name = written.replace(/^mcp__(.+?)__/, "$1.");
    const index = unclaimed.indexOf(name);
    if (index >= 0) unclaimed.splice(index, 1);
    return index >= 0 || (name === "write_stdin" && !typesKeys) ? [] : (MAY_BE.get(name) ?? name);
  });
  return [...new Set(unlisted)];
}

/** An `exec` call, followed by those that its code made. */
export function withInnerCalls(outer: CallLines, inner: readonly CallLines[], context: CallContext): ToolCall[] {
  const calls = inner.map((lines) => ({ ...toCall(lines, context), nested: true, itemized: true }));
  const unlisted = unlistedIn(String(outer.call?.payload.input), calls);
  const unlistedTools = unlisted.length > 0 ? unlisted : undefined;
  return [{ ...toCall(outer, context), nestedCalls: calls.length, itemized: true, unlistedTools }, ...calls];
}
