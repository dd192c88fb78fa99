import { safeLine } from "@tuicast/base";
import type { Mark } from "@tuicast/replay";
import { byId, clamp, clock, make, setText } from "./dom.ts";
import type { Player } from "./player.ts";

/** Marks of one kind that would stand on the same thousandth of the timeline are drawn once. */
const SPOTS = 1000;
/** How near to a mark, in pixels, the pointer has to be to name it. */
const REACH = 6;

/** The slider under the screen: turns as bands, and calls and other events as ticks. */
export class Timeline {
  private readonly track = byId("timeline");

  constructor(private readonly player: Player) {
    const { track } = this;
    track.setAttribute("aria-valuemax", String(player.duration));
    this.drawMarks();
    track.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      track.setPointerCapture(event.pointerId);
      player.seek(player.spotAt(this.timeAt(event)));
    });
    track.addEventListener("pointermove", (event) => {
      if (track.hasPointerCapture(event.pointerId)) player.seek(player.spotAt(this.timeAt(event)));
      this.showTip(this.timeAt(event));
    });
    player.onChange(() => {
      track.style.setProperty("--at", this.percent(player.time));
      track.setAttribute("aria-valuenow", player.time.toFixed(1));
      track.setAttribute("aria-valuetext", `${clock(player.time)} of ${clock(player.duration)}`);
    });
  }

  /** Shows where a search found something. */
  showHits(times: number[]): void {
    const spots = new Map(times.map((time) => [this.spot(time), time]));
    byId("hits").replaceChildren(...[...spots.values()].map((time) => this.placed("hit", time)));
  }

  private drawMarks(): void {
    const drawn = new Set<string>();
    let turns = 0;
    for (const { kind, time, span, label } of this.player.marks) {
      if (kind === "turn") turns++;
      if (drawn.has(kind + this.spot(time))) continue;
      drawn.add(kind + this.spot(time));
      const element = this.placed(`mark ${kind}`, span?.start ?? time, span?.end);
      if (kind === "turn") element.append(make("b", "", String(turns)), safeLine(label.replace(/^turn \d+:?/, "")));
      byId(kind === "turn" ? "turns" : "marks").append(element);
    }
    this.track.classList.toggle("has-turns", turns > 0);
  }

  private placed(className: string, start: number, end: number = start): HTMLElement {
    const element = make("div", className);
    element.style.left = this.percent(start);
    element.style.width = this.percent(Math.min(end, this.player.duration) - start);
    return element;
  }

  private showTip(time: number): void {
    const reach = (REACH / this.track.clientWidth) * this.player.duration;
    const isNear = ({ span, time: at }: Mark): boolean =>
      time >= (span?.start ?? at) - reach && time <= (span?.end ?? at) + reach;
    const near = this.player.marks.filter(isNear);
    const mark = near.findLast(({ kind }) => kind !== "turn") ?? near.at(-1);
    const tip = byId("tip");
    setText(tip, mark ? `${clock(time)} · ${safeLine(mark.label, 80)}` : clock(time));
    // Shifting it by the same share of its own width keeps it inside the timeline.
    tip.style.left = this.percent(time);
    tip.style.transform = `translateX(-${this.percent(time)})`;
  }

  private timeAt({ clientX }: PointerEvent): number {
    const { left, width } = this.track.getBoundingClientRect();
    return clamp((clientX - left) / width, 0, 1) * this.player.duration;
  }

  private share(time: number): number {
    return clamp(time / this.player.duration || 0, 0, 1);
  }

  private spot(time: number): number {
    return Math.round(this.share(time) * SPOTS);
  }

  private percent(time: number): string {
    return `${(this.share(time) * 100).toFixed(3)}%`;
  }
}
