import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CLI, output, scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, opened, processesWith } from "./helpers/recording.ts";
import { githubKey } from "./helpers/secrets.ts";

const PATIENCE = { timeout: 90_000, interval: 50 };
const partialCast = (path) => readFileSync(join(`${path}.partial`, "terminal.cast"), "utf8");
const reachesDisk = (path, text) => vi.waitFor(() => expect(partialCast(path)).toContain(text), PATIENCE);

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s leaves a good bundle and no process", async (signal) => {
  const [path, tag] = [bundlePath(), scratch()];
  const running = tuicast(["record", "-o", path, "--", "sh", "-c", "echo begun; sleep 600"], { env: { TAG: tag } });
  await reachesDisk(path, "begun\\r");
  running.child.kill(signal);
  expect((await running).status).toBe(3);
  expect(await opened(path)).toMatchObject({
    printed: "begun\r\n",
    manifest: { ended: "killed", reason: `stopped by ${signal}` },
  });
  expect([existsSync(`${path}.partial`), processesWith(`TAG=${tag}`)]).toEqual([false, []]);
});

test("recover warns once of a secret in what it wrote", async () => {
  const [path, { key }] = [bundlePath(), githubKey()];
  const running = tuicast(["record", "-o", path, "--", "sh", "-c", 'echo "$SHOWN"; read line'], {
    env: { SHOWN: key },
  });
  await reachesDisk(path, key);
  running.child.kill("SIGKILL");
  await running;
  const { status, stderr } = await tuicast(["recover", `${path}.partial`, "-o", path]);
  expect([status, stderr.match(/seems to hold a secret/g)?.length]).toEqual([0, 1]);
});

// KILLS=100 turns the few into the full trial.
const delays = fc.sample(fc.integer({ min: 0, max: 2500 }), Number(process.env.KILLS ?? 3));

test.each(delays)("a kill after %i ms loses at most the last second", async (delay) => {
  const path = bundlePath();
  const ledger = join(scratch(), "ledger");
  const counter = `const fs = require("fs"); let n = 0;
    setInterval(() => { fs.writeSync(1, ++n + "é\\n"); fs.appendFileSync(process.argv[1], Date.now() + "\\n"); }, 5)`;
  const running = tuicast(["record", "-o", path, "--", process.execPath, "-e", counter, ledger]);
  await reachesDisk(path, "1é");
  await sleep(delay);
  const killedAt = Date.now();
  running.child.kill("SIGKILL");
  await running;
  await output(["recover", `${path}.partial`, "-o", path]);
  const kept = (await opened(path)).printed.split("\r\n").slice(0, -1);
  const due = readFileSync(ledger, "utf8")
    .trim()
    .split("\n")
    .filter((time) => Number(time) < killedAt - 1000);
  expect(kept.length).toBeGreaterThanOrEqual(Math.max(1, due.length));
  expect(kept).toEqual(kept.map((_, index) => `${index + 1}é`));
});

test("--overwrite moves an unfinished recording aside, and git never sees the folder", async () => {
  const cwd = scratch();
  const recordIn = (program, ...flags) =>
    tuicast(["record", "-o", "run.tuicast", ...flags, "--", "sh", "-c", program], { cwd });
  await recordIn(
    "git init -q; git status --short; echo precious; until [ $(wc -l < run.tuicast.partial/terminal.cast) -gt 1 ]; do sleep 0.1; done; kill -KILL $PPID",
  );
  const [, aside] = /It is kept in (\S+),/.exec((await recordIn("true", "--overwrite")).stderr);
  const path = bundlePath();
  await output(["recover", join(cwd, aside), "-o", path]);
  expect((await opened(path)).printed).toBe("precious\r\n");
});

test("when the disk takes no more, the run stops and all that was written is kept", async () => {
  const path = bundlePath();
  // A limit on file size stands in for a full disk: both make a write fail part-way through a line.
  const args = [
    "-c",
    "trap '' XFSZ; ulimit -f 400; exec \"$@\"",
    "sh",
    process.execPath,
    CLI,
    "record",
    "-o",
    path,
    "--",
    "yes",
    "0123456789",
  ];
  const { status, stderr } = await new Promise((resolve) => {
    execFile("sh", args, (error, _stdout, text) => resolve({ status: error?.code, stderr: text }));
  });
  expect([status, stderr]).toEqual([3, expect.stringContaining("terminal.cast: cannot write")]);
  expect((await opened(path)).printed.length).toBeGreaterThan(100_000);
});

test("recover names a folder that no recorder left, or that is damaged", async () => {
  const folder = scratch();
  const recover = () => tuicast(["recover", folder, "-o", bundlePath()]);
  expect(await recover()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a folder that a recorder left"),
  });
  writeFileSync(join(folder, "terminal.cast"), '{"version": 3, "term": {"cols": 80, "rows": 24}}\n');
  writeFileSync(join(folder, "run.json"), '{"journal": {"turns": 3}}');
  expect(await recover()).toMatchObject({ status: 2, stderr: expect.stringContaining(folder) });
  expect(existsSync(join(folder, "run.json"))).toBe(true);
});

test("recover writes no bundle into the folder that it removes, even where that has two names", async () => {
  const [path, link] = [bundlePath(), join(scratch(), "link")];
  const running = tuicast(["record", "-o", path, "--", "sh", "-c", "echo precious; read line"]);
  await reachesDisk(path, "precious\\r");
  running.child.kill("SIGKILL");
  await running;
  const folder = `${path}.partial`;
  symlinkSync(folder, link);
  for (const target of [join(folder, "a.tuicast"), join(link, "new/a.tuicast")]) {
    const { status, stderr } = await tuicast(["recover", folder, "-o", target]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("write the bundle outside")]);
  }
  expect(partialCast(path)).toContain("precious");
});

test("Ctrl+C while OpenCode is being looked for says so, and keeps the bundle that was there", async () => {
  const [path, opencode] = [bundlePath(), join(scratch(), "opencode")];
  writeFileSync(path, "earlier");
  writeFileSync(opencode, "#!/bin/sh\nkill -INT $PPID; echo 2.2.5\n", { mode: 0o755 });
  const run = await tuicast(["record", "--prompt", "hi", "--opencode", opencode, "-o", path, "--overwrite"], {
    env: { HOME: scratch() },
  });
  expect(run).toMatchObject({ status: 2, stderr: "error: stopped before the recording began\n" });
  expect([readFileSync(path, "utf8"), existsSync(`${path}.partial`)]).toEqual(["earlier", false]);
});
