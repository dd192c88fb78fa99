import { editsIn } from "./patch-edits.ts";
import type { ToolCall } from "./record.ts";

export interface SharedTool {
  /** The keys that its input may have. */
  inputs: string[];
  /** What a TUI counts it as when it folds calls away, as in `2 commands, 1 read`. Without these, a `tool`. */
  countedAs?: string[];
  /** The inputs that a TUI shows as the result, in place of the tool's output. */
  shownInputs?: string[];
}

/** The names that records, scripts and rubrics use for every agent. An adapter translates its agent's own to these. */
export const SHARED_TOOLS: ReadonlyMap<string, SharedTool> = new Map(
  Object.entries({
    // A command such as cat, grep or ls may be counted by what it looks at.
    shell: {
      inputs: ["command", "workdir", "timeout", "background"],
      countedAs: ["command", "file", "pattern", "directory"],
    },
    read: { inputs: ["path", "offset", "limit"], countedAs: ["read", "file"] },
    write: { inputs: ["path", "content"], countedAs: ["edit", "file"], shownInputs: ["content"] },
    edit: {
      inputs: ["path", "oldString", "newString", "replaceAll"],
      countedAs: ["edit", "file"],
      shownInputs: ["newString", "oldString"],
    },
    patch: { inputs: ["patchText"], countedAs: ["edit", "tool"] },
    grep: {
      inputs: ["pattern", "path", "include", "literal", "caseSensitive", "limit"],
      countedAs: ["search", "pattern", "tool"],
    },
    glob: { inputs: ["pattern", "path", "hidden", "limit"], countedAs: ["search", "pattern", "tool"] },
    subagent: { inputs: ["agent", "description", "prompt", "model", "sessionID", "background"] },
    skill: { inputs: ["id"] },
    question: { inputs: ["questions"], shownInputs: ["questions"] },
    webfetch: { inputs: ["url", "format", "timeout"] },
    websearch: { inputs: ["query"] },
    execute: { inputs: ["code"] },
    todowrite: { inputs: ["todos"] },
  }),
);

/** Whether `name` means a call's tool. An agent that calls an MCP tool directly knows `server.tool` as `server_tool`. */
export function isCallOf(name: string, call: Pick<ToolCall, "name" | "nativeName">): boolean {
  if (call.name === name || (name.includes(".") && call.name === name.replace(/[^\w-]/g, "_"))) return true;
  // Rubrics and positions that were written when records had this name keep working.
  return name === "apply_patch" && call.nativeName === name;
}

/**
 * The call itself if one of `names` means it, and else what it counts as, if that is meant: a patch's edits, or what
 * carried it out. A `read` by `cat` is a shell command only where `inputs` has `command`, so that a count of commands is
 * the same for every agent, and yet no command escapes a search for it.
 */
export function callsNamed<Call extends Pick<ToolCall, "name" | "nativeName" | "input" | "via">>(
  names: readonly string[],
  call: Call,
  inputs: object = {},
): Call[] {
  if (names.some((name) => isCallOf(name, call))) return [call];
  const { via } = call;
  if (via && names.includes(via.name) && (via.name !== "shell" || "command" in inputs)) return [{ ...call, ...via }];
  return names.includes("edit") ? editsIn(call) : [];
}

const TELLING_INPUTS = ["command", "pattern", "path", "filePath", "url", "query", "description", "id", "name"];

/** The one input that says most about a call, such as its command or path, if it has one. */
export function tellingInput({ input }: Pick<ToolCall, "input">): string | undefined {
  if (typeof input !== "object" || input === null) return String(input ?? "");
  return TELLING_INPUTS.map((key) => (input as Record<string, unknown>)[key]).find(
    (value) => typeof value === "string",
  );
}

/** What a list says of a call, after its name. Recorded text: not yet safe to print. */
export function callSubject(call: Pick<ToolCall, "input">): string {
  return tellingInput(call) ?? JSON.stringify(call.input);
}

/**
 * A call's whole input for people, as `key: value` lines. Strings are as they are, since a command or a patch is hard to
 * read with JSON's escapes. `sorted` makes two inputs comparable, as a model's order of keys means nothing.
 */
export function inputText(input: unknown, { sorted = false } = {}, path = ""): string {
  const entries = typeof input === "object" && input !== null ? Object.entries(input) : [];
  if (entries.length === 0) {
    const text = typeof input === "string" ? input : JSON.stringify(input ?? null);
    if (!path) return text;
    return text.includes("\n") ? `${path}:\n${text.replace(/^(?=.)/gm, "  ").replace(/\n$/, "")}` : `${path}: ${text}`;
  }
  if (sorted && !Array.isArray(input)) entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.map(([key, item]) => inputText(item, { sorted }, path ? `${path}.${key}` : key)).join("\n");
}

/** All that a call gave back: its output, and then its error. */
export function resultText({ output, error }: Pick<ToolCall, "output" | "error">): string {
  return [output, error].filter(Boolean).join("\n");
}

/** Enough of a command to tell it from another, and little enough that a dialog shows it. */
const SHOWN_LENGTH = 60;

/** Of some calls, the first that a dialog's text names most fully. */
export function callShownIn<Call extends Pick<ToolCall, "name" | "input">>(
  text: string,
  calls: readonly Call[],
): Call | undefined {
  // A dialog wraps its text anywhere, and may shorten the folders of a path.
  const bare = (words: string): string => words.replace(/[\s·]/g, "");
  const shown = bare(text);
  const lengthShown = (call: Call): number => {
    const subject = tellingInput(call) ?? "";
    const name = bare(call.name === "shell" ? subject : subject.replace(/^.*\/(?=.)/, ""));
    return shown.includes(name) ? name.length : shown.includes(name.slice(0, SHOWN_LENGTH)) ? SHOWN_LENGTH : 0;
  };
  return calls.filter(lengthShown).sort((a, b) => lengthShown(b) - lengthShown(a))[0];
}
