import type { Size } from "@tuicast/base";
import { type Excerpt, excerptOf, parseSelection, type Recording } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { type AnimationOptions, DEFAULTS, numberOption } from "./options.ts";
import { Pacer, type TimedFrame } from "./pacing.ts";
import { WaitDetector } from "./waits.ts";

/** What was written. */
export interface AnimationResult {
  width: number;
  height: number;
  frames: number;
  /** In seconds, with the last frame's time. */
  duration: number;
  bytes: number;
  /** Seconds of the recording that were cut although a spinner was turning. */
  waitsCut: number;
}

export interface Playback {
  /** In seconds, with the last frame's time. */
  duration: number;
  waitsCut: number;
}

/** A selection with its timing: all of an animation but the pixels. */
export class Animation {
  readonly fpsCap: number;
  private constructor(
    private readonly recording: Recording,
    private readonly excerpt: Excerpt,
    private readonly options: AnimationOptions,
  ) {
    this.fpsCap = numberOption(options, "fpsCap");
  }

  static async of(recording: Recording, options: AnimationOptions): Promise<Animation> {
    for (const name of Object.keys(DEFAULTS)) numberOption(options, name as keyof typeof DEFAULTS);
    const { select = "..", onProgress } = options;
    const selection = typeof select === "string" ? parseSelection(select) : select;
    return new Animation(recording, await excerptOf(recording, selection, onProgress), options);
  }

  get isSlideshow(): boolean {
    return this.excerpt.isSlideshow;
  }

  /** Hands over each frame in order, at no more than `fps` a second. The first is at time 0. */
  async play(fps: number, draw: (timed: TimedFrame) => Promise<void> | undefined): Promise<Playback> {
    const { recording, excerpt, options } = this;
    const show: typeof draw = (timed) => {
      options.onFrame?.(timed.frame);
      return draw(timed);
    };
    const hold = numberOption(options, "lastFrameDuration");
    if (excerpt.isSlideshow) {
      let slides = 0;
      await excerpt.play((frame) => show({ frame, time: hold * slides++ }));
      return { duration: hold * slides, waitsCut: 0 };
    }
    const pacer = new Pacer({
      fps,
      speed: numberOption(options, "speed"),
      idleTimeLimit: options.idleTimeLimit ?? recording.cast.header.idleTimeLimit ?? DEFAULTS.idleTimeLimit,
      waits: options.keepWaits ? undefined : new WaitDetector(recording),
    });
    await excerpt.play((frame, time) => {
      const timed = pacer.add(frame, time);
      return timed && show(timed);
    }, options.onProgress);
    await show(pacer.last);
    return { duration: pacer.last.time + hold, waitsCut: pacer.waitsCut };
  }

  /** The most columns and the most rows of any selected frame. Costs a replay. */
  async largestScreen(): Promise<Size> {
    const largest = { cols: 0, rows: 0 };
    await this.excerpt.play(({ cols, rows }: Frame) => {
      largest.cols = Math.max(largest.cols, cols);
      largest.rows = Math.max(largest.rows, rows);
      return undefined;
    }, this.options.onProgress);
    return largest;
  }
}
