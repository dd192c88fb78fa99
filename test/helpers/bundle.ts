import { join } from "node:path";
import { fileSource, memorySource } from "@tuicast/asciicast";
import { jsonSource, writeBundle } from "@tuicast/bundle/file";
import { scratch } from "./cli.ts";

const tokens = { input: 10, output: 5, reasoning: 0, cacheRead: 0, cacheWrite: 0 };

export const toolCall = (name, fields) => {
  return { type: "tool", name, nativeName: name, input: {}, output: "", status: "completed", ...fields };
};

export const turnOf = (prompt, parts, fields) => {
  const messages = [{ model: "mock/demo", cost: 0.01, tokens, parts }];
  return { prompt, skills: [], messages, outcome: "succeeded", ...fields };
};

export const sessionOf = (turns, fields) => {
  const facts = { id: "ses_1", title: "A title", directory: "/tmp/demo", model: "mock/demo" };
  return { ...facts, cost: 0.01, tokens, toolErrors: 0, turns, ...fields };
};

/** A bundle around a cast file. `members` maps further names to their text or bytes. */
export async function bundleFile(castPath, { manifest, sessions, members = {} } = {}) {
  const path = join(scratch(), "test.tuicast");
  const lists = { turns: [], dialogs: [], retries: [], warnings: [] };
  await writeBundle(
    path,
    { command: ["demo"], settings: {}, startedAt: 0, ended: "completed", ...lists, ...manifest },
    {
      "terminal.cast": await fileSource(castPath),
      "session.json": sessions && jsonSource({ sessions }, "session.json"),
      ...Object.fromEntries(Object.entries(members).map(([name, content]) => [name, memorySource(content, name)])),
    },
  );
  return path;
}
