import { escapeRegExp, shellQuote } from "@tuicast/base";
import type { Reply } from "@tuicast/scenario";
import {
  type Fields,
  fields,
  list,
  type NativeTools,
  nativeScript,
  type SharedCall,
  sharedCall,
  text,
} from "../kit/index.ts";

const PATH = { path: "file_path" };

export const TOOLS: NativeTools = {
  shell: { name: "Bash", inputs: { background: "run_in_background" } },
  read: { name: "Read", inputs: PATH },
  write: { name: "Write", inputs: PATH },
  edit: {
    name: "Edit",
    inputs: { ...PATH, oldString: "old_string", newString: "new_string", replaceAll: "replace_all" },
  },
  grep: { name: "Grep", inputs: { include: "glob", limit: "head_limit" } },
  glob: { name: "Glob" },
  subagent: { name: "Agent", inputs: { agent: "subagent_type", background: "run_in_background" } },
  skill: { name: "Skill", inputs: { id: "skill" } },
  question: { name: "AskUserQuestion" },
  webfetch: { name: "WebFetch" },
  websearch: { name: "WebSearch" },
  todowrite: { name: "TodoWrite" },
};

export const LACKED_TOOLS: readonly string[] = ["patch", "execute"];

/** The plugin that brings a live run's skills under test. Claude Code puts its name before theirs. */
export const SKILLS_PLUGIN = "tuicast";

const SUBAGENTS = new Map([
  ["general", "general-purpose"],
  ["explore", "Explore"],
]);

/** Claude Code's shell has no input for a folder. */
const IN_FOLDER = /^\(cd (?:'([^']*)'|(\S+)) \|\| exit; (.*?)\n?\)$/s;

function inFolder(command: string, folder: string): string {
  // A line break ends a comment or a here-document.
  return `(cd ${shellQuote(folder)} || exit; ${command}${/[#\n]/.test(command) ? "\n" : ""})`;
}

type Translation = Record<string, (input: Fields) => Fields>;

/** Where more differs than the names of the inputs. These still have the shared names. */
const TO_NATIVE: Translation = {
  shell: ({ workdir, ...input }) =>
    workdir === undefined ? input : { ...input, command: inFolder(String(input.command), String(workdir)) },
  grep: ({ literal, caseSensitive, ...input }) => ({
    output_mode: "content",
    ...input,
    pattern: literal ? escapeRegExp(String(input.pattern)) : input.pattern,
    "-i": caseSensitive === false || undefined,
  }),
  glob: ({ hidden, limit, ...input }) => input,
  subagent: (input) => ({ background: false, ...input, agent: SUBAGENTS.get(String(input.agent)) ?? input.agent }),
  question: ({ questions }) => ({
    questions: list(questions).map(({ multiple, ...question }) => ({ multiSelect: multiple ?? false, ...question })),
  }),
  webfetch: ({ format, timeout, ...input }) => ({ prompt: "Give the page as it is", ...input }),
  todowrite: ({ todos }) => ({
    todos: list(todos).map(({ content, status, activeForm = content }) => ({ content, status, activeForm })),
  }),
};

const TO_SHARED: Translation = {
  shell: (input) => {
    const [, quoted, bare, command] = IN_FOLDER.exec(text(input.command) ?? "") ?? [];
    return command === undefined ? input : { ...input, command, workdir: quoted ?? bare };
  },
  grep: ({ "-i": ignoresCase, output_mode: mode, ...input }) => ({
    ...input,
    ...(mode !== undefined && mode !== "content" && { output_mode: mode }),
    ...(ignoresCase === true && { caseSensitive: false }),
  }),
  subagent: (input) => {
    const [agent] = [...SUBAGENTS].find(([, native]) => native === (input.agent ?? "general-purpose")) ?? [input.agent];
    return { ...input, agent };
  },
  question: (input) => ({
    ...input,
    questions: list(input.questions).map(({ multiSelect, ...rest }) =>
      multiSelect ? { ...rest, multiple: true } : rest,
    ),
  }),
  skill: (input) => ({ ...input, id: sharedSkill(text(input.id) ?? "") }),
};

function translated(table: Translation, name: string, input: Fields): Fields {
  return Object.hasOwn(table, name) ? (table[name]?.(input) as Fields) : input;
}

export function sharedSkill(name: string): string {
  return name.replace(new RegExp(`^/?(${SKILLS_PLUGIN}:)?`), "");
}

/** A reply, with its calls as Claude Code knows them. */
export function nativeReply(reply: Reply): Reply {
  const tools = reply.tools?.map(({ name, input }) => ({ name, input: translated(TO_NATIVE, name, input) }));
  return nativeScript(TOOLS, [{ ...reply, tools }])[0] as Reply;
}

/** A call of Claude Code's, as a record has it. */
export function recordedCall(nativeName: string, nativeInput: unknown): SharedCall {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(nativeName) ?? [];
  if (server) return { name: `${server}_${tool}`, input: fields(nativeInput) };
  // Task is what earlier versions called Agent.
  const { name, input } = sharedCall(TOOLS, nativeName === "Task" ? "Agent" : nativeName, nativeInput);
  return { name, input: translated(TO_SHARED, name, input) };
}
