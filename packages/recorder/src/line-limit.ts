import { spawnSync } from "node:child_process";
import type { Warn } from "@tuicast/base";

/** The bytes of one line that a terminal in line mode keeps, besides its end. It drops the rest. */
export const LINE_LIMIT = process.platform === "linux" ? 4095 : 1023;

/** Line feed and Enter; Ctrl+D, which hands a line over unfinished; Ctrl+C and Ctrl+U, which discard it. */
const LINE_ENDS = new Set([0x0a, 0x0d, 0x04, 0x03, 0x15]);

function isInLineMode(terminalFd: number): boolean {
  const { stdout } = spawnSync("/bin/sh", ["-c", "command -p stty -a"], { stdio: [terminalFd, "pipe", "ignore"] });
  return /\sicanon\b/.test(String(stdout));
}

/** Follows a program's input, and warns once if the terminal cuts a line of it short. */
export class LineLimit {
  private length = 0;
  private hasWarned = false;

  constructor(private readonly warn: Warn) {}

  follow(input: Buffer, terminalFd: number): void {
    if (this.hasWarned) return;
    let isPast = false;
    for (const byte of input) {
      this.length = LINE_ENDS.has(byte) ? 0 : this.length + 1;
      if (this.length <= LINE_LIMIT) continue;
      isPast = true;
      this.length = 0;
    }
    this.hasWarned = isPast && isInLineMode(terminalFd);
    if (!this.hasWarned) return;
    this.warn(
      `a line of input was cut to ${LINE_LIMIT} bytes, which is all that a terminal keeps for a program that reads whole lines. Send shorter lines, or pass the text in a file`,
    );
  }
}
