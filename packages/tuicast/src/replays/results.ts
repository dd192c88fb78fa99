// A call's result in the short form that a script keeps.
import { createHash } from "node:crypto";
import type { Adapter } from "@tuicast/agents";
import type { ToolCall } from "@tuicast/bundle";
import { HOLE, type Masks } from "@tuicast/replay/compare";
import type { ExpectedResult } from "@tuicast/scenario";

const SHOWN_LENGTH = 60;
const DIGEST_LENGTH = 8;

/** Their output only repeats the script, in the agent's words. */
const ECHOING_TOOLS = ["write", "edit", "patch", "todowrite", "subagent", "question"];
/** They search several files at once, so their lines come in any order. */
const SEARCHING_TOOLS = ["grep", "glob"];

/** Without the calls that its code made, which a script does not list. */
export function callsOfModel<Call extends ToolCall>(calls: readonly Call[]): Call[] {
  return calls.filter(({ nested }) => !nested);
}

/** The output with all taken out that may differ between two runs that did the same; nothing if none of it tells. */
export function maskedOutput(call: ToolCall, adapter: Adapter, masks: Masks): string | undefined {
  const isInBackground = (call.input as { background?: unknown } | null)?.background === true;
  if (call.status !== "completed" || isInBackground || ECHOING_TOOLS.includes(call.name)) return undefined;
  const lines = (adapter.replay?.plainOutput(call) ?? call.output)
    .split(/\r?\n/)
    .map((line) => masks.namesAndClocks(line).trimEnd().replaceAll(HOLE, "…"));
  const ordered = SEARCHING_TOOLS.includes(call.name) ? lines.filter(Boolean).sort() : lines;
  return ordered.join("\n").replace(/^\n+/, "").trimEnd();
}

export function shortResult({ status, exitCode }: ToolCall, output: string | undefined): ExpectedResult {
  const ending = { status: status === "completed" ? undefined : status, exitCode: exitCode || undefined };
  if (output === undefined) return { ...ending, status: ending.exitCode ? ending.status : status };
  if (output.length <= SHOWN_LENGTH) return { ...ending, output };
  const digest = createHash("sha256").update(output).digest("hex").slice(0, DIGEST_LENGTH);
  return { ...ending, output: output.slice(0, SHOWN_LENGTH).replace(/[\ud800-\udbff]$/, ""), digest };
}
