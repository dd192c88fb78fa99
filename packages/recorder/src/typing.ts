import type { Chord } from "@tuicast/scenario";
import { PLAIN_INPUT, splitIntoCells } from "@tuicast/terminal";
import type { Waiter } from "./agent.ts";
import { encodeChord, encodeText } from "./keys.ts";
import type { LiveTerminal } from "./live-terminal.ts";

// A `pace` is a scenario's `typing`: the seconds from one key to the next.

/** Seconds: longer than a program waits to tell Escape from the start of a sequence, or takes to act on Enter. */
export const AFTER_KEY = 0.15;
const KEY_SECONDS = 0.025;
/** Without a pace, longer text is typed faster, so that no step takes more than this. */
const TYPING_SECONDS = 3;
/** Text and Enter that arrive together count as one paste to many programs, which then don't submit. */
const ENTER_PAUSE_SECONDS = 0.2;

/** Returns a function that waits until some seconds after its last wait was due to end, so that lateness never adds up. */
export function steadyPauses(terminal: LiveTerminal, waiter: Waiter): (seconds: number) => Promise<void> {
  let due = terminal.now();
  return async (seconds) => {
    due += seconds;
    if (seconds > 0) await waiter.sleep(due - terminal.now());
  };
}

/** Only a pace that the scenario sets is made up for after a late key. */
function pausesFor(terminal: LiveTerminal, waiter: Waiter, pace?: number): (seconds: number) => Promise<void> {
  return pace === undefined ? (seconds) => waiter.sleep(seconds) : steadyPauses(terminal, waiter);
}

function sendText(terminal: LiveTerminal, text: string): void {
  terminal.send(encodeText(text, terminal.emulator.inputModes), text);
}

/** Types at `pace`, or else at one that reads well in a GIF. A newline is Enter. */
export async function typeText(terminal: LiveTerminal, text: string, waiter: Waiter, pace?: number): Promise<void> {
  const fastest = pace === 0 ? text.length : 1;
  const keysAtOnce = pace === undefined ? Math.ceil((text.length * KEY_SECONDS) / TYPING_SECONDS) : fastest;
  const pause = pausesFor(terminal, waiter, pace);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (index > 0) {
      await pressEnter(terminal, waiter, pace);
      await pause(pace ?? AFTER_KEY);
    }
    const keys = splitIntoCells(line).map((cell) => cell.chars);
    for (let at = 0; at < keys.length; at += keysAtOnce) {
      sendText(terminal, keys.slice(at, at + keysAtOnce).join(""));
      await pause(pace ?? KEY_SECONDS);
    }
  }
}

/** With a pace, Enter is a key like any other. Without one it comes after a pause. */
export async function pressEnter(terminal: LiveTerminal, waiter: Waiter, pace?: number): Promise<void> {
  if (pace === undefined) await waiter.sleep(ENTER_PAUSE_SECONDS);
  sendText(terminal, "\r");
}

export async function pressChords(
  terminal: LiveTerminal,
  chords: Iterable<Chord>,
  waiter: Waiter,
  pace?: number,
): Promise<void> {
  const pause = pausesFor(terminal, waiter, pace);
  for (const chord of chords) {
    const encoded = (): string => encodeChord(chord, terminal.emulator.inputModes);
    const isEnter = chord.key === "enter" && !chord.ctrl && !chord.alt && !chord.shift;
    if (pace === undefined && (isEnter || encoded() === "\r")) await waiter.sleep(ENTER_PAUSE_SECONDS);
    const keys = encoded();
    const isKitty = terminal.emulator.inputModes.kitty !== 0 && (isEnter || chord.key !== "enter");
    terminal.send(keys, isKitty ? encodeChord(chord, PLAIN_INPUT) : keys);
    // A key that follows Escape too soon would be read as one with Alt.
    await pause(Math.max(pace ?? AFTER_KEY, keys === "\x1b" ? AFTER_KEY : 0));
  }
}
