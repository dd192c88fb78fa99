import { clamp, safeLine } from "@tuicast/base";
import { clockText, type Hit, type Player } from "@tuicast/player";
import type { Mark } from "@tuicast/replay";
import { make, mount, type Parts, setText } from "./dom.ts";
import MARKUP from "./markup/timeline.html";

/** The timeline has this many slots, and marks of one kind in the same slot are drawn once. */
const SLOTS = 1000;
/** How near to a mark, in pixels, the pointer has to be to name it. */
const NEAR_PIXELS = 6;
/** A press that moves less than this many pixels is a click, not a drag. */
const DRAG_PIXELS = 3;

/** The slider under the screen: turns as bands, and calls and other events as ticks. */
export class Timeline {
  private readonly part: Parts;
  private readonly markOfTick = new Map<EventTarget | null, Mark>();
  /** Where a tick was pressed, until that becomes a drag. */
  private pressedAt: number | undefined;

  constructor(
    private readonly track: HTMLElement,
    private readonly player: Player,
  ) {
    this.part = mount(track, "timeline", MARKUP, {
      role: "slider",
      tabindex: "0",
      "aria-label": "Time",
      "aria-valuemin": "0",
    });
    const { duration } = player.frames;
    track.setAttribute("aria-valuemax", String(duration));
    this.drawMarks();
    track.addEventListener("pointerdown", (event) => this.press(event));
    track.addEventListener("pointermove", (event) => {
      if (track.hasPointerCapture(event.pointerId)) this.drag(event);
      this.showTip(event);
    });
    track.addEventListener("lostpointercapture", () => {
      player.playhead.isHeld = false;
    });
    player.onChange(() => {
      const { time } = player.moment;
      track.style.setProperty("--at", this.percent(time));
      track.setAttribute("aria-valuenow", time.toFixed(1));
      track.setAttribute("aria-valuetext", `${clockText(time)} of ${clockText(duration)}`);
    });
  }

  /** Shows where a search found something. */
  showHits(hits: readonly Hit[]): void {
    const slots = new Map(hits.map(({ time }) => [this.slot(time), time]));
    this.part("hits").replaceChildren(...[...slots.values()].map((time) => this.placed("hit", time)));
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const mark = this.markOfTick.get(event.target);
    this.track.setPointerCapture(event.pointerId);
    this.player.playhead.isHeld = true;
    this.pressedAt = mark && event.clientX;
    if (mark) this.player.jumpTo(mark);
    else this.drag(event);
  }

  private drag(event: PointerEvent): void {
    if (this.pressedAt !== undefined && Math.abs(event.clientX - this.pressedAt) < DRAG_PIXELS) return;
    this.pressedAt = undefined;
    this.player.seekToShare(this.shareAt(event));
  }

  private drawMarks(): void {
    const drawn = new Set<string>();
    let turns = 0;
    for (const mark of this.player.frames.marks) {
      const { kind, time, span, label } = mark;
      if (kind === "turn") turns++;
      if (drawn.has(kind + this.slot(time))) continue;
      drawn.add(kind + this.slot(time));
      const element = this.placed(`mark ${kind}`, span?.start ?? time, span?.end);
      if (kind === "turn") element.append(make("b", "", String(turns)), safeLine(label.replace(/^turn \d+:?/, "")));
      else this.markOfTick.set(element, mark);
      this.part(kind === "turn" ? "turns" : "marks").append(element);
    }
    this.track.classList.toggle("has-turns", turns > 0);
  }

  private placed(className: string, start: number, end: number = start): HTMLElement {
    const { frames } = this.player;
    const element = make("div", className);
    element.style.left = this.percent(start);
    element.style.width = this.percent(frames.clamp(end) - frames.clamp(start));
    return element;
  }

  private showTip(event: PointerEvent): void {
    const { frames } = this.player;
    const time = this.shareAt(event) * frames.duration;
    const margin = (NEAR_PIXELS / this.track.clientWidth) * frames.duration;
    const isNear = ({ span, time: at }: Mark): boolean =>
      time >= frames.clamp(span?.start ?? at) - margin && time <= (span?.end ?? at) + margin;
    const near = frames.marks.filter(isNear);
    const mark = this.markOfTick.get(event.target) ?? near.findLast(({ kind }) => kind !== "turn") ?? near.at(-1);
    const tip = this.part("tip");
    setText(tip, mark ? `${clockText(time)} · ${safeLine(mark.label, 80)}` : clockText(time));
    // Shifting it by the same share of its own width keeps it inside the timeline.
    tip.style.left = this.percent(time);
    tip.style.transform = `translateX(-${this.percent(time)})`;
  }

  private shareAt({ clientX }: PointerEvent): number {
    const { left, width } = this.track.getBoundingClientRect();
    return clamp((clientX - left) / width, 0, 1);
  }

  private share(time: number): number {
    return clamp(time / this.player.frames.duration || 0, 0, 1);
  }

  private slot(time: number): number {
    return Math.round(this.share(time) * SLOTS);
  }

  private percent(time: number): string {
    return `${(this.share(time) * 100).toFixed(3)}%`;
  }
}
