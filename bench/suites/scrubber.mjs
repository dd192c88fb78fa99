// The built scrubber in a real pty, as large as the recording, and `grep`.
import { setTimeout as sleep } from "node:timers/promises";
import { spawn } from "node-pty";
import {
  atMost,
  CLI,
  figure,
  LONG_CAST,
  measure,
  median,
  parseFloor,
  projectPath,
  repeatedCast,
  runOnce,
  tuicast,
} from "../measure.mjs";

const FRAME_MS = 16.7;
/** Tenths far apart, then five seconds, one frame, the start and the end: each changes the picture. */
const SEEK_KEYS = [..."9182736450", "5", "\x1b[C", "\x1b[D", "\x1b[D", ",", ".", "\x1b[H", "\x1b[F"];
const SEEK_ROUNDS = 12;
const PAUSE_SECONDS = 5;

/** `next()` resolves to the next report from the probe, with the output that came before it. */
function start(cast, ...flags) {
  const args = ["--require", projectPath("bench/scrubber-probe.cjs"), CLI, "scrub", cast, ...flags];
  // The shell stays as the parent, as in `runOnce`, and tells the scrubber's process id.
  const script = `sh -c 'printf "pid %s;" $$; exec "$@"' sh "$@"; exit`;
  const env = { ...process.env, COLORTERM: "truecolor" };
  const pty = spawn("sh", ["-c", script, "sh", process.execPath, ...args], { cols: 120, rows: 40, env });
  const reports = [];
  let [unread, pid, wake, hasExited] = ["", 0, () => {}, false];
  pty.onData((data) => {
    unread += data;
    pid ||= Number(/pid (\d+);/.exec(unread)?.[1]);
    for (let found = /\x1b\]9999;(.*?)\x07/.exec(unread); found; found = /\x1b\]9999;(.*?)\x07/.exec(unread)) {
      reports.push({ ...JSON.parse(found[1]), output: unread.slice(0, found.index), at: performance.now() });
      unread = unread.slice(found.index + found[0].length);
    }
    wake();
  });
  const exited = new Promise((resolve) => pty.onExit(resolve)).then(() => {
    hasExited = true;
    wake();
  });
  async function next(isWanted = () => true) {
    for (;;) {
      if (reports.length === 0 && hasExited) throw new Error(`the scrubber exited: ${unread}`);
      if (reports.length === 0) await new Promise((resolve) => (wake = resolve));
      else if (isWanted(reports[0])) return reports.shift();
      else reports.shift();
    }
  }
  return {
    next,
    indexed: () => next(({ output }) => /frame \d+\/\d+ /.test(output)),
    ask: () => process.kill(pid, "SIGUSR2") && next(({ cause }) => cause === "asked"),
    send: (keys) => pty.write(keys),
    quit() {
      pty.write("q");
      return exited;
    },
  };
}

/** From each key to the end of its drawing, as the terminal sees it, and the main thread's CPU time in that. */
async function seeks(scrubber) {
  const [wall, cpu] = [[], []];
  for (const key of Array(SEEK_ROUNDS).fill(SEEK_KEYS).flat()) {
    await sleep(30);
    const before = await scrubber.ask();
    const sent = performance.now();
    scrubber.send(key);
    const after = await scrubber.next();
    wall.push(after.at - sent);
    cpu.push(after.threadMs - before.threadMs);
  }
  return { wall, cpu };
}

function seekRow(name, { wall, cpu }) {
  const detail = `the most of ${cpu.length}; median ${figure(median(cpu))} ms, and ${figure(median(wall))} ms from key to picture`;
  return atMost(name, Math.max(...cpu), FRAME_MS, "ms of CPU", detail);
}

async function opening(runs) {
  const rounds = [];
  for (let run = 0; run < runs; run++) {
    const floor = runOnce(parseFloor()).cpu * 1000;
    const scrubber = start(LONG_CAST);
    const first = await scrubber.next();
    const last = /frame \d+\/\d+ /.test(first.output) ? first : await scrubber.indexed();
    await scrubber.quit();
    rounds.push({ floor, first: first.cpuMs, last: last.cpuMs });
  }
  const [floor, first, last] = ["floor", "first", "last"].map((key) => median(rounds.map((round) => round[key])));
  return [
    atMost("First picture", first / floor, 2, "× floor", `${figure(first)} ms of CPU against ${figure(floor)} ms`),
    { measure: "Indexed, and at `end`", value: `${figure(last / floor)} × floor (${figure(last)} ms)` },
  ];
}

async function working() {
  const scrubber = start(LONG_CAST);
  await scrubber.indexed();
  await sleep(1000);
  const seekTimes = await seeks(scrubber);
  // V8 tidies its heap once, some seconds after the last work.
  await sleep(12_000);
  const before = await scrubber.ask();
  await sleep(PAUSE_SECONDS * 1000);
  const after = await scrubber.ask();
  await scrubber.quit();
  const spent = after.cpuMs - before.cpuMs;
  const detail = `${figure(spent)} ms in ${PAUSE_SECONDS} s, the measuring included`;
  return [seekRow("Seek", seekTimes), atMost("CPU while paused", spent / (PAUSE_SECONDS * 10), 0.1, "%", detail)];
}

async function hourLong(cast) {
  const scrubber = start(cast);
  const first = await scrubber.next();
  const indexed = await scrubber.indexed();
  await sleep(1000);
  const seekTimes = await seeks(scrubber);
  const before = await scrubber.ask();
  scrubber.send("/concatenation\r");
  const searched = await scrubber.next(({ output }) => output.includes("on screen"));
  await scrubber.quit();
  return [
    {
      measure: "An hour: first picture, indexed",
      value: `${figure(first.cpuMs)} ms, ${figure(indexed.cpuMs / 1000)} s of CPU`,
    },
    seekRow("An hour: seek", seekTimes),
    { measure: "An hour: search of every frame", value: `${figure((searched.cpuMs - before.cpuMs) / 1000)} s of CPU` },
    atMost("An hour: peak memory, after all that", searched.peakMb, 500, "MB"),
  ];
}

function grepRow(measureName, cast, runs) {
  const { floor, grep } = measure({ floor: parseFloor(cast), grep: tuicast("grep", "concatenation", cast) }, { runs });
  return { measure: measureName, value: `${figure(grep.cpu / floor.cpu)} × floor, ${figure(grep.peakMb)} MB` };
}

export default async function scrubberSuite({ quick }) {
  const rows = [...(await opening(quick ? 3 : 7)), ...(await working()), grepRow("`grep`", LONG_CAST, quick ? 3 : 7)];
  if (quick) return rows;
  const hour = repeatedCast(36);
  return [...rows, ...(await hourLong(hour)), grepRow("An hour: `grep`", hour, 1)];
}
