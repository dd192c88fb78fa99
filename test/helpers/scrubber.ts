import { EventEmitter } from "node:events";
import { PassThrough } from "node:stream";
import { Emulator, frameText } from "@tuicast/terminal";
import { expect, onTestFinished, vi } from "vitest";
import { CLI, scratch } from "./cli.ts";
import { inTerminal } from "./terminal.ts";

export const KEY = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  shiftRight: "\x1b[1;2C",
  home: "\x1b[H",
  end: "\x1b[F",
  pageUp: "\x1b[5~",
  pageDown: "\x1b[6~",
  escape: "\x1b",
};

/** Columns and rows count from 0. */
export const mouse = {
  press: (col, row) => `\x1b[<0;${col + 1};${row + 1}M`,
  drag: (col, row) => `\x1b[<32;${col + 1};${row + 1}M`,
  release: (col, row) => `\x1b[<0;${col + 1};${row + 1}m`,
  wheelDown: (col, row) => `\x1b[<65;${col + 1};${row + 1}M`,
};

/** Queries, a title, a clipboard write, modes and a bidi override. */
export const NOISY =
  "\x1b[c\x1b[?1003h\x1b[?25l\x1b[6n\x1b]0;title\x07\x1b]52;c;aGk=\x07\x1b]11;?\x07\x1bP+q544e\x1b\\\x9b?1004h\u202e";
/** Colours, cursor moves, erasing a row, and the scrubber's own modes. */
const OWN_SEQUENCES = /\x1b\[(?:[\d;:]*m|\d+[HG]|2K|\?(?:1049|25|7|1002|1006|2004|2026)[hl])/g;

export function expectOnlyOwnSequences(received) {
  expect(received.replace(OWN_SEQUENCES, "")).not.toMatch(/[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]/);
}

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 10 });

/** Ways to drive a scrubber and read its screen, once it has indexed. */
async function driving(terminal, ready = /frame \d+\/\d+ /) {
  const lines = () => terminal.emulator.frame.lines;
  await terminal.waitFor(ready);
  return {
    ...terminal,
    rows: () => lines().map(({ text }) => text),
    /** Sends keys, and waits for what they should bring on screen. */
    async press(keys, wanted) {
      expect(terminal.screen(), "it must not be there before the keys").not.toMatch(wanted);
      terminal.send(keys);
      await terminal.waitFor(wanted);
    },
    waitForNo: (text) => eventually(() => expect(terminal.screen()).not.toContain(text)),
    /** Where text first stands on screen, and its row of cells. */
    find(text) {
      const row = lines().findIndex((line) => line.text.includes(text));
      const line = lines()[row];
      return { row, col: line.columnAt(line.text.indexOf(text)), line };
    },
  };
}

/** `tuicast scrub` in a real pty and a folder of its own. `CI` is set, as that stops Ink. */
export async function scrubbingInPty(args, { env, ready, ...options } = {}) {
  const cwd = scratch();
  const settings = {
    cols: 80,
    rows: 24,
    cwd,
    env: { CI: "true", NO_COLOR: "", FORCE_COLOR: "", TMPDIR: scratch(), ...env },
    ...options,
  };
  return { ...(await driving(inTerminal([process.execPath, CLI, "scrub", ...args], settings), ready)), cwd };
}

/** The scrubber in this process, on an emulated terminal. It spares the start of a process, which is most of the cost. */
export async function scrubbing(path, { at = "end", cols = 80, rows = 24, env } = {}) {
  // Loaded here, so that tests in a pty don't pay for Ink.
  const { openRecording, parsePosition } = await import("@tuicast/replay");
  const { HostTerminal, scrub } = await import("@tuicast/scrubber");
  const emulator = new Emulator({ cols, rows });
  let received = "";
  const write = (data) => {
    received += data;
    emulator.write(data, 0);
  };
  const input = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {}, ref() {}, unref() {} });
  const output = Object.assign(new EventEmitter(), { columns: cols, rows, write });
  const colors = { TERM: "xterm-256color", COLORTERM: "truecolor", NO_COLOR: "", FORCE_COLOR: "", ...env };
  for (const [name, value] of Object.entries(colors)) vi.stubEnv(name, value);
  const terminal = new HostTerminal(input, output);
  vi.unstubAllEnvs();
  const stop = new AbortController();
  const exited = scrub(await openRecording(path), {
    input: path,
    at: parsePosition(at),
    terminal,
    signal: stop.signal,
  });
  onTestFinished(async () => {
    stop.abort();
    await exited;
  });
  const screen = () => frameText(emulator.frame);
  return driving({
    emulator,
    exited,
    screen,
    received: () => received,
    send: (keys) => input.write(keys),
    resize(columns, newRows) {
      emulator.resize({ cols: columns, rows: newRows }, 0);
      Object.assign(output, { columns, rows: newRows }).emit("resize");
    },
    waitFor: (wanted) => eventually(() => expect(screen()).toMatch(wanted)),
  });
}
