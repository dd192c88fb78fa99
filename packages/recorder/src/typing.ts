import { splitIntoCells } from "@tuicast/terminal";
import type { Waiter } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";

/** Seconds: longer than a program waits to tell Escape from the start of a sequence, or takes to act on Enter. */
export const AFTER_KEY = 0.15;
const KEY_SECONDS = 0.025;
/** Longer text is typed faster, so that no step takes more than this. */
const TYPING_SECONDS = 3;
/** Text and Enter that arrive together count as one paste to many programs, which then don't submit. */
const ENTER_PAUSE_SECONDS = 0.2;

/** Types at a pace that reads well in a GIF. A newline is Enter. */
export async function typeText(terminal: LiveTerminal, text: string, waiter: Waiter): Promise<void> {
  const keysAtOnce = Math.ceil((text.length * KEY_SECONDS) / TYPING_SECONDS);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (index > 0) {
      await pressEnter(terminal, waiter);
      await waiter.sleep(AFTER_KEY);
    }
    const keys = splitIntoCells(line).map((cell) => cell.chars);
    for (let at = 0; at < keys.length; at += keysAtOnce) {
      terminal.send(keys.slice(at, at + keysAtOnce).join(""));
      await waiter.sleep(KEY_SECONDS);
    }
  }
}

export async function pressEnter(terminal: LiveTerminal, waiter: Waiter): Promise<void> {
  await waiter.sleep(ENTER_PAUSE_SECONDS);
  terminal.send("\r");
}
