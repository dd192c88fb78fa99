import { existsSync } from "node:fs";
import { scriptForV1 } from "@tuicast/opencode";
import { DEFAULT_THEME } from "@tuicast/terminal";
import { expect, test, vi } from "vitest";
import { CLI, scratch } from "./helpers/cli.ts";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/opencode.ts";
import { bundlePath, frameAt, opened, recorded, scenarioFile, shell } from "./helpers/recording.ts";
import { inTerminal } from "./helpers/terminal.ts";
import { userHome } from "./helpers/user-home.ts";

function byHand(args, options) {
  const path = bundlePath();
  const terminal = inTerminal([process.execPath, CLI, "record", "-o", path, ...args], options);
  const finished = async () => ({ ...(await terminal.exited), ...(await opened(path)) });
  return { ...terminal, finished };
}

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

test("keys, mouse, paste and resizes pass through, the terminal answers, and a chord drops a marker", async () => {
  const program = `
    process.stdout.on("resize", () => console.log("size", process.stdout.columns));
    process.stdin.setRawMode(true).on("data", (keys) => (keys[0] === 113 ? process.exit(5) : console.log(JSON.stringify(String(keys)))));
    console.log("\\x1b[6nsize", process.stdout.columns);`;
  const terminal = byHand(["--", process.execPath, "-e", program], { cols: 90, rows: 30 });
  await terminal.waitFor('[1;1R"');
  for (const keys of ["\x03", "\x1b[<0;5;5M", "\x1b[200~a\x1db\x1b[201~"]) {
    terminal.send(keys);
    await terminal.waitFor(JSON.stringify(keys));
  }
  terminal.send("\x1d");
  terminal.resize(70, 20);
  await terminal.waitFor("size 70");
  terminal.send("q");
  const run = await terminal.finished();
  expect(run).toMatchObject({ status: 0, header: { cols: 90, rows: 30 }, manifest: { exit: { status: 5 } } });
  expect(run.header.theme.bg).toBe(`#${DEFAULT_THEME.background.toString(16).padStart(6, "0")}`);
  expect([run.dataOf("m"), run.dataOf("r"), run.dataOf("i")]).toEqual([[""], ["70x20"], []]);
  expect(run.printed.match(/1;1R|rgb:|"\\u001d"/g)).toEqual(["1;1R"]);
});

test("a terminal that reports 0x0 is recorded as 80x24", async () => {
  const path = bundlePath();
  const script = 'stty cols 0 rows 0; "$@"';
  await inTerminal(["sh", "-c", script, "sh", process.execPath, CLI, "record", "-o", path, "--", "stty", "size"])
    .exited;
  expect(await opened(path)).toMatchObject({ header: { cols: 80, rows: 24 }, printed: "24 80\r\n" });
});

test.each([
  ["the program is killed", "kill -KILL $$"],
  ["the recorder is told to stop", "kill -TERM $PPID; sleep 600"],
])("the terminal is restored when %s", async (_how, ending) => {
  const program = `printf '\\033[?1049h\\033[?1h\\033[?2004h\\033[?25lfull screen'; ${ending}`;
  const script = 'before=$(stty -g); "$@"; [ "$before" = "$(stty -g)" ] && echo "modes restored"';
  const path = bundlePath();
  const terminal = inTerminal([
    "sh",
    "-c",
    script,
    "sh",
    process.execPath,
    CLI,
    "record",
    "-o",
    path,
    "--",
    "sh",
    "-c",
    program,
  ]);
  await terminal.waitFor("modes restored");
  expect(terminal.emulator.frame).toMatchObject({ alternateScreen: false, cursor: { visible: true } });
  expect(terminal.emulator.inputModes).toMatchObject({ applicationCursorKeys: false, bracketedPaste: false });
  expect(await frameAt(path)).toBe("full screen\n");
});

test("closing the terminal window leaves a good bundle", async () => {
  const path = bundlePath();
  const terminal = inTerminal([
    process.execPath,
    CLI,
    "record",
    "-o",
    path,
    "--",
    "sh",
    "-c",
    "while echo busy; do sleep 0.01; done",
  ]);
  await terminal.waitFor("busy");
  terminal.close();
  await vi.waitFor(() => expect([existsSync(path), existsSync(`${path}.partial`)]).toEqual([true, false]), {
    timeout: 60_000,
  });
  expect(await opened(path)).toMatchObject({ printed: expect.stringContaining("busy"), manifest: { ended: "killed" } });
});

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
  const user = await userHome(opencode === OPENCODE_V1 ? scriptForV1(script) : script, { opencode });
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

test("a program that suspends itself on Ctrl+Z is continued", async () => {
  const program = `
    process.stdin.setRawMode(true).on("data", () => process.kill(0, "SIGSTOP"));
    process.on("SIGCONT", () => process.exit(7));
    console.log("ready");`;
  const terminal = byHand(["--", process.execPath, "-e", program]);
  await terminal.waitFor("ready");
  terminal.send("\x1a");
  expect((await terminal.finished()).manifest).toMatchObject({ ended: "completed", exit: { status: 7 } });
});
