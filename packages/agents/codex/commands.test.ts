import { expect, test } from "vitest";
import { callOfCommand, commandOfCall } from "./commands.ts";

test.each([
  ["read", { path: "it's a/日本 $x.txt" }],
  ["read", { path: "a", offset: 3 }],
  ["read", { path: "a", offset: 3, limit: 5 }],
  ["grep", { pattern: "-a|b$", path: "src", include: "*.ts", literal: true, caseSensitive: false }],
  ["glob", { pattern: "**/*.ts", hidden: true }],
])("%s of %j comes back from its command", (name, input) => {
  expect(callOfCommand(commandOfCall({ name, input }), "/project")).toEqual({ name, input });
});

test.each([
  "awk '{s+=$1} END {print s}' a.txt",
  "cat a.txt b.txt",
  "cat a.txt > b.txt",
  "cat a.txt; rm a.txt",
  "cat a.txt\nrm a.txt",
  "cat $(rm a.txt)",
  'cat "`rm a.txt`"',
  "cat *.txt",
  "cat -",
  "sed -i 1,2p a.txt",
  "sed -n '1,2p;w b.txt' a.txt",
  "rg --pre rm word",
  "rg word a b",
])("%j is a command and nothing simpler", (command) => {
  expect(callOfCommand(command, "/project")).toBeUndefined();
});

test("a SKILL.md is a skill only where Codex would load it", () => {
  const nameAt = (path) => callOfCommand(`cat ${path}`, "/project").name;
  const paths = [
    ".agents/skills/a/SKILL.md",
    "/elsewhere/a/SKILL.md",
    "skills/a/SKILL.md",
    ".agents/skills/a/notes.md",
  ];
  expect(paths.map(nameAt)).toEqual(["skill", "skill", "read", "read"]);
});
