import { roundTime } from "@tuicast/base";
import { frameNumberAt } from "@tuicast/replay";
import { align } from "@tuicast/replay/compare";
import { type Both, mapBoth, SIDES, type SideNumber } from "./steps.ts";

/** A time in each run, at which the two are to meet. If they can, they also meet at `from`, before it. */
export interface Meeting {
  at: Both<number>;
  from?: Both<number>;
}

interface Point {
  shared: number;
  own: Both<number>;
}

/** The most meetings that come in one order in both runs. Calls that ran side by side can finish in any. */
function inOneOrder(meetings: readonly Meeting[]): Meeting[] {
  const [byA, byB] = mapBoth(SIDES, (side) =>
    [...meetings.entries()].sort(([, x], [, y]) => x.at[side] - y.at[side] || x.at[0] + x.at[1] - y.at[0] - y.at[1]),
  );
  const keys = mapBoth([byA, byB], (sorted) => sorted.map(([index]) => String(index)));
  return align(...keys).flatMap(({ a = -1, b }) => (b === undefined ? [] : (byA[a]?.[1] ?? [])));
}

/** One clock for two runs. From one meeting to the next each plays at its own pace, and the quicker one then waits. */
export class SharedClock {
  private readonly points: Point[] = [{ shared: 0, own: [0, 0] }];
  private readonly timesOfMeetings = new Map<Meeting, number>();

  constructor(meetings: readonly Meeting[], durations: Both<number>) {
    for (const meeting of inOneOrder(meetings)) {
      const { at, from } = meeting;
      if (from) this.add(mapBoth(from, (time, side) => Math.min(time, at[side])));
      this.timesOfMeetings.set(meeting, this.add(at));
    }
    this.add(durations);
  }

  get duration(): number {
    return this.point(this.points.length - 1).shared;
  }

  /** When both runs have got there. */
  timeOf(meeting: Meeting): number {
    return (
      this.timesOfMeetings.get(meeting) ??
      Math.max(...meeting.at.map((time, side) => this.arrival(side as SideNumber, time)))
    );
  }

  /** The time in one run. */
  own(side: SideNumber, shared: number): number {
    const index = this.lastPoint((point) => point.shared, shared);
    const { own, shared: since } = this.point(index);
    return Math.min(roundTime(own[side] + shared - since), this.point(index + 1).own[side]);
  }

  /** Whether a run stands still until the other has caught up. */
  isWaiting(side: SideNumber, shared: number): boolean {
    const index = this.lastPoint((point) => point.shared, shared);
    return shared > this.point(index).shared && this.own(side, shared) === this.point(index + 1).own[side];
  }

  /** When a run first gets to a time of its own. */
  arrival(side: SideNumber, time: number): number {
    const { own, shared } = this.point(this.lastPointBefore(side, time));
    return Math.min(roundTime(shared + time - own[side]), this.duration);
  }

  /** As `arrival`; but if the run then waits, when the other has caught up. */
  together(side: SideNumber, time: number): number {
    const next = this.point(this.lastPointBefore(side, time) + 1);
    return time > 0 && next.own[side] === time ? next.shared : this.arrival(side, time);
  }

  private add(wanted: Both<number>): number {
    const last = this.point(this.points.length - 1);
    const own = mapBoth(wanted, (time, side) => Math.max(roundTime(time), last.own[side]));
    const shared = roundTime(last.shared + Math.max(own[0] - last.own[0], own[1] - last.own[1]));
    this.points.push({ shared, own });
    return shared;
  }

  private point(index: number): Point {
    return this.points[Math.min(index, this.points.length - 1)] as Point;
  }

  private lastPoint(timeOf: (point: Point) => number, time: number): number {
    return frameNumberAt({ length: this.points.length, timeOf: (index) => timeOf(this.point(index)) }, time);
  }

  private lastPointBefore(side: SideNumber, time: number): number {
    // Times are whole microseconds.
    return this.lastPoint(({ own }) => own[side], time - 5e-7);
  }
}
