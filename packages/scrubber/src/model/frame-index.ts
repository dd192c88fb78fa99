import { setImmediate as nextTick } from "node:timers/promises";
import { formatDuration, formatLimit, LIMITS } from "@tuicast/base";
import { type FrameSource, SLICE_MS } from "@tuicast/player";
import {
  addedBytes,
  EventScanner,
  framesOf,
  type Moment,
  type Outline,
  outlineOf,
  type Recording,
  type Run,
  type RunEvent,
} from "@tuicast/replay";
import { type Frame, showsAnything } from "@tuicast/terminal";

/** Every frame of a recording in memory, usable while it fills. Frames share their unchanged rows. */
export class FrameIndex implements FrameSource {
  readonly name: string;
  readonly run: Run;
  readonly notes: FrameSource["notes"];
  readonly overlays: FrameSource["overlays"];
  readonly idleTimeLimit: number | undefined;
  /** Known soon after the first picture, and long before the last frame. */
  outline: Outline | undefined;
  isComplete = false;
  /** Says why the index ends before the recording does. */
  shortfall: string | undefined;
  private readonly frames: Frame[] = [];
  private readonly shown = new Map<RunEvent, Moment>();

  constructor(
    readonly recording: Recording,
    private readonly budget: number = LIMITS.frameIndexBytes,
  ) {
    this.name = recording.name;
    this.run = recording.run;
    this.notes = recording.manifest?.notes;
    this.overlays = recording.manifest?.edited?.overlays;
    this.idleTimeLimit = recording.cast.header.idleTimeLimit;
  }

  /** Calls `onProgress` between slices of work, from the first picture on. */
  async load(onProgress: () => void = () => {}, signal?: AbortSignal): Promise<void> {
    let bytes = 0;
    let sliceEnd = 0;
    let hasPicture = false;
    const events = new EventScanner(this.run, (event, moment) => this.shown.set(event, moment));
    for await (const frame of framesOf(this.recording)) {
      bytes += addedBytes(frame, this.frames.at(-1));
      this.frames.push(frame);
      events.see(frame);
      if (bytes > this.budget) {
        this.shortfall = `Only the first ${formatDuration(frame.time)} fit in ${formatLimit(this.budget)} of memory. For the rest, use tuicast grep and tuicast frame.`;
        this.outline = { ...(await outlineOf(this.recording)), duration: frame.time };
        break;
      }
      if (!hasPicture && showsAnything(frame)) {
        hasPicture = true;
        onProgress();
        // Reading without emulating is quick, and gives the timeline its length and markers.
        this.outline = await outlineOf(this.recording, () => {
          signal?.throwIfAborted();
          onProgress();
        });
      }
      if (performance.now() < sliceEnd) continue;
      if (hasPicture) onProgress();
      await nextTick(undefined, { signal });
      sliceEnd = performance.now() + SLICE_MS;
    }
    this.outline ??= await outlineOf(this.recording);
    events.finish(this.outline.duration);
    this.isComplete = true;
    onProgress();
  }

  /** How much of the recording is indexed, from 0 to 1. */
  get progress(): number {
    const duration = this.outline?.duration;
    return this.isComplete ? 1 : duration ? Math.min(1, this.timeOf(this.length - 1) / duration) : 0;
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
}
