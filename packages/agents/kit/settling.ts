import type { LiveTerminal } from "@tuicast/recorder";
import { showsEndOf } from "@tuicast/terminal";

// All in seconds.
/** The screen goes on drawing after the agent has finished. */
const QUIET = 0.7;
/** After this much quiet a turn is over, even if its answer was not recognised on screen. */
export const LONG_QUIET = 4;
/** Stop waiting for quiet after this long: a running job's spinner never stops. */
const ANIMATION_LIMIT = 6;

/** Whether the screen of an agent that has been idle since a time has caught up: it is still, and shows the turn's last words. */
export function hasScreenSettled(
  terminal: LiveTerminal,
  idleSince: number,
  lastWords: string,
  showsWork = false,
): boolean {
  const idleFor = terminal.now() - Math.max(idleSince, terminal.lastInputAt);
  const quietFor = Math.min(idleFor, terminal.quietFor);
  if (quietFor < QUIET && idleFor < ANIMATION_LIMIT) return false;
  const hasCaughtUp = !showsWork && showsEndOf(terminal.screen, lastWords);
  return hasCaughtUp || quietFor > LONG_QUIET || idleFor > 2 * ANIMATION_LIMIT;
}
