import type { Size } from "@tuicast/base";
import { captionsOf, type EditPlan, planEdits, playEdits } from "@tuicast/edit";
import { type Recording, withTerminalSize } from "@tuicast/replay";
import { type Frame, imageWarner } from "@tuicast/terminal";
import { playRotated } from "./loop-offset.ts";
import { type AnimationOptions, numberOption } from "./options.ts";
import { Pacer, type TimedFrame } from "./pacing.ts";

/** What was written. */
export interface AnimationResult extends Playback {
  /** The width in pixels. */
  width: number;
  /** The height in pixels. */
  height: number;
  /** How many frames the file has. */
  frames: number;
  /** The size of the file. */
  bytes: number;
}

export interface Playback {
  /** How long it plays, with the rest on its last frame. */
  duration: number;
  /** Seconds of the recording that were cut although a spinner was turning. */
  waitsCut: number;
  /** What `story` and `maxDuration` did, in sentences. */
  report: string[];
}

/** An edit list at a frame rate: all of an animation but the pixels. */
export class Animation {
  /** Every caption that it can show. */
  readonly captions: readonly string[];
  private readonly warnOfImage: (frame: Frame) => void;

  private constructor(
    private readonly plan: EditPlan,
    readonly fpsCap: number,
    private readonly loopOffset: number,
    private readonly options: AnimationOptions,
  ) {
    this.captions = captionsOf(plan);
    this.warnOfImage = imageWarner(options.onWarning);
  }

  static async of(recording: Recording, options: AnimationOptions): Promise<Animation> {
    const fpsCap = numberOption(options, "fpsCap");
    const loopOffset = numberOption(options, "loopOffset") / 100;
    return new Animation(
      await planEdits(withTerminalSize(recording, options), options, "animation"),
      fpsCap,
      loopOffset,
      options,
    );
  }

  get isSlideshow(): boolean {
    return this.plan.parts.isSlideshow;
  }

  get showsKeys(): boolean {
    return this.plan.keys.length > 0;
  }

  /** Hands over each frame in order, at no more than `fps` a second. The first is at time 0. */
  async play(fps: number, draw: (timed: TimedFrame) => Promise<void> | undefined): Promise<Playback> {
    const { plan, options } = this;
    const show = (timed: TimedFrame | undefined): Promise<void> | undefined => {
      if (!timed) return undefined;
      this.warnOfImage(timed.frame);
      options.onFrame?.(timed.frame);
      return draw(timed);
    };
    const pacer = this.isSlideshow ? undefined : new Pacer(fps);
    const see = (timed: TimedFrame): Promise<void> | undefined => show(pacer ? pacer.add(timed) : timed);
    const { duration, waitsCut } = await playRotated(plan, see, this.loopOffset, options.onProgress);
    await show(pacer?.last);
    return { duration, waitsCut, report: plan.report };
  }

  /** Visits every frame that is kept. Costs a replay. */
  async eachFrame(visit: (frame: Frame) => void): Promise<void> {
    await playEdits(this.plan, { see: ({ frame }) => void visit(frame) }, this.options.onProgress);
  }

  /** The most columns and the most rows of any frame that is kept. Costs a replay. */
  async largestScreen(): Promise<Size> {
    const largest = { cols: 0, rows: 0 };
    await this.eachFrame(({ cols, rows }) => {
      largest.cols = Math.max(largest.cols, cols);
      largest.rows = Math.max(largest.rows, rows);
    });
    return largest;
  }
}
