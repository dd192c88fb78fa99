// node scripts/check-offline.mjs BUNDLE TUICAST…
//
// Runs each command that needs no agent on a bundle of recordings/sum.yaml, and writes into the current folder. It uses
// no shell and no pseudo-terminal, so it runs on Windows too. TUICAST… is the command, such as `node dist/tuicast.js`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [bundle, program, ...before] = process.argv.slice(2);
const RUBRIC = fileURLToPath(new URL("../recordings/sum.yaml", import.meta.url));
const tuicast = (...args) => execFileSync(program, [...before, ...args], { encoding: "utf8" });

for (const [args, printed] of [
  [["info", bundle], /total: 18/],
  [["session", bundle], /Tool: shell/],
  [["frame", bundle, "--at", "turn:1"], /total: 18/],
  [["grep", "total: 18", bundle], /total: 18/],
  [["diff", bundle, bundle], /same/],
  [["check", bundle, "--rubric", RUBRIC, "--junit", "junit.xml", "--html", "results.html"], /passed/],
]) {
  assert.match(tuicast(...args), printed);
}

for (const [[command, ...flags], file, start] of [
  [["png"], "run.png", "\x89PNG"],
  [["gif", "--story"], "run.gif", "GIF89a"],
  [["export", "--story"], "run.webp", "RIFF"],
  [["export"], "run.svg", "<svg "],
  [["export"], "run.html", "<!doctype html>"],
  [["export"], "run.cast", '{"version":3'],
  [["edit", "--story"], "edited.tuicast", "PK"],
  [["redact", "--secret", "all the numbers"], "redacted.tuicast", "PK"],
]) {
  tuicast(command, bundle, ...flags, "-o", file);
  assert(readFileSync(file, "latin1").startsWith(start), `${file} is not what its name says`);
}
assert.doesNotMatch(tuicast("session", "redacted.tuicast"), /all the numbers/);
// The agent's database stays in a redacted copy only where SQLite works.
assert(readFileSync("redacted.tuicast", "latin1").includes("session.db"), "the redacted copy lacks session.db");
