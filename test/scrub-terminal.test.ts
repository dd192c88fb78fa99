import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, castFile, output, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { eventually, expectOnlyOwnSequences, KEY, NOISY, scrubbingInPty } from "./helpers/scrubber.ts";
import { inTerminal } from "./helpers/terminal.ts";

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
  const ui = await scrubbingInPty([
    castFile("20x2", [`one${NOISY}`, [2, "m", NOISY], [3, "o", "two"]], { title: NOISY }),
  ]);
  await ui.press("[", /0:02\.0 .*◆ ␛\[c/);
  await ui.press(`${KEY.home}++++++ `, /paused +0:03\.0/);
  ui.send("q");
  expect((await ui.exited).status).toBe(0);
  expectOnlyOwnSequences(ui.received());
  expectRestored(ui.received());
});

test.for([
  ["ctrl+c", (ui) => ui.send("\x03"), 0],
  ["SIGTERM", (ui) => process.kill(ui.pid, "SIGTERM"), 143],
  ["SIGINT", (ui) => process.kill(ui.pid, "SIGINT"), 130],
  ["SIGHUP", (ui) => process.kill(ui.pid, "SIGHUP"), 129],
  ["SIGALRM", (ui) => process.kill(ui.pid, "SIGALRM"), 142],
])("%s restores the terminal", async ([, stop, status]) => {
  const ui = await scrubbingInPty([castFile("20x2", ["one"])]);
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
  const ui = await scrubbingInPty([scratchFile("cut.cast", `${header}[1,"o","one"]\n[2,"o`)], { cols: 200 });
  await ui.press("q", "dropping the last line");
});

test("--at, --speed and --idle-time-limit are obeyed, and the layout follows the window", async () => {
  const cast = castFile("20x2", ["one", "\rtwo", [36_000, "o", "\rthree"]]);
  const ui = await scrubbingInPty([cast, "--at", "2", "--speed", "3", "--idle-time-limit", "0.1"]);
  expect(ui.screen()).toMatch(/two.*frame 2\/3 +3x/s);
  await ui.press(" ", /three.*paused/s);
  ui.resize(20, 5);
  await ui.waitFor("Needs 30x8");
});

test("s and g save a frame and a range, replace no file, and print the commands that make the same", async () => {
  const steps = Array.from({ length: 12 }, (_, index) => `\rstep ${index + 1}`);
  const ui = await scrubbingInPty([castFile("10x2", steps), "--at", "7.5"], { cols: 200 });
  await ui.press("s", "Saved test-frame7.png");
  await ui.press("s", "Saved test-frame7-2.png");
  await ui.press(":4\ri:9.5\ro+", "g save 5.5s as GIF");
  await ui.press("g", "--select frame:4..9.5 --speed 1.5 -o test-4-9.gif");
  ui.send("q");
  await ui.exited;
  expect(readdirSync(ui.cwd).sort()).toEqual(["test-4-9.gif", "test-frame7-2.png", "test-frame7.png"]);
  const [png, , gif] = ui.received().matchAll(/again:\s+tuicast (.*) -o (\S+)/g);
  for (const [, command, name] of [png, gif]) {
    const again = join(scratch(), name);
    await output([...command.split(" "), "-o", again]);
    expect(readFileSync(again).equals(readFileSync(join(ui.cwd, name))), name).toBe(true);
  }
});

test("without a terminal it says so and points to frame", async () => {
  const { status, stdout, stderr } = await tuicast(["scrub", "my run.cast"]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("scrub needs a terminal. To print one screen, use: tuicast frame 'my run.cast'");
});
