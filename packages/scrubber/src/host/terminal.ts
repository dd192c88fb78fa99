import { openSync } from "node:fs";
import { ReadStream, type WriteStream } from "node:tty";
import { inputError, type Size, shellQuote } from "@tuicast/base";
import type { ColorDepth } from "../view/colors.ts";

// The alternate screen, no cursor, no wrapping, and mouse buttons and drags in SGR form.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h";
const LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l";

/** Node takes `CI` and `TMUX` to mean few colours, whatever the terminal itself says. */
function colorDepthOf(output: WriteStream): ColorDepth {
  const { TERM, TERM_PROGRAM, TERM_PROGRAM_VERSION, COLORTERM, NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return 1;
  if (COLORTERM === "truecolor" || COLORTERM === "24bit") return 24;
  if (TERM?.includes("256color") && FORCE_COLOR !== "3") return 8;
  return output.getColorDepth({ TERM, TERM_PROGRAM, TERM_PROGRAM_VERSION, COLORTERM, FORCE_COLOR }) as ColorDepth;
}

/** Windows sets a console's mode only through a handle that can also write. */
const [DEVICE, ACCESS] = process.platform === "win32" ? ["\\\\.\\CONIN$", "r+"] : ["/dev/tty", "r"];

/** Keys come from the terminal even when the recording comes down a pipe. */
function keyboard(): ReadStream | undefined {
  try {
    return process.stdin.isTTY ? process.stdin : new ReadStream(openSync(DEVICE, ACCESS));
  } catch {
    return undefined;
  }
}

/** The user's terminal. It is drawn a row at a time, and is restored however the process ends. */
export class HostTerminal {
  readonly depth: ColorDepth;
  private shown: string[] = [];
  private isEntered = false;
  private marksPastes = false;

  private constructor(
    readonly input: ReadStream,
    readonly output: WriteStream,
  ) {
    this.depth = colorDepthOf(output);
  }

  /** `path` is for the advice to someone who has no terminal. */
  static open(path: string): HostTerminal {
    const input = process.stdout.isTTY && process.env.TERM !== "dumb" ? keyboard() : undefined;
    if (input) return new HostTerminal(input, process.stdout);
    throw inputError(
      "unsupported",
      `scrub needs a terminal. To print one screen, use: tuicast frame ${shellQuote(path)} --at end`,
    );
  }

  get size(): Size {
    return { cols: this.output.columns || 80, rows: this.output.rows || 24 };
  }

  enter(): void {
    this.isEntered = true;
    this.invalidate();
    this.input.setRawMode(true);
    this.output.write(ENTER);
    // The monitor runs before a crash is reported, so that the report is not lost with the alternate screen.
    process.on("exit", this.leave).on("uncaughtExceptionMonitor", this.leave);
  }

  readonly leave = (): void => {
    if (!this.isEntered) return;
    this.markPastes(false);
    this.isEntered = false;
    process.off("exit", this.leave).off("uncaughtExceptionMonitor", this.leave);
    this.output.write(LEAVE);
    this.input.setRawMode(false);
  };

  /** Stops as Ctrl+Z would outside raw mode, and returns after `fg`. Windows has no such signal. */
  suspend(): void {
    if (process.platform === "win32") return;
    this.leave();
    process.kill(0, "SIGTSTP");
    this.enter();
  }

  /** Asks the terminal to put brackets around what is pasted, or to stop. */
  markPastes(wanted: boolean): void {
    if (!this.isEntered || wanted === this.marksPastes) return;
    this.marksPastes = wanted;
    this.output.write(`\x1b[?2004${wanted ? "h" : "l"}`);
  }

  /** Makes the next `show` draw every row. */
  invalidate(): void {
    this.shown = [];
  }

  /** Writes the rows that changed, as one synchronized update. */
  show(rows: string[]): void {
    if (!this.isEntered) return;
    const changes = rows.map((row, y) => (row === this.shown[y] ? "" : `\x1b[${y + 1}H\x1b[0m\x1b[2K${row}`)).join("");
    this.shown = rows;
    if (changes) this.output.write(`\x1b[?2026h${changes}\x1b[?2026l`);
  }
}
