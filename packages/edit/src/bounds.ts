import { formatDuration, inputError, type Progress, safeLine, withPlace } from "@tuicast/base";
import {
  FrameScan,
  movedTime,
  needsOutline,
  outlineOf,
  type Position,
  type Recording,
  resolveAnchor,
} from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import type { RangeEdit } from "./edits.ts";
import { HeldFrames } from "./held-frames.ts";

/**
 * A point among a recording's frames: just after the frame `number`, at `time`. Frames can share a time, so a plain
 * time has the number `Infinity`, which is after them all, or `-Infinity`, which is before.
 */
export interface Bound {
  time: number;
  number: number;
  /** Set for the edge of a cut, to which what happens at `time` belongs. */
  isOpen?: boolean;
}

export interface Span {
  from: Bound;
  to: Bound;
}

export const BEFORE_ALL: Bound = { time: 0, number: Number.NEGATIVE_INFINITY };
export const AFTER_ALL: Bound = atTime(Number.POSITIVE_INFINITY);

export function atTime(time: number): Bound {
  return { time, number: Number.POSITIVE_INFINITY };
}

const order = (a: number, b: number): number => (a < b ? -1 : Number(a > b));
const isFrame = ({ number }: Bound): boolean => Number.isFinite(number);

/** Negative if `a` comes first. */
export function compareBounds(a: Bound, b: Bound): number {
  const [byTime, byNumber] = [order(a.time, b.time), order(a.number, b.number)];
  return isFrame(a) && isFrame(b) ? byNumber || byTime : byTime || byNumber;
}

export function isAfter({ time, number }: Pick<Frame, "time" | "number">, bound: Bound): boolean {
  return isFrame(bound) || time === bound.time ? number > bound.number : time > bound.time;
}

/** Both ends count. */
export function covers({ from, to }: Span, at: Bound): boolean {
  return compareBounds(from, at) <= 0 && compareBounds(at, to) <= 0;
}

export function isPoint({ from, to }: Span): boolean {
  return compareBounds(from, to) === 0;
}

/** A position to resolve, and the flag or line to name if the recording lacks it. */
export interface Request {
  position: Position;
  place: string;
  /** Finds the frame even where a time would do. */
  needsFrame?: boolean;
}

interface Resolved extends Request {
  at: Bound;
  /** Before the frame that appears there. */
  before: Bound;
}

function isLast({ anchor, offset }: Position): boolean {
  return anchor.kind === "last" && !offset;
}

export function requestsOf({ from, to, place }: RangeEdit): Request[] {
  // A range that runs to the last frame needs no pass to find it.
  return (isLast(to) && to !== from ? [from] : [from, to]).map((position) => ({ position, place }));
}

/** Resolves the positions of edits. Those that only the frames can tell, such as `text:`, share one pass. */
export class Bounds {
  private readonly known = new Map<string, Resolved>();
  private held: HeldFrames | undefined;

  constructor(
    private readonly recording: Recording,
    private readonly onProgress?: Progress,
  ) {}

  async resolve(requests: readonly Request[]): Promise<void> {
    const onFrames: Request[] = [];
    for (const request of requests) {
      const { position, needsFrame } = request;
      const known = this.known.get(position.source);
      if (known && (isFrame(known.at) || !needsFrame)) continue;
      const outline = needsOutline(position) ? await outlineOf(this.recording) : undefined;
      const anchor = withPlace(request.place, () => resolveAnchor(position, this.recording, outline));
      if (typeof anchor === "number") this.keepTime(request, movedTime(anchor, position));
      if (typeof anchor !== "number" || needsFrame) onFrames.push(request);
    }
    await this.locate(onFrames);
    // Only a number tells whether a time comes before or after a frame of that same time.
    const all = [...this.known.values()];
    const frameTimes = new Set(all.flatMap(({ at }) => (isFrame(at) ? at.time : [])));
    await this.locate(
      all.flatMap((one) => (!isFrame(one.at) && frameTimes.has(one.at.time) ? { ...one, needsFrame: true } : [])),
    );
  }

  /** All of the frames, if finding the end took a pass over them and they are few enough. */
  get heldFrames(): HeldFrames | undefined {
    return this.held?.isComplete ? this.held : undefined;
  }

  at(position: Position): Bound {
    return (this.known.get(position.source) as Resolved).at;
  }

  before(position: Position): Bound {
    return (this.known.get(position.source) as Resolved).before;
  }

  /** Refuses a range that runs backward. */
  async spanOf({ from, to, place }: RangeEdit): Promise<Span> {
    const span = { from: this.at(from), to: isLast(to) && to !== from ? AFTER_ALL : this.at(to) };
    if (compareBounds(span.from, span.to) <= 0) return span;
    await this.checkTimes(0);
    const looksSame = formatDuration(span.from.time) === formatDuration(span.to.time);
    const name = ({ source }: Position, { time }: Bound): string =>
      `"${safeLine(source, 80)}" (${looksSame ? `${time.toFixed(3)}s` : formatDuration(time)})`;
    const reason = `the range starts at ${name(from, span.from)}, after its end at ${name(to, span.to)}`;
    throw inputError("bad-position", reason, { place: `${place}: ${this.recording.name}` });
  }

  /** Refuses a time past the end. That takes a read of the whole cast, unless the frames have `reached` every time. */
  async checkTimes(reached: number): Promise<void> {
    for (const { position, place } of this.known.values()) {
      const { anchor } = position;
      if (anchor.kind !== "time" || anchor.seconds <= reached) continue;
      if (anchor.seconds <= (await outlineOf(this.recording)).duration) continue;
      await this.locate([{ position, place }]);
    }
  }

  private keepTime(request: Request, time: number): void {
    this.known.set(request.position.source, {
      ...request,
      at: atTime(time),
      before: { ...BEFORE_ALL, time, isOpen: true },
    });
  }

  private async locate(requests: readonly Request[]): Promise<void> {
    const scan = new FrameScan(this.recording);
    const distinct = new Map(requests.map((request) => [request.position.source, request.position]));
    for (const position of distinct.values()) await scan.request(position);
    if (!this.held && requests.some(({ position }) => position.anchor.kind === "end")) {
      this.held = new HeldFrames();
      scan.watch(this.held);
    }
    await scan.run({ onProgress: this.onProgress });
    for (const request of requests) {
      const { source, offset } = request.position;
      const { time, frame } = withPlace(request.place, () => scan.momentAt(distinct.get(source) as Position));
      if (offset && !this.known.has(source)) this.keepTime(request, time);
      if (offset && !request.needsFrame) continue;
      const before = this.known.get(source)?.before ?? { time: frame.time, number: frame.number - 1, isOpen: true };
      this.known.set(source, { ...request, at: { time, number: frame.number }, before });
    }
  }
}
