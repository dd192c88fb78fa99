import { posix } from "node:path";
import type { ToolCall } from "@tuicast/bundle";
import { type Fields, fields, items, list, number, parseFields, type SharedCall, text } from "../kit/index.ts";
import { callOfCommand } from "./commands.ts";
import { callOfPatch, patchOfChanges } from "./patches.ts";
import { scriptedAs } from "./tool-names.ts";
import { commandOf, itemOf, type Line, textOf, timeOf } from "./transcript.ts";

/** The lines that tell of one call. One that code made has only its item, and many tools have no item. */
export interface CallLines {
  call?: Line;
  item?: Line;
  /** What the model was told: at once, and each time that it waited for more. */
  results: Line[];
}

export interface CallContext {
  directory: string;
  /** Epoch milliseconds to seconds on the cast's clock. */
  time(epochMs: unknown): number | undefined;
}

type Result = Pick<ToolCall, "output" | "status" | "exitCode" | "error">;

export const DECLINED = "The user declined it";
const ABORTED = /^(?:Wall time.*\n)?(aborted by user)/;
const HEADING = /^(?:(?:Chunk ID|Wall time|Process|Exit code|Original token|Script)\b.*\n)+Output:\n?/;
/** What Codex gives as the exit status of a command that it ended, as when it quits. */
const ENDED_BY_CODEX = -1;
const ITEM_TOOLS: Record<string, string> = {
  CommandExecution: "exec_command",
  FileChange: "apply_patch",
  WebSearch: "web_search",
};
const SUBAGENT_TOOLS = ["spawn_agent", "followup_task", "send_input"];

function partsOf({ call, item, results }: CallLines): { asked: Fields; done: Fields; told: string[] } {
  return {
    asked: call?.payload ?? {},
    done: item ? itemOf(item) : {},
    told: results.map(({ payload }) => text(payload.output) ?? ""),
  };
}

/** As Codex names the tool. That of an MCP server is `server.tool`. */
export function nativeNameOf(lines: CallLines): string {
  const { asked, done } = partsOf(lines);
  if (done.type === "McpToolCall") return `${done.server}.${done.tool}`;
  const server = /^mcp__(.+?)(?:__)?$/.exec(text(asked.namespace) ?? "")?.[1];
  return server ? `${server}.${asked.name}` : (text(asked.name) ?? ITEM_TOOLS[String(done.type)] ?? "");
}

/** Whether the user turned it down. Codex calls that an interruption, but a patch or a question only ever waits for them. */
export function wasRejected(lines: CallLines): boolean {
  const { asked, done, told } = partsOf(lines);
  const isAborted = ABORTED.test(told.at(-1) ?? "");
  return done.status === "declined" || (isAborted && /^(apply_patch|request_user_input)$/.test(String(asked.name)));
}

/** The id by which the model waits for more of a command or of code, if that was still running when it was last told. */
export function runningId(output: unknown): string | undefined {
  return /running with (?:session|cell) ID (\S+)/.exec(HEADING.exec(textOf(output))?.[0] ?? "")?.[1];
}

function childIdOf(lines: CallLines): string | undefined {
  const { done } = partsOf(lines);
  return text(done.agent_thread_id ?? items(done.receiver_thread_ids)[0]);
}

function given(input: Fields): Fields {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined && value !== null));
}

