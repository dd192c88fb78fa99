// tuicast beside `asciinema rec`, each recording by hand in a real pty whose other end is this process.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { spawn } from "node-pty";
import { atMost, CLI, figure, median, runOnce, scratchPath, tuicast } from "../measure.mjs";

const KEYS = 500;
let outputs = 0;

const RECORDERS = {
  tuicast: (script, out) => [process.execPath, CLI, "record", "-o", out, "--", "sh", "-c", script],
  asciinema: (script, out) => ["asciinema", "rec", "--quiet", "-c", script, out],
};

function start(recorder, script) {
  const out = scratchPath(`recording-${++outputs}`);
  const [file, ...args] = RECORDERS[recorder](script, out);
  const env = { ...process.env, LC_ALL: "C.UTF-8", ASCIINEMA_CONFIG_HOME: scratchPath("asciinema") };
  const pty = spawn(file, args, { cols: 120, rows: 36, env, encoding: null });
  // A real terminal answers at once when it is asked what it is.
  const answering = pty.onData((bytes) => {
    if (bytes.includes("\x1b[c")) pty.write("\x1b[?62c");
    answering.dispose();
  });
  const exited = new Promise((resolve) => pty.onExit(resolve)).then(({ exitCode }) => {
    if (exitCode !== 0) throw new Error(`${recorder} exited with ${exitCode}`);
    rmSync(out);
  });
  const shows = (text) =>
    new Promise((resolve) => {
      const listening = pty.onData((bytes) => {
        if (!bytes.includes(text)) return;
        listening.dispose();
        resolve();
      });
    });
  return { pty, exited, shows };
}

/** 50 MB of coloured log lines. */
function floodFile() {
  const path = scratchPath("flood.txt");
  const line = (n) =>
    `\x1b[32m${String(n).padStart(7)}\x1b[0m compiled module ${(n * 2654435761).toString(36)} ✓ `.padEnd(97, ".");
  writeFileSync(path, Array.from({ length: 500_000 }, (_, n) => `${line(n)}\n`).join(""));
  return path;
}

/** Wall seconds from the start of the process until it has exited, with its file finished. */
async function throughput(file, runs) {
  const seconds = { tuicast: [], asciinema: [] };
  for (let run = 0; run < runs; run++) {
    for (const [recorder, times] of Object.entries(seconds)) {
      const begun = performance.now();
      await start(recorder, `cat ${file}`).exited;
      times.push((performance.now() - begun) / 1000);
    }
  }
  return [median(seconds.tuicast), median(seconds.asciinema)];
}

/** Median milliseconds from a key to its echo. The recorders take keys in turn, at a fast typist's pace. */
async function echoDelay() {
  const sessions = [];
  for (const recorder of Object.keys(RECORDERS)) {
    const session = start(recorder, `stty raw -echo; echo READY; dd bs=1 count=${KEYS} 2>/dev/null`);
    await session.shows("READY");
    sessions.push({ ...session, delays: [] });
  }
  for (let key = 0; key < KEYS; key++) {
    for (const { pty, shows, delays } of sessions) {
      await new Promise((resolve) => setTimeout(resolve, 15));
      const [pressed, echoed] = [performance.now(), shows("k")];
      pty.write("k");
      await echoed;
      delays.push(performance.now() - pressed);
    }
  }
  await Promise.all(sessions.map(({ exited }) => exited));
  return sessions.map(({ delays }) => median(delays));
}

function memoryGrowth(file) {
  const peakMb = (copies) => {
    const out = scratchPath(`flood-${copies}.tuicast`);
    const { peakMb } = runOnce(tuicast("record", "-o", out, "--", "cat", ...Array(copies).fill(file)));
    rmSync(out);
    return peakMb;
  };
  const [small, large] = [peakMb(2), peakMb(20)];
  return atMost(
    "Peak memory, 1 GB of output to 100 MB",
    large / small,
    1.5,
    "×",
    `${figure(large)} MB to ${figure(small)} MB`,
  );
}

export default async function ({ quick }) {
  const version = spawnSync("asciinema", ["--version"], { encoding: "utf8" }).stdout?.trim();
  if (!version) return [{ measure: "Recording", value: "not measured: asciinema is not installed", holds: false }];
  const file = floodFile();
  const [ours, theirs] = await throughput(file, quick ? 1 : 5);
  const [echo, theirEcho] = await echoDelay();
  return [
    atMost(`Time to record 50 MB, to ${version}`, ours / theirs, 1.3, "×", `${figure(ours)} s to ${figure(theirs)} s`),
    atMost("Delay from key to echo", echo, 2, "ms", `${version} takes ${figure(theirEcho)} ms`),
    ...(quick ? [] : [memoryGrowth(file)]),
  ];
}
