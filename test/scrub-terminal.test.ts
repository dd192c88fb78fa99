import { join } from "node:path";
import { memorySource } from "@tuicast/asciicast";
import { jsonSource, writeBundle } from "@tuicast/bundle/file";
import { expect, test } from "vitest";
import { CLI, castFile, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { call, manifest, message, session, turn } from "./helpers/records.ts";
import { eventually, KEY, scrubbing } from "./helpers/scrubber.ts";
import { inTerminal } from "./helpers/terminal.ts";

const NOISY =
  "\x1b[c\x1b[?1003h\x1b[?25l\x1b[6n\x1b]0;title\x07\x1b]52;c;aGk=\x07\x1b]11;?\x07\x1bP+q544e\x1b\\\x9b?1004h\u202e";
/** Colours, cursor moves, erasing a row, and the scrubber's own modes. */
const OWN_SEQUENCES = /\x1b\[(?:[\d;:]*m|\d+[HG]|2K|\?(?:1049|25|7|1002|1006|2026)[hl])/g;

function expectOnlyOwnSequences(received) {
  expect(received.replace(OWN_SEQUENCES, "")).not.toMatch(/[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]/);
}

function expectRestored(received) {
  const modes = Object.fromEntries([...received.matchAll(/\x1b\[\?(\d+)([hl])/g)].map(([, mode, set]) => [mode, set]));
  expect(modes).toEqual({ 7: "h", 25: "h", 1002: "l", 1006: "l", 1049: "l", 2026: "l" });
}

/** Runs a shell script in a pty, where `tuicast` is the built CLI. */
function inShell(script, ...args) {
  const env = { NODE: process.execPath, CLI };
  return inTerminal(["sh", "-c", `tuicast() { "$NODE" "$CLI" "$@"; }; ${script}`, "sh", ...args], { env });
}

test("no recorded query, title, clipboard write or mode reaches the terminal, which ends as it began", async () => {
  const ui = await scrubbing([castFile("20x2", [`one${NOISY}`, [2, "m", NOISY], [3, "o", "two"]], { title: NOISY })]);
  await ui.press("[", "◆ ␛[c");
  await ui.press(`${KEY.home}++++ `, /paused +0:03\.0/);
  ui.send("q");
  expect((await ui.exited).status).toBe(0);
  expectOnlyOwnSequences(ui.received());
  expectRestored(ui.received());
});

test("nor does one in the record, however long the text", async () => {
  const output = `${NOISY}\n${Array.from({ length: 5000 }, (_, index) => `line\t${index + 1}`).join("\n")}`;
  const tool = call(`shell${NOISY}`, { [NOISY]: NOISY }, 1, 1.5, { output, status: "error", error: NOISY });
  const path = join(scratch(), "noisy.tuicast");
  await writeBundle(path, manifest({ retries: [{ time: 1.8, attempt: 2, message: NOISY, wait: 1 }] }), {
    "terminal.cast": memorySource('{"version":3,"term":{"cols":20,"rows":2}}\n[2,"o","done"]\n', "cast"),
    "session.json": jsonSource({ sessions: [session([turn(NOISY, { start: 0.5 }, [message([tool])])])] }, "record"),
  });
  const ui = await scrubbing([path]);
  await ui.press("\r", /lines 1-\d+ of 50\d\d/);
  await ui.press(KEY.end, "line    5000");
  await ui.press("/2500\r", "line    2500");
  await ui.press(KEY.left, "─ Prompt");
  expectOnlyOwnSequences(ui.received());
});

test.for([
  ["ctrl+c", (ui) => ui.send("\x03"), 0],
  ["SIGTERM", (ui) => process.kill(ui.pid, "SIGTERM"), 143],
  ["SIGINT", (ui) => process.kill(ui.pid, "SIGINT"), 130],
  ["SIGHUP", (ui) => process.kill(ui.pid, "SIGHUP"), 129],
  ["SIGALRM", (ui) => process.kill(ui.pid, "SIGALRM"), 142],
])("%s restores the terminal", async ([, stop, status]) => {
  const ui = await scrubbing([castFile("20x2", ["one"])]);
  stop(ui);
  const ended = await ui.exited;
  expect(ended.signal ? 128 + ended.signal : ended.status).toBe(status);
  await eventually(() => expectRestored(ui.received()));
});

test("ctrl+z hands the terminal back until fg, and quitting leaves its settings as they were", async () => {
  const same = '[ "$(stty -g)" = "$before" ] && echo same';
  const script = `set -m; before=$(stty -g); "$NODE" "$CLI" scrub "$1"; ${same} when stopped; read go; fg; ${same} after`;
  const shell = inShell(script, castFile("20x2", ["one", "\rtwo"]));
  await shell.waitFor("frame 2/2");
  shell.send("\x1a");
  await shell.waitFor("same when stopped");
  expectRestored(shell.received());
  shell.send("\r");
  await shell.waitFor("frame 2/2");
  shell.send(",");
  await shell.waitFor("frame 1/2");
  shell.send("q");
  await shell.waitFor("same after");
});

test("a recording can come down a pipe, with keys from the terminal", async () => {
  const shell = inShell('cat "$1" | tuicast scrub -; echo "status $?"', castFile("20x2", ["one", "\rtwo"]));
  await shell.waitFor("frame 2/2");
  shell.send(",");
  await shell.waitFor("frame 1/2");
  shell.send("q");
  await shell.waitFor("status 0");
});

test("errors and warnings are left on the normal screen", async () => {
  const header = '{"version":2,"width":20,"height":2}\n';
  const filler = `[1,"o","${"x".repeat(200)}"]\n`.repeat(5000);
  const cases = [
    [`${header}${filler}[2,"o"\n[3,"o","y"]\n`, "end", /bad\.cast:5002: this line is not valid JSON/],
    [header + filler, "text:absent", /no frame shows that text/],
  ];
  for (const [content, at, error] of cases) {
    const shell = inShell('tuicast scrub "$1" --at "$2"; echo "status $?"', scratchFile("bad.cast", content), at);
    await shell.waitFor("status 2");
    expect(shell.screen().replaceAll("\n", "")).toMatch(error);
    expect(shell.emulator.frame.alternateScreen).toBe(false);
  }
  const ui = await scrubbing([scratchFile("cut.cast", `${header}[1,"o","one"]\n[2,"o`)], { cols: 200 });
  await ui.press("q", "dropping the last line");
});

test("a recording with no output opens, and every key is harmless", async () => {
  const ui = await scrubbing([castFile("20x2", [])]);
  await ui.press(`,.[]eE09nN\t\rhjklfiox${KEY.up}${KEY.home}${KEY.end}${KEY.right} /x\r`, "is in no frame");
  ui.send("q");
  expect((await ui.exited).status).toBe(0);
});

test("without a terminal it says so and points to frame", async () => {
  const { status, stdout, stderr } = await tuicast(["scrub", "my run.cast"]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("scrub needs a terminal. To print one screen, use: tuicast frame 'my run.cast'");
});
