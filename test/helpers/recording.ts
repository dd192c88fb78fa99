import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCast } from "@tuicast/asciicast";
import { readBundle, readBytes } from "@tuicast/bundle/file";
import { locate, openRecording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import { onTestFinished } from "vitest";
import { OPENCODE_V2 } from "./agents.mjs";
import { CLI, scratch, scratchFile, tuicast } from "./cli.ts";
import { Sqlite } from "./sqlite.ts";
import { inTerminal } from "./terminal.ts";

export const bundlePath = () => join(scratch(), "run.tuicast");
export const scenarioFile = (scenario) => scratchFile("case.json", JSON.stringify(scenario, null, 2));
export const shell = (command, more) => ({ tools: [{ name: "shell", input: { command, ...more } }] });
/** As `tuicast frame` prints it. */
export const frameAt = async (path, position = "end") =>
  `${frameText((await locate(await openRecording(path), position)).frame)}\n`;

/** A bundle with all its events read. */
export async function opened(path) {
  const bundle = await readBundle(path);
  const cast = await readCast(bundle.cast, (warning) => {
    throw new Error(warning);
  });
  const events = [];
  for await (const batch of cast.events()) for (const event of batch) events.push(event);
  const dataOf = (code) => events.flatMap((event) => (event.code === code ? [event.data] : []));
  const turns = bundle.record?.sessions.flatMap((session) => (session.parentId ? [] : session.turns));
  return { ...bundle, path, header: cast.header, events, dataOf, printed: dataOf("o").join(""), turns };
}

/** Records a scenario with the built CLI: of OpenCode, or of the program in `command`. */
export async function recorded(scenario, { args = [], command, opencode = OPENCODE_V2, ...options } = {}) {
  const path = bundlePath();
  const file = typeof scenario === "string" ? scenario : scenarioFile(scenario);
  const program = command ? ["--", ...command] : ["--opencode", opencode];
  const result = await tuicast(["record", file, "-o", path, ...args, ...program], { cwd: scratch(), ...options });
  if (!existsSync(path)) throw new Error(`record wrote no bundle:\n${result.stderr}`);
  return { ...result, ...(await opened(path)) };
}

export async function sessionDatabase(bundle) {
  const path = join(scratch(), "session.db");
  const bytes = await readBytes(await bundle.member("session.db"));
  writeFileSync(path, bytes);
  const database = new Sqlite(path);
  onTestFinished(() => database.close());
  return { database, bytes, path };
}

/** The living processes that have `tag` in their command line or environment. */
export function processesWith(tag) {
  const listing = execFileSync("ps", ["axeww", "-o", "stat=", "-o", "command="], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return listing.split("\n").filter((row) => row.includes(tag) && !row.trimStart().startsWith("Z"));
}

/** Starts `record` in a terminal of its own, for the test to type in. */
export function byHand(args, options) {
  const path = bundlePath();
  const terminal = inTerminal([process.execPath, CLI, "record", "-o", path, ...args], options);
  const finished = async () => ({ ...(await terminal.exited), ...(await opened(path)) });
  return { ...terminal, finished };
}
