import { expect, vi } from "vitest";
import { CLI, scratch } from "./cli.ts";
import { inTerminal } from "./terminal.ts";

export const KEY = {
  ...{ up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D", shiftRight: "\x1b[1;2C" },
  ...{ home: "\x1b[H", end: "\x1b[F", pageDown: "\x1b[6~", escape: "\x1b" },
};

/** Columns and rows count from 0. */
export const mouse = {
  press: (col, row) => `\x1b[<0;${col + 1};${row + 1}M`,
  drag: (col, row) => `\x1b[<32;${col + 1};${row + 1}M`,
  release: (col, row) => `\x1b[<0;${col + 1};${row + 1}m`,
  wheelDown: (col, row) => `\x1b[<65;${col + 1};${row + 1}M`,
};

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 20 });

/** The built scrubber in a real pty and a folder of its own, once it has indexed. `CI` is set, as that stops Ink. */
export async function scrubbing(args, { env, ...options } = {}) {
  const cwd = scratch();
  const settings = { cols: 80, rows: 24, cwd, env: { CI: "true", NO_COLOR: "", FORCE_COLOR: "", ...env }, ...options };
  const terminal = inTerminal([process.execPath, CLI, "scrub", ...args], settings);
  await terminal.waitFor(/frame \d+\/\d+ /);
  const lines = () => terminal.emulator.frame.lines;
  return {
    ...terminal,
    cwd,
    rows: () => lines().map(({ text }) => text),
    /** Sends keys, and waits for what they should bring on screen. */
    async press(keys, wanted) {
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
