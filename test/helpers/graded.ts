import { grade, rubricOf } from "@tuicast/grade";
import { openRecording } from "@tuicast/replay";
import { bundleFile } from "./bundle.ts";
import { castFile } from "./cli.ts";
import { call, message, session, turn } from "./records.ts";
import { parseScenario } from "./scenarios.ts";

export const PATCH = `diff --git a/src/a.js b/src/a.js
--- a/src/a.js
+++ b/src/a.js
@@ -1,1 +1,1 @@
-old
+new
diff --git a/app/[id].js b/app/[id].js
new file mode 100644
diff --git a/gone.png b/gone.png
deleted file mode 100644
Binary files a/gone.png and /dev/null differ
`;

const say = (text) => ({ type: "text", text });

/**
 * A run in which every kind of thing happens. Turn 1 loads a skill, lists files and fails a test. Turn 2 is retried,
 * asks for permission, fails to edit, and has a subagent on another model fetch a page.
 */
export function eventfulBundle({ manifest, members, answer = "All done" } = {}) {
  const cast = castFile("50x8", [
    [0.5, "o", "Welcome\r\n"],
    [1.5, "o", "┃ fix it\r\n"],
    [4.1, "o", "┃ a.txt\r\n┃ b.txt\r\n"],
    [6.1, "o", "\x1b[1;38;2;224;108;117m1 failing\x1b[0m\r\n"],
    [8, "o", "total: 18\r\n"],
    [11.5, "o", "\x1b[2J\x1b[H┃ go on\r\n"],
    [18, "o", `\x1b[32;44m${answer}\x1b[0m\r\n`],
    [21, "o", "\x1b[2J\x1b[Hbye"],
  ]);
  const first = turn("fix it", { start: 2, end: 9, skills: ["tidy"] }, [
    message([
      call("shell", { command: "ls", timeout: 500 }, 3, 4, {
        output: "a.txt\nb.txt\n",
        exitCode: 0,
        nativeName: "bash",
      }),
      call("read", { path: "a.txt" }, 4, 4.5, { output: "a.txt\nunshown\n" }),
      call("shell", { command: "npm test" }, 5, 6, { output: "1 failing", exitCode: 3 }),
    ]),
    message([say("total: 18")]),
  ]);
  const second = turn("go on", { start: 12, end: 19 }, [
    message([
      call("edit", { path: "a.txt" }, 13, 14, { status: "error", error: "no match" }),
      call("subagent", { description: "look" }, 14, 17, { childSessionId: "child" }),
    ]),
    message([say(answer)]),
  ]);
  const delegated = turn("look", { start: 14, end: 17, skills: ["search"] }, [
    message([call("webfetch", { url: "page" }, 15, 16)], { model: "mock/small" }),
  ]);
  return bundleFile(cast, {
    sessions: [session([first, second]), session([delegated], { id: "child", parentId: "root" })],
    manifest: {
      agent: { name: "agent", version: "1", toolOutputGutter: "┃" },
      settings: { verbosity: "low" },
      end: 20,
      exit: { status: 0 },
      turns: [
        { prompt: 1, start: 2, end: 9 },
        { prompt: 11, start: 12, end: 19 },
      ],
      dialogs: [{ time: 13, end: 13.5, kind: "permission", text: "edit a.txt", answer: "allow" }],
      retries: [{ time: 12.5, attempt: 2, status: 429, message: "Slow down", wait: 0.2 }],
      ...manifest,
    },
    members: {
      "changes.patch": PATCH,
      "verify.json": JSON.stringify({
        command: "npm test",
        passed: true,
        exitCode: 0,
        seconds: 1,
        output: "2 passing",
      }),
      ...members,
    },
  });
}

/** A rubric of checks in YAML, the first of them on line 2. */
export const rubricWith = (checks, more = "") =>
  rubricOf(parseScenario(`expect:\n${checks.map((check) => `  - ${check}\n`).join("")}${more}`, "rubric.yaml"));

export const graded = async (path, checks, more) => grade(await openRecording(path), rubricWith(checks, more));
