import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import which from "which";
import { LINE_LIMIT } from "../packages/recorder/src/line-limit.ts";
import { scratch, tuicast } from "./helpers/cli.ts";
import { isLinuxWith } from "./helpers/programs.ts";
import { processesWith, recorded } from "./helpers/recording.ts";

const sh = (script) => ({ command: ["/bin/sh", "-c", script] });

describe.concurrent("a program that closes its terminal", () => {
  const quiet = (then) => sh(`echo starting; exec </dev/null >quiet.log 2>&1; ${then}`);

  test("is waited for, and its exit status is stored", async () => {
    const cwd = scratch();
    const run = await recorded({}, { ...quiet("sleep 1; echo finished; exit 5"), cwd });
    expect([run.manifest.ended, run.manifest.exit]).toEqual(["completed", { status: 5 }]);
    expect(readFileSync(join(cwd, "quiet.log"), "utf8")).toBe("finished\n");
  });

  test("is still recorded when it opens the terminal again", async () => {
    const run = await recorded({ steps: [{ wait: "back again" }] }, quiet("sleep 1; echo back again >/dev/tty"));
    expect([run.status, run.printed]).toEqual([0, "starting\r\nback again\r\n"]);
  });

  test("runs into the time limit", async () => {
    const tag = scratch();
    const run = await recorded({ timeout: 2, env: { TAG: tag } }, quiet("sleep 600"));
    expect([run.status, run.manifest.ended, processesWith(`TAG=${tag}`)]).toEqual([3, "timeout", []]);
  });
});

test("with no ps on PATH, a program gets its time to quit", async () => {
  const bin = scratch();
  symlinkSync(which.sync("sleep"), join(bin, "sleep"));
  const program = sh("trap 'sleep 0.6; echo saved; exit 7' HUP; echo ready; read line");
  const run = await recorded({ steps: [{ wait: "ready" }] }, { ...program, env: { PATH: bin } });
  expect([run.manifest.exit, run.manifest.warnings]).toEqual([{ status: 7 }, []]);
  expect(run.printed).toContain("saved");
});

describe.concurrent("a long line", () => {
  const long = "x".repeat(20_000);
  const counter = sh("stty -echo; echo ready; head -n 1 | wc -c; echo counted");
  const sending = (step) => ({ steps: [{ wait: "ready" }, step, { wait: "counted" }] });
  const cut = [expect.stringContaining(`cut to ${LINE_LIMIT} bytes`)];

  // macOS drops the end of the line too, so that the program never gets it.
  test.runIf(isLinuxWith()).each([
    ["a prompt", sending({ prompt: long }), undefined],
    ["typed text", sending({ type: `${"é".repeat(3000)}\n` }), undefined],
    ["piped input", {}, `${long}\n${long}\n`],
  ])("of %s is cut for a program that reads lines, with one warning (Linux only)", async (_, scenario, input) => {
    const run = await recorded(scenario, { ...counter, input });
    expect(run.manifest.warnings).toEqual(cut);
    expect(run.stderr).toContain("a line of input was cut");
  });

  test("that just fits arrives whole", async () => {
    const run = await recorded(sending({ prompt: long.slice(0, LINE_LIMIT) }), counter);
    expect([run.manifest.warnings, run.printed]).toEqual([[], expect.stringContaining(`${LINE_LIMIT + 1}\r\n`)]);
  });

  test("arrives whole for a program that reads keys", async () => {
    const reader = sh("stty raw -echo; echo ready; head -c 20000 | wc -c; echo counted");
    const run = await recorded(sending({ type: long }), reader);
    expect([run.manifest.warnings, run.printed]).toEqual([[], expect.stringContaining("20000")]);
  });
});

test("an output folder that cannot be made is reported with the true cause", async () => {
  const cwd = scratch();
  symlinkSync("loop", join(cwd, "loop"));
  const result = await tuicast(["record", "-o", "loop/deep/run.tuicast", "--", "true"], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/cannot write: .*symbolic links/) });
});
