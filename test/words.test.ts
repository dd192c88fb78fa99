import { expect, test } from "vitest";
import { commandNames, output } from "./helpers/cli.ts";
import { PAGES, proseOf } from "./helpers/markdown.ts";

/** The words of docs/glossary.md, each with those of its synonyms that can mean nothing else. */
const SYNONYMS = {
  bundle: "trace file",
  recording: "screencast",
  record: "(session|agent) log",
  session: "conversation",
  run: "test case",
  "tool call": "tool use|tool invocation|function call",
  model: "LLM",
  "scripted model": "mock|stub|fake model",
  subagent: "sub-agent|child agent",
  dialog: "dialogue|pop-?up|modal|permission prompt",
  picture: "screenshot|screen grab",
  position: "timestamp|locator",
  marker: "bookmark",
  note: "annotation",
  caption: "subtitle",
  "edit list": "edit decision list|EDL|playlist",
  play: "playback",
  redact: "saniti[sz]e|anonymi[sz]e|censor",
  check: "assertion|expectation|eval",
  variant: "permutation",
  baseline: "golden|reference run",
  folder: "directory|directories",
  "exit status": "(exit|return) code",
};

const synonymsIn = (text) =>
  Object.entries(SYNONYMS).flatMap(([word, synonyms]) => {
    const found = text.replace(/\s+/g, " ").match(new RegExp(`\\b(${synonyms})(s|e?d)?\\b`, "gi")) ?? [];
    return found.map((synonym) => `"${synonym}" should be "${word}"`);
  });

test("a synonym is found across a line's end, and only as a whole word", () => {
  expect(synonymsIn("The exit\n  codes of an evaluation")).toEqual(['"exit codes" should be "exit status"']);
});

test.each(PAGES)("%s keeps to the glossary's words", (page) => {
  expect(synonymsIn(proseOf(page))).toEqual([]);
});

test("the help keeps to the glossary's words", async () => {
  expect(synonymsIn(await output(["--help"]))).toEqual([]);
  for (const command of await commandNames())
    expect(synonymsIn(await output([command, "--help"])), command).toEqual([]);
});
