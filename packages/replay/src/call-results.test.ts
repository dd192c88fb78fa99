import { readdirSync } from "node:fs";
import { frameText } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { call, manifest, message, session, turn } from "../../../test/helpers/records.ts";
import { framesOf, locate, locateAll, openRecording, recordingOf } from "./index.ts";

describe("in the project's recordings, tool:N is the first frame to show the call as finished", () => {
  // Read off the screens. Each is what the frame has and the frame before lacks.
  const SHOWN = {
    "bugfix.tuicast": [
      "+ 1 command, 1 thought",
      "+ 1 command, 2 thoughts, 1 read",
      "+ 1 edit, 1 thought",
      "+ 1 command, 1 edit, 1 thought",
    ],
    "changelog.tuicast": [
      "1 thought, 1 tool",
      "+ 1 thought, 2 reads, 1 tool",
      "+ 1 thought, 2 reads, 1 tool",
      "+ 2 edits, 2 thoughts",
      "+ 2 edits, 2 thoughts",
      "+ 1 command, 2 edits",
    ],
    "claude-code.tuicast": ["FAIL: got 034", "Read 2 lines", "Added 1 line", "⎿  Done"],
    "codex.tuicast": ["FAIL: got 034", "Read sum.mjs", "Edited sum.mjs", "Ran rm debug.log"],
    "opencode.tuicast": ["FAIL: got 034", "Explored: 1 read", "a + Number(b)", "(no output)"],
    "sum-low.tuicast": ["+ 1 command, 1 thought, 1 read", "1 thought, 1 read", "+ 2 commands, 2 thoughts, 1 read"],
    "sum-medium.tuicast": [/\$ ls\s+┃\s+┃ +a\.txt\s+┃ +b\.txt/, "→ Explored: 1 read", /\$ cat a\.txt .*\s+┃\s+┃ +18/],
  };

  test.each(readdirSync(recordingPath(".")).filter((name) => name.endsWith(".tuicast")))("%s", async (name) => {
    const recording = await openRecording(recordingPath(name));
    expect(recording.run.calls).toHaveLength(SHOWN[name].length);
    const frames = [];
    for await (const frame of framesOf(recording)) frames.push(frameText(frame));
    const moments = await locateAll(
      recording,
      recording.run.calls.map(({ number }) => `tool:${number}`),
    );
    for (const [index, { frame }] of moments.entries()) {
      expect(frames[frame.number], `tool:${index + 1}`).toMatch(SHOWN[name][index]);
      expect(frames[frame.number - 1], `before tool:${index + 1}`).not.toMatch(SHOWN[name][index]);
    }
  });

  test("dialog:N, retry:N and error:N show theirs", async () => {
    const recording = await openRecording(recordingPath("bugfix.tuicast"));
    const [dialog, retry, error, first] = await locateAll(recording, ["dialog:1", "retry:1", "error:1", "tool:1"]);
    expect(frameText(dialog.frame)).toMatch(/Permission required[\s\S]*Allow once/);
    expect(frameText(retry.frame)).toContain("Rate limit exceeded");
    expect(error.frame.number).toBe(first.frame.number);
    await expect(locate(recording, "dialog:2")).rejects.toThrow("the recording has 1 dialog");
  });
});

const shell = (command, start, end, output = "") => call("shell", { command }, start, end, { output });

/** The time of each call's frame. `screens` maps a time to the rows shown from then on, parted by slashes. */
async function timesShown(calls, screens, more = {}) {
  const events = screens.map(([time, rows]) => [time, "o", `\x1b[2J\x1b[H${rows.split(" / ").join("\r\n")}`]);
  const recording = recordingOf({
    ...(await openRecording(castFile("60x12", events))),
    manifest: manifest({ agent: { toolOutputGutter: "┃" }, turns: [{ prompt: 0, start: 0.1, end: 90 }], ...more }),
    record: { sessions: [session([turn("go", { start: 0.1 }, [message(calls)])])] },
  });
  return (
    await locateAll(
      recording,
      calls.map((_, index) => `tool:${index + 1}`),
    )
  ).map(({ time }) => time);
}

