import { posix } from "node:path";
import { shellQuote } from "@tuicast/base";
import { type Fields, items, number, type SharedCall, text } from "../kit/index.ts";

// Codex reads and searches with shell commands. These are the few that do nothing else, in both directions. Its own
// `parsed_cmd` will not do, since it calls `awk` on a file a read.

const PIECE = /'([^']*)'|"([^"$`\\]*)"|\\(')|([\p{L}\p{N}_@%+=:,./-])/gu;
const WORD = new RegExp(`(?:${PIECE.source})+`, "gu");
const LONGEST_COMMAND = 2000;
const SEARCH_FLAGS: Record<string, Fields> = {
  "-n": {},
  "--line-number": {},
  "-S": {},
  "-i": { caseSensitive: false },
  "-F": { literal: true },
  "--hidden": { hidden: true },
  "--files": { files: true },
};

/** The words of a command in which the shell has nothing to do but remove quotes; otherwise none. */
function wordsOf(command: string): string[] {
  if (command.length > LONGEST_COMMAND || /[^ ]/.test(command.trim().replace(WORD, ""))) return [];
  return (command.match(WORD) ?? []).map((word) => word.replace(PIECE, "$1$2$3$4"));
}

function asRead(words: string[]): SharedCall | undefined {
  const [how, path = "-"] = [words.slice(0, -1).join(" "), words.at(-1)];
  if (path.startsWith("-")) return undefined;
  if (/^(cat( -n)?( --)?|nl -ba)$/.test(how)) return { name: "read", input: { path } };
  const [, first, last] = /^sed -n (\d+),(\d+|\$)p$/.exec(how.replace(/^head -(?:n )?(\d+)$/, "sed -n 1,$1p")) ?? [];
  if (!first) return undefined;
  const limit = last === "$" ? {} : { limit: Number(last) - Number(first) + 1 };
  return { name: "read", input: { path, offset: Number(first), ...limit } };
}

function asSearch([program, ...words]: string[]): SharedCall | undefined {
  if (program !== "rg") return undefined;
  const [options, operands]: [Fields, string[]] = [{}, []];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--") operands.push(...words.splice(0));
    else if (!word.startsWith("-")) operands.push(word);
    else if (/^(-g|--glob)$/.test(word) && !options.include) options.include = words.shift();
    else if (Object.hasOwn(SEARCH_FLAGS, word)) Object.assign(options, SEARCH_FLAGS[word]);
    else return undefined;
  }
  const { files, hidden, ...forGrep } = options;
  const [pattern, path, ...others] = files ? [options.include ?? "*", ...operands] : operands;
  if (pattern === undefined || others.length > 0) return undefined;
  const input = { pattern, ...(path && { path }) };
  return files
    ? { name: "glob", input: { ...input, ...(hidden ? { hidden } : {}) } }
    : { name: "grep", input: { ...input, ...forGrep } };
}

/** The skill whose SKILL.md this is. One in the project is a file like any other, unless Codex would load it. */
function skillAt(path: string, directory: string): string | undefined {
  const whole = posix.resolve("/", directory, path);
  const isInstalled = /\/\.(agents|codex)\/skills\//.test(whole) || !whole.startsWith(`${directory}/`);
  return isInstalled ? /([^/]+)\/SKILL\.md$/.exec(whole)?.[1] : undefined;
}

/** The skills that a command prints, even among other things. */
export function skillsReadBy(command: string, directory: string): string[] {
  if (!command.includes("SKILL.md")) return [];
  const parts = [command, ...command.split(/&&|\|\||[;|\n]/)];
  const files = parts
    .map((part) => wordsOf(part.replace(/(?<= )~\/|"?\$\{?(?:CODEX_)?HOME\}?"?\//g, "/")))
    .flatMap(([program = "", ...words]) => (/^(cat|sed|head|nl)$/.test(program) && !words.includes("-i") ? words : []));
  return [...new Set(files.flatMap((file) => skillAt(file, directory) ?? []))];
}

/** The shared tool that a command amounts to, if any. `workdir` is where it ran, if not in the session's `directory`. */
export function callOfCommand(command: string, directory: string, workdir?: string): SharedCall | undefined {
  const words = wordsOf(command);
  const call = asRead(words) ?? asSearch(words);
  if (!call) return undefined;
  const given = text(call.input.path);
  const path = workdir && !given?.startsWith("/") ? posix.join(workdir, given ?? ".") : given;
  const id = call.name === "read" && skillAt(path as string, directory);
  return id ? { name: "skill", input: { id } } : { ...call, input: { ...call.input, ...(path && { path }) } };
}

function commandLine(...words: unknown[]): string {
  return items(words.flat())
    .flatMap((word) => (typeof word === "string" ? shellQuote(word) : []))
    .join(" ");
}

/** The command for a script's `read`, `grep` or `glob`. */
export function commandOfCall({ name, input }: SharedCall): string {
  const path = text(input.path)?.replace(/^-/, "./-");
  const pattern = String(input.pattern ?? "");
  if (name === "glob") return commandLine("rg", "--files", input.hidden && "--hidden", "-g", pattern, path);
  if (name === "grep") {
    const flags = [input.caseSensitive === false && "-i", input.literal && "-F", pattern.startsWith("-") && "--"];
    return commandLine("rg", "-n", input.include && ["-g", input.include], flags, pattern, path);
  }
  const [offset, limit] = [number(input.offset), number(input.limit)];
  if (offset === undefined && limit === undefined) return commandLine("cat", path);
  const first = offset || 1;
  return commandLine("sed", "-n", `${first},${limit ? first + limit - 1 : "$"}p`, path);
}
