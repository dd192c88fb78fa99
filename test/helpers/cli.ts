import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/tuicast.js");

export const recordingPath = (name) => join(ROOT, "recordings", name);

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "tuicast-test-")));
afterAll(() => rmSync(scratchRoot, { recursive: true, force: true }));

/** A fresh folder, removed after the test file. */
export const scratch = () => mkdtempSync(join(scratchRoot, "case-"));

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

/** Runs the built CLI. The promise also has the `child`, for signals. */
export function tuicast(args, { input, env, cwd, cli = CLI } = {}) {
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

/** The standard output of a command that must succeed. */
export async function output(args, options) {
  const { status, stdout, stderr } = await tuicast(args, options);
  if (status !== 0) throw new Error(`tuicast ${args.join(" ")} exited with ${status}:\n${stderr}`);
  return stdout;
}

export const json = async (args, options) => JSON.parse(await output([...args, "--json"], options));
