import { spawnSync } from "node:child_process";
import type { CastTheme } from "@tuicast/asciicast";
import { LIMITS, type Size } from "@tuicast/base";
import type { Chord } from "@tuicast/scenario";
import { askForTheme } from "./host-theme.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import { MarkerKey } from "./marker-key.ts";

const ESC = 0x1b;
const ALTERNATE_SCREEN = /\x1b\[\?(?:[\d;]*;)?(?:1049|1047|47)(?:;[\d;]*)?([hl])/g;
const OVERLAP = 24;

/** Undoes what a program that crashed could not. */
const RESET = [
  "\x1b[?2026l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2004l\x1b[?2031l", // reports
  "\x1b[?1l\x1b>\x1b[>4;0m", // key encodings
  "\x1b7\x1b[r\x1b8\x1b[?7h\x1b[4l\x1b(B\x1b[0m\x1b[0 q\x1b]112\x07\x1b[?25h", // drawing and the cursor
].join("");
const KITTY_KEYS = /\x1b\[[>=]\d[\d;]*u/;
const LEAVE_KITTY_KEYS = "\x1b[<99u";

export function hasHostTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** The size of the user's terminal. A pty that nobody has sized reports 0x0, which no cast may hold. */
export function hostSize(): Size {
  const { columns, rows } = process.stdout;
  return { cols: Math.min(columns || 80, LIMITS.cols), rows: Math.min(rows || 24, LIMITS.rows) };
}

/** The user's own terminal, handed to the recorded program. */
export class HostTerminal {
  theme: CastTheme | undefined;
  private typedEarly: Buffer = Buffer.alloc(0);
  private tail = "";
  private hasEscapes = false;
  private usesKittyKeys = false;
  private onAlternateScreen = false;
  private disconnect: (() => void) | undefined;

  static async take(): Promise<HostTerminal> {
    const host = new HostTerminal();
    process.stdin.on("error", () => {}).setRawMode(true);
    // Node's raw mode still turns a line feed into CR LF, which would shift a full-screen program's drawing.
    spawnSync("stty", ["-opost"], { stdio: ["inherit", "ignore", "ignore"] });
    process.on("exit", host.release);
    ({ theme: host.theme, typed: host.typedEarly } = await askForTheme(process.stdin, process.stdout));
    return host;
  }

  /** Writes to a terminal block, so a slow one slows the program down as it would without us. */
  readonly show = (bytes: Buffer): void => {
    process.stdout.write(bytes);
    if (!this.tail && !bytes.includes(ESC)) return;
    const text = this.tail + bytes.toString("latin1");
    this.hasEscapes = true;
    this.usesKittyKeys ||= KITTY_KEYS.test(text);
    for (const [, final] of text.matchAll(ALTERNATE_SCREEN)) this.onAlternateScreen = final === "h";
    this.tail = text.includes("\x1b", text.length - OVERLAP) ? text.slice(-OVERLAP) : "";
  };

  connect(terminal: LiveTerminal, markerChord: Chord | undefined, followResizes: boolean): void {
    const markerKey = markerChord && new MarkerKey(markerChord);
    const onKeys = (keys: Buffer): void => {
      const rest = markerKey?.filter(keys, () => terminal.mark("")) ?? keys;
      if (rest.length) terminal.send(rest);
    };
    const onResize = (): void => terminal.resize(hostSize());
    onKeys(this.typedEarly);
    process.stdin.on("data", onKeys).resume();
    if (followResizes) process.stdout.on("resize", onResize);
    this.disconnect = () => {
      process.stdin.off("data", onKeys);
      process.stdout.off("resize", onResize);
    };
  }

  readonly release = (): void => {
    process.off("exit", this.release);
    this.disconnect?.();
    // Each screen has a stack of kitty key modes of its own.
    const leaveKeys = this.usesKittyKeys ? LEAVE_KITTY_KEYS : "";
    if (this.onAlternateScreen) process.stdout.write(`${leaveKeys}\x1b[?1049l`);
    if (this.hasEscapes) process.stdout.write(leaveKeys + RESET);
    process.stdin.pause().setRawMode(false);
  };
}

/** With no terminal, piped input goes to the program, and its end is Ctrl+D. Returns a function that stops this. */
export function forwardPipedInput(terminal: LiveTerminal): () => void {
  let last: number | undefined;
  const onData = (bytes: Buffer): void => {
    last = bytes.at(-1);
    terminal.send(bytes);
  };
  const onEnd = (): void => {
    if (last !== undefined) terminal.send(last === 0x0a ? "\x04" : "\x04\x04");
  };
  if (process.stdin.isTTY) return () => {};
  process.stdin.on("data", onData).on("end", onEnd);
  return () => process.stdin.off("data", onData).off("end", onEnd).pause();
}