function pathOfUrl(url: unknown): string | undefined {
  const path = text(url)?.replace(/^file:\/\//, "");
  try {
    return path && decodeURIComponent(path);
  } catch {
    return path;
  }
}

function sharedCallOf(lines: CallLines, name: string, { directory }: CallContext): SharedCall & Pick<ToolCall, "via"> {
  const { asked, done } = partsOf(lines);
  const input = fields(asked.arguments ?? done.arguments);
  const inside = (path: string): string =>
    `${path}/`.startsWith(`${directory}/`) ? posix.relative(directory, path) : path;
  // A script's `cat` or patch comes back as the script called it.
  const orSimpler = (via: SharedCall, simpler: SharedCall | undefined): SharedCall & Pick<ToolCall, "via"> =>
    simpler && scriptedAs(asked.call_id) !== via.name ? { ...simpler, via } : via;
  if (name === "exec_command") {
    const command = text(input.cmd) ?? commandOf(done);
    const workdir = inside(text(input.workdir) ?? pathOfUrl(done.cwd) ?? "") || undefined;
    const call = { name: "shell", input: given({ command, workdir }) };
    return scriptedAs(asked.call_id) === "background"
      ? { ...call, input: { ...call.input, background: true } }
      : orSimpler(call, callOfCommand(command, directory, workdir));
  }
  if (name === "apply_patch") {
    const patchText = text(asked.input ?? input.input) ?? patchOfChanges(fields(done.changes), inside);
    return orSimpler({ name: "patch", input: { patchText } }, callOfPatch(patchText));
  }
  if (SUBAGENT_TOOLS.includes(name)) {
    const { agent_type: agent, message: prompt, model, task_name: task, target } = input;
    const description = text(task)
      ?.replace(/__\d+$/, "")
      .replaceAll("_", " ");
    return { name: "subagent", input: given({ agent, description, prompt, model, sessionID: target }) };
  }
  switch (name) {
    case "exec":
      return { name: "execute", input: { code: asked.input } };
    // What is typed into a running shell is a command too.
    case "write_stdin":
      return { name, input, via: { name: "shell", input: { command: input.chars } } };
    case "view_image":
      return { name: "read", input: { path: input.path } };
    case "update_plan":
      return {
        name: "todowrite",
        input: { todos: list(input.plan).map(({ step, status }) => ({ content: step, status })) },
      };
    case "request_user_input":
    case "request_user_input_async":
      return { name: "question", input: { questions: list(input.questions).map(({ id, ...question }) => question) } };
    case "web_search": {
      const { url } = fields(done.action);
      return url ? { name: "webfetch", input: { url } } : { name: "websearch", input: { query: done.query } };
    }
    default:
      return { name, input: text(asked.input) === undefined ? input : { input: asked.input } };
  }
}

function failed(error: string): Result {
  return { output: "", status: "error", error };
}

function commandResult(name: string, output: string, exitCode: number | undefined): Result {
  if (exitCode === undefined || exitCode === ENDED_BY_CODEX) return { output, status: "unfinished" };
  if (name === "shell") return { output, status: "completed", exitCode };
  const foundNothing = exitCode === 1 && (name === "grep" || name === "glob");
  return exitCode === 0 || foundNothing ? { output, status: "completed" } : failed(output.trim());
}

function itemResult(name: string, done: Fields): Result | undefined {
  const { type, status } = done;
  if (type === "CommandExecution")
    return commandResult(name, text(done.aggregated_output) ?? "", number(done.exit_code));
  if (type === "WebSearch") return { output: "", status: "completed" };
  if (type !== "FileChange" && type !== "McpToolCall") return undefined;
  const output = text(done.stdout) ?? textOf(fields(done.result).content);
  if (status === "completed") return { output, status };
  return failed(text(fields(done.error).message ?? done.stderr) || output);
}

/** For a tool that has no item, only its words say whether it failed. */
function toldResult(name: string, nativeName: string, told: string[], asked: Fields): Result {
  const last = told.at(-1);
  if (last === undefined) return { output: "", status: "unfinished" };
  const heading = HEADING.exec(last)?.[0] ?? "";
  const output = told.map((result) => result.replace(HEADING, "")).join("");
  if (nativeName === "exec_command") {
    const exit = /exited with code (-?\d+)/.exec(heading)?.[1];
    return heading ? commandResult(name, output, exit ? Number(exit) : undefined) : failed(last);
  }
  if (runningId(last)) return { output, status: nativeName === "exec" ? "unfinished" : "completed" };
  // Codex lists them in any order.
  const ids = list(fields(asked.arguments).questions).map(({ id }) => id);
  const answers = Object.entries(fields(name === "question" && parseFields(last)?.answers))
    .sort(([a], [b]) => ids.indexOf(a) - ids.indexOf(b))
    .map(([, answer]) => answer);
  if (answers.length > 0)
    return { output: answers.map((one) => items(fields(one).answers).join(", ")).join("\n"), status: "completed" };
  const succeeded: Record<string, RegExp> = {
    exec: /^Script completed/,
    apply_patch: /^(Exit code: 0|Success)/,
    update_plan: /^Plan updated/,
  };
  const hasFailed = Object.hasOwn(succeeded, nativeName)
    ? !succeeded[nativeName]?.test(last)
    : /^(failed to|unsupported|unknown|unable to|err(or)?:|\S+ (is unavailable|must))/i.test(last);
  return hasFailed ? failed(output) : { output, status: "completed" };
}

export function toCall(lines: CallLines, context: CallContext): ToolCall {
  const { call, item, results } = lines;
  const { asked, done, told } = partsOf(lines);
  const nativeName = nativeNameOf(lines);
  const shared = sharedCallOf(lines, nativeName, context);
  const aborted = wasRejected(lines) ? DECLINED : ABORTED.exec(told.at(-1) ?? "")?.[1];
  const ofItem = aborted ? undefined : itemResult(shared.name, done);
  const result = aborted ? failed(aborted) : (ofItem ?? toldResult(shared.name, nativeName, told, asked));
  const last = results.at(-1) ?? item;
  const start = context.time(item?.payload.started_at_ms ?? (call && timeOf(call)));
  const end = context.time(ofItem ? item?.payload.completed_at_ms : last && timeOf(last));
  return {
    type: "tool",
    ...shared,
    nativeName,
    ...result,
    childSessionId: shared.name === "subagent" ? childIdOf(lines) : undefined,
    start,
    end: result.status === "unfinished" || end === undefined ? undefined : Math.max(end, start ?? 0),
  };
}
