// node scripts/check-architecture.mjs [ROOT]
//
// Holds the source to the rules in docs/architecture.md. Biome forbids cycles between files; the table forbids them
// between packages.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";

const FORMATS = ["base", "asciicast", "terminal", "bundle"];
const OFFLINE = [...FORMATS, "replay"];

/** What each package may import. Each names only those above it. */
const LAYERS = {
  base: [],
  asciicast: ["base"],
  terminal: ["base"],
  bundle: ["base", "asciicast"],
  scenario: ["base", "bundle"],
  replay: FORMATS,
  redact: OFFLINE,
  edit: [...OFFLINE, "scenario", "redact"],
  render: [...OFFLINE, "edit"],
  tape: ["base", "scenario", "render"],
  grade: [...OFFLINE, "scenario"],
  player: OFFLINE,
  scrubber: [...OFFLINE, "player"],
  viewer: [...OFFLINE, "player", "render"],
  "scripted-model": ["base", "scenario"],
  recorder: [...FORMATS, "scenario"],
  agents: [...FORMATS, "scenario", "scripted-model", "recorder"],
};
LAYERS.library = Object.keys(LAYERS);
LAYERS.cli = ["library"];

/** Each is loaded in one file, and only when it is needed. */
const NATIVE_MODULES = {
  "node-pty": "packages/recorder/src/pty.ts",
  "better-sqlite3": "packages/bundle/src/sqlite.ts",
  "better-sqlite3-13": "packages/bundle/src/sqlite.ts",
  "@napi-rs/canvas": "packages/render/src/canvas.ts",
};

/** Outside an agent's folder, its name is for the list of agents and for released options. */
const MOST_FILES_NAMING_AN_AGENT = 5;

const IMPORT = /^(?:import|export)( type)?\s(?:[^;"]*?from )?"([^"]+)";|(typeof )?\bimport\("([^"]+)"\)/gm;

const root = process.argv[2] ?? fileURLToPath(new URL("..", import.meta.url));

function sourceFiles(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return ["node_modules", "test"].includes(entry.name) ? [] : sourceFiles(path);
    return /(?<!\.test)\.tsx?$/.test(entry.name) ? [path] : [];
  });
}

const packageOf = (path) => (path.startsWith("cli/") ? "cli" : path.split("/")[1].replace("tuicast", "library"));
const agentFolderOf = (path) => /^packages\/agents\/([^/]+)\//.exec(path)?.[1];

function importFault(path, specifier, { isType, isDynamic }) {
  const own = packageOf(path);
  const inner = /^@tuicast\/([^/]+)/.exec(specifier)?.[1];
  if (inner) return LAYERS[own]?.includes(inner) ? undefined : `${own} may not import ${inner}`;
  if (specifier.startsWith(".")) {
    const target = posix.join(posix.dirname(path), specifier);
    if (target === "package.json") return undefined;
    if (packageOf(target) !== own) return `it reaches into ${packageOf(target)} by a path`;
    const [from, to] = [agentFolderOf(path), agentFolderOf(target)];
    const isAllowed = !from || to === from || to === "kit";
    return isAllowed ? undefined : `an agent's folder may import the kit, but not ${specifier}`;
  }
  if (own === "player" && isBuiltin(specifier)) return "the player runs in a browser too, so it may not use Node";
  const home = NATIVE_MODULES[specifier];
  if (home && !isType && (path !== home || !isDynamic)) return `${specifier} may only be loaded on demand, in ${home}`;
  return undefined;
}

function faultsIn(path, text) {
  const faults = [...text.matchAll(IMPORT)].map(([, type, named, typeOf, loaded]) =>
    importFault(path, named ?? loaded, { isType: Boolean(type ?? typeOf), isDynamic: loaded !== undefined }),
  );
  if (/\bnew (Input|Type|Range)?Error\(/.test(text) && path !== "packages/base/src/errors.ts") {
    faults.push("make errors with inputError, so that each has a code");
  }
  if (/\b_core\b|xterm\/core\.ts"/.test(text) && !path.startsWith("packages/terminal/src/xterm/")) {
    faults.push("only terminal/src/xterm/ may touch xterm's private fields");
  }
  if (/\bextends Error \{(?!\s+readonly code)/.test(text) && path !== "packages/base/src/errors.ts") {
    faults.push("a class of errors starts with its code");
  }
  return faults.flatMap((fault) => (fault ? [`${path}: ${fault}`] : []));
}

const sources = new Map(
  ["packages", "cli"].flatMap(sourceFiles).map((path) => [path, readFileSync(join(root, path), "utf8")]),
);
const faults = [...sources].flatMap(([path, text]) => faultsIn(path, text));
for (const agent of new Set([...sources.keys()].map(agentFolderOf))) {
  if ([undefined, "kit", "program", "shell"].includes(agent)) continue;
  const name = new RegExp(agent.replaceAll("-", ".?"), "i");
  const naming = [...sources].filter(
    ([path, text]) => packageOf(path) !== "cli" && agentFolderOf(path) !== agent && name.test(text),
  );
  if (naming.length > MOST_FILES_NAMING_AN_AGENT) {
    faults.push(`${naming.length} files outside its folder name ${agent}: ${naming.map(([path]) => path).join(", ")}`);
  }
}
console.log(faults.join("\n") || `The architecture holds in ${sources.size} files.`);
process.exitCode = faults.length ? 1 : 0;
