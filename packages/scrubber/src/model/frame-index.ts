import { setImmediate as nextTick } from "node:timers/promises";
import { formatDuration, formatLimit, LIMITS } from "@tuicast/base";
import {
  EventScanner,
  framesOf,
  locateIn,
  type Moment,
  type Outline,
  outlineOf,
  type Position,
  parsePosition,
  type Recording,
  type RunEvent,
} from "@tuicast/replay";
import { type Frame, showsAnything } from "@tuicast/terminal";

/** Long work stops this often to let keys and drawing through. */
export const SLICE_MS = 6;

// What V8 keeps for a frame and for a row, beyond their cells.
const FRAME_BYTES = 250;
const ROW_BYTES = 300;

const END = parsePosition("end");

function addedBytes({ lines }: Frame, before: Frame | undefined): number {
  if (lines === before?.lines) return FRAME_BYTES;
  const fresh = lines.filter((row, y) => row !== before?.lines[y] && !before?.lines.includes(row));
  return fresh.reduce((sum, row) => sum + ROW_BYTES + row.words.byteLength, FRAME_BYTES + 8 * lines.length);
}

/** Every frame of a recording in memory, usable while it fills. Frames share rows, so a seek is a binary search. */
export class FrameIndex {
  /** By number, so it starts with the empty frame 0. */
  readonly frames: Frame[] = [];
  /** The first frame that shows anything. */
  first: Frame | undefined;
  /** Known soon after `first`, and long before the last frame. */
  outline: Outline | undefined;
  isComplete = false;
  /** Says why the index ends before the recording does. */
  shortfall: string | undefined;
  private readonly shown = new Map<RunEvent, Moment>();
  private knownEnd: Moment | undefined;

  constructor(
    readonly recording: Recording,
    private readonly budget: number = LIMITS.frameIndexBytes,
  ) {}

  get latest(): Frame {
    return this.frames.at(-1) as Frame;
  }

  get duration(): number {
    return Math.max(this.outline?.duration ?? 0, this.latest.time);
  }

  /** The time up to which a seek is exact. */
  get reach(): number {
    return this.isComplete ? this.duration : this.latest.time;
  }

  /** Calls `onProgress` between slices of work, from the first picture on. */
  async load(onProgress: () => void = () => {}, signal?: AbortSignal): Promise<void> {
    let bytes = 0;
    let sliceEnd = 0;
    const events = new EventScanner(this.recording.run, (event, moment) => this.shown.set(event, moment));
    for await (const frame of framesOf(this.recording)) {
      bytes += addedBytes(frame, this.latest);
      this.frames.push(frame);
      events.see(frame);
      if (bytes > this.budget) {
        this.shortfall = `Only the first ${formatDuration(frame.time)} fit in ${formatLimit(this.budget)} of memory. For the rest, use tuicast grep and tuicast frame.`;
        this.outline = { ...(await outlineOf(this.recording)), duration: frame.time };
        break;
      }
      if (!this.first && showsAnything(frame)) {
        this.first = frame;
        onProgress();
        // Reading without emulating is quick, and gives the timeline its length and markers.
        this.outline = await outlineOf(this.recording, () => {
          signal?.throwIfAborted();
          onProgress();
        });
      }
      if (performance.now() < sliceEnd) continue;
      if (this.first) onProgress();
      await nextTick(undefined, { signal });
      sliceEnd = performance.now() + SLICE_MS;
    }
    this.outline ??= await outlineOf(this.recording);
    events.finish(this.outline.duration);
    this.isComplete = true;
    onProgress();
  }

  /** The frame on screen at a time. Frames exactly at that time are included. */
  frameAt(time: number): Frame {
    let low = 0;
    for (let high = this.frames.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((this.frames[middle] as Frame).time <= time) low = middle;
      else high = middle - 1;
    }
    return this.frames[low] as Frame;
  }

  momentAt(wanted: number): Moment {
    const time = Math.max(0, Math.min(wanted, this.reach));
    return { time, frame: this.frameAt(time) };
  }

  momentOfFrame(number: number): Moment {
    const frame = this.frames[Math.max(0, number)] ?? this.latest;
    return { time: frame.time, frame };
  }

  /** The `end` position, once the index has it. */
  get end(): Moment | undefined {
    if (this.isComplete) this.knownEnd ??= this.locate(END);
    return this.knownEnd;
  }

  get length(): number {
    return this.frames.length;
  }

  frame(number: number): Frame {
    return this.frames[number] as Frame;
  }

  timeOf(number: number): number {
    return this.frame(number).time;
  }

  momentOf(event: RunEvent): Moment | undefined {
    return this.shown.get(event);
  }

  /** Nothing while the answer may lie in frames that are still to come. */
  locate(position: Position): Moment | undefined {
    return this.outline && locateIn(this, position, this.recording, this.outline);
  }
}
