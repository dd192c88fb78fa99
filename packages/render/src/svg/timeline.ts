// What shows when. Each place in the picture has a sheet of all that it ever shows, spaced a picture apart, and one CSS
// animation slides the right part into view. A browser so runs a few dozen animations and lays out its text once.
// Swapping elements instead, by SMIL or by an animation each, makes it work on every tick.
import { addTo } from "@tuicast/base";
import { type Part, type Parts, REFERENCE_BYTES } from "./parts.ts";
import { moved, short } from "./xml.ts";

/** A sheet is in columns. They keep coordinates small enough to be exact, and a browser skips those out of view. */
const COLUMN_LENGTH = 32;

/** The position of a group over time. */
export class Motion {
  readonly steps: { time: number; x: number; y: number }[] = [];

  constructor(private readonly timeline: Timeline) {}

  /** Times must not go back. */
  moveTo(time: number, x: number, y: number): void {
    if (this.steps.at(-1)?.time === time) this.steps.pop();
    const last = this.steps.at(-1);
    if (last?.x === x && last.y === y) return;
    this.timeline.noteChange(time);
    this.steps.push({ time, x, y });
  }
}

/** A place that shows one part at a time. */
export class Slot {
  private readonly motion: Motion;
  private readonly places = new Map<Part, number>();

  /** The parts lie `width` and `height` apart, which must be more than can be seen at once. */
  constructor(
    private readonly timeline: Timeline,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.motion = new Motion(timeline);
  }

  holds(part: Part): boolean {
    return this.places.has(part);
  }

  /** Slides the whole sheet out of view. */
  hide(time: number): void {
    this.motion.moveTo(time, this.width, 0);
  }

  show(time: number, part: Part, x = 0, y = 0): void {
    const place = this.places.get(part) ?? this.places.size;
    this.places.set(part, place);
    const [column, row] = [Math.floor(place / COLUMN_LENGTH), place % COLUMN_LENGTH];
    this.motion.moveTo(time, x - column * this.width, y - row * this.height);
  }

  countUses(): void {
    for (const part of this.places.keys()) this.timeline.parts.count(part);
  }

  write(): string {
    const { timeline, width, height } = this;
    const parts = [...this.places.keys()];
    let sheet = "";
    for (let first = 0; first < parts.length; first += COLUMN_LENGTH) {
      const column = parts.slice(first, first + COLUMN_LENGTH);
      const markup = column.map((part, row) => timeline.parts.write(part, 0, row * height)).join("");
      sheet += moved(markup, (first / COLUMN_LENGTH) * width, 0);
    }
    return timeline.write(this.motion, sheet);
  }
}

export class Timeline {
  /** The seconds at which anything moves. */
  readonly changes = new Set<number>();
  private duration = 0;
  private readonly slots: Slot[] = [];
  private readonly rules: string[] = [];

  constructor(readonly parts: Parts) {}

  slot(width: number, height: number): Slot {
    const slot = new Slot(this, width, height);
    this.slots.push(slot);
    return slot;
  }

  noteChange(time: number): void {
    this.parts.spend(REFERENCE_BYTES);
    this.changes.add(time);
  }

  /** Must come before anything is written. */
  end(duration: number): void {
    this.duration = duration;
    for (const slot of this.slots) slot.countUses();
  }

  /** A group that moves. A program that plays no animation shows where it ends. */
  write({ steps }: Motion, markup: string): string {
    const last = steps.at(-1);
    if (!last || !markup) return "";
    if (steps.length === 1) return moved(markup, last.x, last.y);
    // Enough digits to tell milliseconds apart, rounded down so that no frame is late.
    const digits = Math.max(1, Math.ceil(Math.log10(this.duration * 10)));
    const share = (time: number): string =>
      `${short(Math.floor((time / this.duration) * 100 * 10 ** digits) / 10 ** digits, digits)}%`;
    const px = (length: number): string => (length ? `${length}px` : "0");
    const positionAt = new Map(steps.map(({ time, x, y }) => [share(time), `${px(x)},${px(y)}`]));
    positionAt.set("to", `${px(last.x)},${px(last.y)}`);
    const timesAt = new Map<string, string[]>();
    for (const [time, position] of positionAt) addTo(timesAt, position, time);
    const keyframes = Array.from(timesAt, ([position, times]) => `${times.join()}{transform:translate(${position})}`);
    const name = `m${this.rules.length}`;
    this.rules.push(`#${name}{animation-name:${name}}@keyframes ${name}{${keyframes.join("")}}`);
    return `<g id="${name}" class="_m" transform="translate(${last.x} ${last.y})">${markup}</g>`;
  }

  /** The animations of all that has been written. */
  style(loop: boolean): string {
    if (this.rules.length === 0) return "";
    const timing = `${short(this.duration, 3)}s step-end ${loop ? "infinite" : "forwards"}`;
    return [`._m{animation:${timing}}`, ...this.rules].join("\n");
  }
}
