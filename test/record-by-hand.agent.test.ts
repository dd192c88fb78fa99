import { expect, test, vi } from "vitest";
import { nativeScript } from "../packages/agents/kit/index.ts";
import { V1_TOOLS } from "../packages/agents/opencode/tool-names.ts";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { scratch } from "./helpers/cli.ts";
import { byHand, frameAt, recorded, scenarioFile, shell } from "./helpers/recording.ts";
import { userHome } from "./helpers/user-home.ts";

/** Enter is lost while OpenCode is loading, and a person would press it again. */
async function submit(terminal, text, effect) {
  terminal.send(text);
  await terminal.waitFor(text);
  await vi.waitFor(
    () => {
      if (effect()) return;
      terminal.send("\r");
      throw new Error(`"${text}" had no effect:\n${terminal.screen()}`);
    },
    { timeout: 90_000, interval: 1500 },
  );
}

test("a driven run shows the turn, the running tool and the time", async () => {
  const scenario = scenarioFile({ script: [shell("sleep 3"), { text: "Done" }], steps: [{ prompt: "go" }] });
  const terminal = byHand([scenario, "--opencode", OPENCODE_V2], { cwd: scratch() });
  await terminal.exited;
  expect(terminal.received()).toMatch(/turn 1 · running shell · \d+s/);
  expect(terminal.screen()).toMatch(/^Wrote /);
});

test.each([
  ["2.x", OPENCODE_V2],
  ["1.x", OPENCODE_V1],
])("OpenCode %s: every session used is kept, and none of another's in the same folder", async (_line, opencode) => {
  const script = [shell("echo seen"), { text: "First answer" }, { text: "Foreign answer" }, { text: "Second answer" }];
  const user = await userHome(opencode === OPENCODE_V1 ? nativeScript(V1_TOOLS, script) : script, { opencode });
  const project = scratch();
  const terminal = byHand(["--opencode", opencode], { cwd: project, env: user.env });
  const shows = (text) => () => terminal.screen().includes(text);
  const isIdle = () => vi.waitFor(() => expect(terminal.screen()).not.toContain("interrupt"), { timeout: 60_000 });
  await terminal.waitFor(/Build · \S/);
  await submit(terminal, "first question", shows("First answer"));
  await recorded({ steps: [{ prompt: "foreign question" }] }, { opencode, cwd: project, env: user.env });
  await submit(terminal, "/new", () => !shows("First answer")());
  await submit(terminal, "second question", shows("Second answer"));
  await isIdle();
  await submit(terminal, "/exit", () => !terminal.emulator.frame.alternateScreen);
  const run = await terminal.finished();
  expect(run).toMatchObject({ status: 0, manifest: { ended: "completed", settings: { driven: false } } });
  expect(run.record.sessions.map(({ turns }) => turns.map(({ prompt }) => prompt))).toEqual([
    ["first question"],
    ["second question"],
  ]);
  expect(await frameAt(run.path, "tool:shell")).toContain("echo seen");
  expect(await frameAt(run.path, "turn:1")).toContain("First answer");
  expect(await frameAt(run.path, "prompt:2")).not.toContain("second question");
  const end = await frameAt(run.path);
  expect(end).toContain("Second answer");
  expect(end).not.toContain("/exit");
});
