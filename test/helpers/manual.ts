// Does what a page of the manual tells its reader to do. CONTRIBUTING.md lists the marks that a page's code blocks may have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { OPENCODE_V2 } from "./agents.mjs";
import { CLI, scratch } from "./cli.ts";
import { codeBlocksOf, commandsIn } from "./markdown.ts";
import { inTerminal } from "./terminal.ts";
import { writeFiles } from "./user-home.ts";

/** scripts/check-install.mjs and .ci/run are what run these. */
export const INSTALLS = /^(npm|pnpm|git) /;

/** The reader's PATH, with the pinned OpenCode, and the tuicast that TUICAST_BIN names or else the build. */
export function readerPath() {
  const { TUICAST_BIN = CLI, TUICAST_NODE = dirname(process.execPath), PATH } = process.env;
  const bin = scratch();
  // Not a link: pnpm's launcher finds the package by its own path.
  writeFileSync(join(bin, "tuicast"), `#!/bin/sh\nexec '${resolve(TUICAST_BIN)}' "$@"\n`, { mode: 0o755 });
  symlinkSync(OPENCODE_V2, join(bin, "opencode"));
  return [bin, TUICAST_NODE, PATH].join(delimiter);
}

/** Matches output that has the `shown` lines. A `…` stands for any text, and by itself for any lines. */
export function outputPattern(shown) {
  const lines = shown.trimEnd().split("\n");
  const patterns = lines.map((line) => {
    if (line === "…") return "(.*\\n)*?";
    const literal = line.trim().replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    return ` *${literal.replace(/ +/g, " +").replaceAll("…", ".*")} *\\n`;
  });
  return new RegExp(`^${patterns.join("")}`, "m");
}

async function run(command, options) {
  if (command.startsWith("tuicast scrub")) {
    const terminal = inTerminal(["sh", "-c", command], options);
    await terminal.waitFor(/frame \d/i);
    terminal.send("q");
    return { status: (await terminal.exited).status, printed: terminal.screen() };
  }
  const env = { ...process.env, ...options.env };
  const child = spawn("sh", ["-c", `exec 2>&1; ${command}`], { ...options, env, stdio: ["ignore", "pipe", "ignore"] });
  const [printed, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  return { status, printed };
}

/** Writes the page's files, runs its commands and compares its output, in order. Returns the folder that it ends in. */
export async function follow(page, { cwd, env }) {
  let printed = "";
  let count = 0;
  for (const block of codeBlocksOf(page)) {
    const { language, marks, content } = block;
    if (marks.file) writeFiles(cwd, { [marks.file]: content });
    if ("output" in marks) expect(printed, `${page}:${block.line}`).toMatch(outputPattern(content));
    if (language !== "sh" || "untested" in marks) continue;
    for (const command of commandsIn(block).filter((command) => !INSTALLS.test(command))) {
      const result = await run(command, { cwd, env });
      printed = result.printed;
      count += 1;
      expect(result.status, `${command}\n${printed}`).toBe(Number(marks.status ?? 0));
      for (const [, file] of command.matchAll(/ (?:-o|--html|--junit|--markdown) (\S+)/g)) {
        expect(existsSync(join(cwd, file)), `${command} writes ${file}`).toBe(true);
      }
      cwd = join(cwd, /\bcd (\S+)$/.exec(command)?.[1] ?? ".");
    }
  }
  expect(count, `the commands of ${page}`).toBeGreaterThan(0);
  return cwd;
}
