import { join } from "node:path";
import { memorySource } from "@tuicast/asciicast";
import { jsonSource, writeBundle } from "@tuicast/bundle/file";
import { scratch } from "./cli.ts";

const tokens = { input: 10, output: 5, reasoning: 0, cacheRead: 0, cacheWrite: 0 };

/** A record of one session with a turn every 10 s: a prompt at 1 s, a shell call from 3 to 4 s and an answer at 6 s. */
export function sampleRecord(words = ["one", "two"]) {
  const turns = words.map((word, index) => {
    const span = (start, end) => ({ start: index * 10 + start, end: index * 10 + end });
    const call = { name: "shell", nativeName: "shell", input: { command: `echo ${word}` }, status: "completed" };
    const parts = [
      { type: "tool", ...call, output: `unshown ${word}`, ...span(3, 4) },
      { type: "text", text: `answer ${word}`, ...span(6, 7) },
    ];
    const messages = [{ model: "demo/model", cost: 0.01, tokens, parts }];
    return { prompt: `ask ${word}`, skills: [], outcome: "succeeded", messages, ...span(2, 7) };
  });
  const session = { id: "ses_1", title: words[0], directory: "/demo", model: "demo/model" };
  return { sessions: [{ ...session, cost: 0.02, tokens, toolErrors: 0, turns }] };
}

/** A small bundle whose screen, manifest and record tell the same story. */
export async function sampleBundle({ words = ["one", "two"], manifest, members, folder = scratch() } = {}) {
  const events = words.flatMap((word, index) => [
    [index ? 3.5 : 1.5, "o", `> ask ${word}\r\n`],
    [3, "o", `\x1b[32m$ echo ${word}\x1b[0m\r\n`],
    [1.5, "o", `answer ${word}\r\n`],
    [2, "m", `after ${word}`],
  ]);
  const lines = [{ version: 3, term: { cols: 80, rows: 12 }, title: words[0] }, ...events];
  const turns = words.map((_word, index) => ({ prompt: index * 10 + 1, start: index * 10 + 2, end: index * 10 + 7 }));
  const draft = { command: ["agent"], settings: {}, startedAt: 0, ended: "completed", turns };
  const path = join(folder, "run.tuicast");
  await writeBundle(
    path,
    { ...draft, dialogs: [], retries: [], warnings: [], ...manifest },
    {
      "terminal.cast": memorySource(lines.map((line) => `${JSON.stringify(line)}\n`).join(""), "cast"),
      "session.json": jsonSource(sampleRecord(words), "record"),
      ...members,
    },
  );
  return path;
}