test.each([
  [
    "a screen that trails the record by many seconds",
    [shell("ls", 1, 2, "a.txt")],
    [
      [1, "┃ ⠋ ls"],
      [3, "┃ ⠙ ls / 3 tokens"],
      [30, "┃ $ ls / ┃ a.txt"],
    ],
    [30],
  ],
  [
    "output that streams while the spinner turns",
    [shell("make", 1, 2, "early\nlate")],
    [
      [1.5, "┃ ⠋ make / ┃ early"],
      [2.1, "┃ ⠋ make / ┃ early / ┃ late"],
      [2.2, "┃ $ make / ┃ early / ┃ late"],
    ],
    [2.2],
  ],
  [
    "dots in place of the spinner",
    [shell("ls", 1, 2, "a.txt")],
    [
      [1, "┃ ⋯ ls"],
      [2.1, "┃ ⋯ ls / ┃ a.txt"],
      [2.2, "┃ $ ls / ┃ a.txt"],
    ],
    [2.2],
  ],
  [
    "a tool that is known by its name alone",
    [call("shop.list", { limit: 1 }, 1, 2)],
    [
      [1, "⠋ shop.list"],
      [2.1, "⠋ shop.list / 3 tokens"],
      [2.2, "✓ shop.list [limit=1]"],
    ],
    [2.2],
  ],
  [
    "calls side by side that end out of order",
    [shell("slow", 1, 5, "same"), shell("quick", 1, 2, "same")],
    [
      [1, "┃ ⠋ slow / ┃ ⠋ quick"],
      [2.1, "┃ ⠋ slow / ┃ $ quick / ┃ same"],
      [5.1, "┃ $ slow / ┃ same / ┃ $ quick / ┃ same"],
    ],
    [5.1, 2.1],
  ],
  [
    "the same call twice, both ended before either is drawn",
    [shell("date", 1, 2, "noon"), shell("date", 3, 4, "noon")],
    [
      [5, "┃ $ date / ┃ noon / ┃ ⠋ date"],
      [6, "┃ $ date / ┃ noon / ┃ $ date / ┃ noon"],
    ],
    [5, 6],
  ],
  [
    "an edit whose heading comes before its diff",
    [call("edit", { path: "/work/a.txt", oldString: "4", newString: "forty" }, 1, 2)],
    [
      [2.1, "┃ ← Edit a.txt"],
      [2.2, "┃ ← Edit a.txt / ┃ 2 + forty"],
    ],
    [2.2],
  ],
  [
    "a heading that gains its count of matches",
    [call("grep", { pattern: "3" }, 1, 2)],
    [
      [2.1, "6K (3%)"],
      [2.2, 'Grep "3"'],
      [2.3, 'Grep "3" (2 matches)'],
      [3, 'Grep "3" (2 matches) / It has 3 in it'],
    ],
    [2.3],
  ],
  [
    "folded calls, and an answer that repeats their output",
    [shell("a", 1, 2, "18"), shell("b", 1, 2.05, "18")],
    [
      [2.1, "⠋ 1 thought"],
      [2.2, "⠋ 1 command, 1 thought"],
      [2.3, "+ 2 commands, 1 thought"],
      [3, "+ 2 commands, 1 thought / 18"],
    ],
    [2.2, 2.3],
  ],
  [
    "a count that includes running calls",
    [call("read", { path: "a" }, 1, 2)],
    [
      [2.1, "⠋ Exploring: 1 read"],
      [2.2, "→ Explored: 1 read"],
    ],
    [2.2],
  ],
  [
    "a result that is drawn just before the record has it",
    [shell("ls", 1, 2, "a.txt")],
    [
      [1.99, "┃ $ ls / ┃ a.txt"],
      [4, "┃ $ ls / ┃ a.txt / Done"],
    ],
    [1.99],
  ],
  [
    "a call that leaves no trace, before one that does",
    [call("secret", {}, 1, 2), shell("ls", 3, 4, "a.txt")],
    [
      [1, "Working"],
      [4.1, "Working / ┃ $ ls / ┃ a.txt"],
    ],
    [2, 4.1],
  ],
])("tool:N is found with %s", async (_, calls, screens, times) => {
  expect(await timesShown(calls, screens)).toEqual(times);
});

test("tool:N is found where only the first row of output is marked", async () => {
  const screens = [
    [2.1, "● Bash(seq 9)"],
    [2.2, "● Bash(seq 9) /   ⎿  … /      9"],
    [3, "● Bash(seq 9) /   ⎿  … /      9 / ● 8"],
  ];
  expect(await timesShown([shell("seq 9", 1, 2, "8\n9")], screens, { agent: { toolOutputMark: "⎿" } })).toEqual([2.2]);
});

test("neither a question's dialog nor what that had covered is its result", async () => {
  const asked = call("question", { questions: [{ question: "Which file?", options: [{ label: "a.txt" }] }] }, 1, 3);
  const screens = [
    [0.5, "┃ Edit a.txt"],
    [1.5, "┃ Which file? / ┃ 1. a.txt"],
    [3.1, "┃ Edit a.txt / Prompt box"],
    [3.2, "┃ Edit a.txt / ┃ Which file? / ┃ a.txt / Prompt box"],
  ];
  const dialogs = [{ kind: "question", text: "Which file?", time: 1.5, end: 3.1 }];
  expect(await timesShown([asked], screens, { dialogs })).toEqual([3.2]);
});
