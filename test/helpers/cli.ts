import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";
import { runInProcess } from "./in-process.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/tuicast.js");

export const recordingPath = (name) => join(ROOT, "recordings", name);

/** A fresh folder, removed after the tests. */
export const scratch = () => mkdtempSync(join(inject("scratchRoot"), "case-"));

export function scratchFile(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/** A v2 cast file. A bare string among the events is output, one second after the event before. */
export function castFile(size, events, header = {}) {
  const [width, height] = size.split("x").map(Number);
  const lines = events.map((event, index) => (typeof event === "string" ? [index + 1, "o", event] : event));
  const text = [{ version: 2, width, height, ...header }, ...lines].map((line) => `${JSON.stringify(line)}\n`).join("");
  return scratchFile("test.cast", text);
}

/** Runs the built CLI in a process of its own. The promise also has the `child`, for signals. */
function spawnTuicast(args, { input, env, cwd, cli = CLI } = {}) {
  const child = spawn(process.execPath, [cli, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve) => child.on("close", (status, signal) => resolve({ status, signal, ...output })));
  return Object.assign(done, { child });
}

/** These use the real terminal, or wait for an agent while other tests go on. */
const NEEDS_PROCESS = new Set(["record", "reshoot", "import", "scrub"]);

/** Runs the built CLI, in this process unless the command, its `input`, its `env` or another `cli` needs a new one. */
export function tuicast(args, { cwd, ...more } = {}) {
  if (NEEDS_PROCESS.has(args[0]) || Object.keys(more).length) return spawnTuicast(args, { cwd, ...more });
  return runInProcess(args, cwd);
}

/** The standard output of a command that must succeed. */
export async function output(args, options) {
  const { status, stdout, stderr } = await tuicast(args, options);
  if (status !== 0) throw new Error(`tuicast ${args.join(" ")} exited with ${status}:\n${stderr}`);
  return stdout;
}

export const json = async (args, options) => JSON.parse(await output([...args, "--json"], options));

/** The commands that `--help` lists. */
export async function commandNames() {
  const listing = (await output(["--help"])).split("Commands:")[1].split("\n\n")[0];
  return [...listing.matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
}
