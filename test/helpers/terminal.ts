import { Emulator, frameText } from "@tuicast/terminal";
import { spawn } from "node-pty";
import { onTestFinished, vi } from "vitest";

/** Runs a program in a real pty, and stands in for the user's terminal. */
export function inTerminal([file, ...args], { cols = 120, rows = 36, env, cwd } = {}) {
  const pty = spawn(file, args, {
    cols,
    rows,
    cwd,
    name: "xterm-256color",
    env: { ...process.env, COLORTERM: "truecolor", ...env },
  });
  let running = true;
  let received = "";
  const emulator = new Emulator({ cols, rows }, { onReply: (data) => running && pty.write(data) });
  const now = () => performance.now() / 1000;
  pty.onData((data) => {
    received += data;
    emulator.write(data, now());
  });
  const exited = new Promise((resolve) =>
    pty.onExit(({ exitCode, signal }) => {
      running = false;
      resolve({ status: exitCode, signal });
    }),
  );
  onTestFinished(async () => {
    if (running) pty.kill("SIGTERM");
    await exited;
  });
  const screen = () => frameText(emulator.frame);
  return {
    pid: pty.pid,
    exited,
    emulator,
    screen,
    /** Every byte that reached the terminal. */
    received: () => received,
    send: (keys) => pty.write(keys),
    /** As closing the window does. */
    close: () => pty.destroy(),
    resize(newCols, newRows) {
      emulator.resize({ cols: newCols, rows: newRows }, now());
      pty.resize(newCols, newRows);
    },
    waitFor: (wanted) =>
      vi.waitFor(
        () => {
          const found = typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen());
          if (!found) throw new Error(`${wanted} is not on screen:\n${screen()}`);
        },
        { timeout: 90_000, interval: 20 },
      ),
  };
}
