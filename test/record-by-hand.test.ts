import { existsSync } from "node:fs";
import { DEFAULT_THEME } from "@tuicast/terminal";
import { expect, test, vi } from "vitest";
import { CLI } from "./helpers/cli.ts";
import { bundlePath, byHand, frameAt, opened } from "./helpers/recording.ts";
import { inTerminal } from "./helpers/terminal.ts";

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

test("--marker-key moves the marker to another chord, and frees the usual one", async () => {
  const terminal = byHand([
    "--marker-key",
    "ctrl+t",
    "--",
    "sh",
    "-c",
    "stty raw; echo ready; head -c 2 | od -An -tx1",
  ]);
  await terminal.waitFor("ready");
  for (const key of ["\x14", "\x1d", "q"]) terminal.send(key);
  const run = await terminal.finished();
  expect([run.dataOf("m"), run.printed]).toEqual([[""], expect.stringMatching(/1d +71/)]);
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
