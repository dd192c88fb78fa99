import { formatDuration, inputError, type Progress, roundTime } from "@tuicast/base";
import type { Settings } from "./edits.ts";
import type { EditPlan } from "./plan.ts";
import { playEdits } from "./playback.ts";
import { pausedSeconds } from "./stops.ts";

/** A shorter pause is the rhythm of typing or streaming, and not a wait. */
const SHORTEST_WAIT = 0.25;
/** Of the whole, the most that a last frame gets if its time was not chosen. */
const LAST_FRAME_SHARE = 0.2;
/** Room for the rounding of a GIF's delays and of a video's frames. */
const MARGIN = 0.05;

/** The rest on the last frame, shortened where it would take much of `maxDuration`. */
export function restWithin(seconds: number, maxDuration = Number.POSITIVE_INFINITY): number {
  return Math.min(seconds, roundTime(maxDuration * LAST_FRAME_SHARE));
}

/** How long a plan plays, apart from its holds, under any idle limit up to its own. */
class Motion {
  private brief = 0;
  private readonly waits: { idle: number; length: number; speed: number }[] = [];

  readonly add = (idle: number, length: number, speed: number): void => {
    const brief = Math.max(0, Math.min(length, SHORTEST_WAIT - idle));
    this.brief += brief / speed;
    const last = this.waits.at(-1);
    if (brief === length) return;
    // A spinner splits one wait into a piece for each of its frames.
    if (brief === 0 && last?.speed === speed && Math.abs(last.idle + last.length - idle) < 1e-6) last.length += length;
    else this.waits.push({ idle: idle + brief, length: length - brief, speed });
  };

  get longestWait(): number {
    return this.waits.reduce((most, { idle, length }) => Math.max(most, idle + length), 0);
  }

  seconds(limit: number): number {
    return this.waits.reduce(
      (sum, { idle, length, speed }) => sum + Math.max(0, Math.min(length, limit - idle)) / speed,
      this.brief,
    );
  }

  /** The longest limit, in hundredths, under which it takes at most `room` seconds; failing that, the shortest. */
  limitFor(room: number): number {
    let [low, high] = [SHORTEST_WAIT * 100, Math.ceil(this.longestWait * 100)];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.seconds(middle / 100) <= room) low = middle;
      else high = middle - 1;
    }
    return low / 100;
  }
}

/** Shortens a plan to `maxDuration`: first its waits, then its output. Holds keep their length. */
export async function fitted(
  plan: EditPlan,
  { maxDuration, lastFrameDuration: chosenRest }: Settings,
  onProgress?: Progress,
): Promise<EditPlan> {
  if (!maxDuration) return plan;
  const { seconds: most, place } = maxDuration;
  const motion = new Motion();
  const { duration } = await playEdits(plan, { see: () => undefined, onPlayed: motion.add }, onProgress);
  const margin = plan.product === "animation" && !plan.parts.isSlideshow ? MARGIN : 0;
  if (duration <= most + 1e-6) return plan;

  const lastFrameDuration =
    chosenRest === undefined ? restWithin(plan.lastFrameDuration, most) : plan.lastFrameDuration;
  const fixed = pausedSeconds(plan.stops) + lastFrameDuration;
  const room = most - margin - fixed;
  if (room <= 0) {
    throw inputError(
      "bad-option",
      `the holds${lastFrameDuration ? " and the last frame" : ""} alone take ${formatDuration(fixed)}, so it cannot fit in ${formatDuration(most)}`,
      { place },
    );
  }
  const limit = motion.limitFor(room);
  const idleTimeLimit = limit < motion.longestWait ? limit : plan.idleTimeLimit;
  const hurry = Math.max(1, Math.ceil((100 * motion.seconds(idleTimeLimit)) / room) / 100);
  const done = [
    lastFrameDuration < plan.lastFrameDuration && `shortened the last frame to ${formatDuration(lastFrameDuration)}`,
    idleTimeLimit < plan.idleTimeLimit && `shortened waits to ${idleTimeLimit}s`,
    hurry > 1 && `hurried the output ${hurry} times`,
  ];
  const sentence = `To fit ${formatDuration(duration)} in ${formatDuration(most)}, ${done.filter(Boolean).join("; ")}`;
  return { ...plan, lastFrameDuration, idleTimeLimit, speed: plan.speed * hurry, report: [...plan.report, sentence] };
}
