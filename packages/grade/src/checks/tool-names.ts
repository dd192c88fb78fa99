import { inputError, nearMissOf, safeLine } from "@tuicast/base";
import { callsNamed, isCallOf, SHARED_TOOLS, type ToolCall } from "@tuicast/bundle";
import type { Assertion, CallFilter, LoadedScenario } from "@tuicast/scenario";
import { listed } from "./finding.ts";

// A check of a mistyped tool or input would find no call, and so its `not` would pass on every run.

export interface ToolNames {
  /** The rubric's `knownTools`. */
  declared: readonly string[];
  /** Agents' own names for tools, each with the name that records use. */
  renamed: Record<string, string>;
}

type KnownCall = Pick<ToolCall, "name" | "nativeName" | "input">;

const NEVER_IN_A_NAME = /[\s*?|()[\]{}^$]/;
/** A longer name may hold two slips and still be no other word. */
const LONG_NAME = 8;

export function toolNamesOf({ knownTools = [], agents = [] }: LoadedScenario): ToolNames {
  return { declared: knownTools, renamed: Object.assign({}, ...agents.map(({ renamedTools }) => renamedTools)) };
}

export function filtersOf(assertion: Assertion): CallFilter[] {
  if ("tools" in assertion) return assertion.tools.map((item) => (typeof item === "string" ? { tool: [item] } : item));
  return "tool" in assertion ? [assertion] : [];
}

/** The tool that a name was meant for, unless it is a real one or is near none. */
function meantTool(typed: string, { declared, renamed }: ToolNames, calls: readonly KnownCall[]): string | undefined {
  if (SHARED_TOOLS.has(typed) || declared.includes(typed) || calls.some((call) => isCallOf(typed, call)))
    return undefined;
  const ownNames = (names: Iterable<string>): [string, string][] => [...names].map((name) => [name, name]);
  const builtIn = new Map([...ownNames(SHARED_TOOLS.keys()), ...Object.entries(renamed)]);
  const others = new Map([...ownNames(declared), ...ownNames(calls.map(({ name }) => name))]);
  for (const { name, nativeName } of calls) {
    others.set(nativeName, name);
    // Without its server's name, or with the prefix that code or another agent gives it.
    if (name.includes("."))
      for (const form of [name.replace(/.*\./, ""), `tools.${name}`, `mcp.${name}`]) others.set(form, name);
  }
  const near = (names: Map<string, string>, slips: number): string | undefined => {
    const name = nearMissOf(typed, [...names.keys()], slips);
    return name && names.get(name);
  };
  const meant = near(others, 0) ?? near(builtIn, typed.length < LONG_NAME ? 1 : 2) ?? near(others, 1);
  // An MCP tool such as `web.search` is no misspelling of a built-in one.
  return typed.includes(".") && SHARED_TOOLS.has(meant ?? "") ? undefined : meant;
}

function nameMistake(
  typed: string,
  { tool }: CallFilter,
  names: ToolNames,
  calls: readonly KnownCall[],
): string | undefined {
  const name = `"${safeLine(typed, 60)}"`;
  if (NEVER_IN_A_NAME.test(typed) && !calls.some((call) => call.name === typed)) {
    return `no tool is named ${name}: a name has no wildcards or arguments. List the names, and put arguments under input`;
  }
  const meant = meantTool(typed, names, calls);
  if (meant === undefined || tool.includes(meant)) return undefined;
  const wayOut = `If ${name} is a tool too, list it under knownTools`;
  return `no tool is known as ${name}. Did you mean "${safeLine(meant, 60)}"? ${wayOut}`;
}

/** The inputs of a shared tool are all known. Of any other, only those that its calls have. */
function inputMistake(key: string, { tool }: CallFilter, calls: readonly KnownCall[]): string | undefined {
  const used = calls.flatMap((call) => callsNamed(tool, call)).flatMap(({ input }) => Object.keys(input ?? {}));
  const keys = [...new Set([...tool.flatMap((name) => SHARED_TOOLS.get(name)?.inputs ?? []), ...used])];
  if (keys.includes(key)) return undefined;
  const slipped = nearMissOf(key, keys);
  if (!slipped && !tool.every((name) => SHARED_TOOLS.has(name))) return undefined;
  // `filePath` holds `path`, and `cmd` is short for `command`.
  const abbreviates = (short: string, long: string): boolean =>
    new RegExp([...short.replace(/\W|_/g, "")].join(".*"), "i").test(long);
  const meant = slipped ?? keys.find((known) => abbreviates(known, key) || abbreviates(key, known));
  const hint = meant ? `Did you mean "${safeLine(meant, 60)}"? ` : "";
  return `${tool.join(" or ")} has no input "${safeLine(key, 60)}". ${hint}Its inputs are ${listed(keys)}`;
}

/** Throws if a check misnames a tool or an input. What `calls` have is real, whatever it looks like. */
export function refuseMisnamed(
  assertion: Assertion,
  names: ToolNames,
  calls: readonly KnownCall[],
  place?: string,
): void {
  for (const filter of filtersOf(assertion)) {
    const mistake = [
      ...filter.tool.map((typed) => nameMistake(typed, filter, names, calls)),
      ...Object.keys(filter.input ?? {}).map((key) => inputMistake(key, filter, calls)),
    ].find(Boolean);
    if (mistake) throw inputError("bad-scenario", mistake, { place });
  }
}
