import { InputError } from "@tuicast/base";
import {
  type FrameWatcher,
  Locator,
  type Moment,
  needsOutline,
  outlineOf,
  parsePosition,
  type Recording,
  TimeLocator,
  watchFrames,
} from "@tuicast/replay";
import { NotReached } from "./finding.ts";

/** The one pass over a recording's frames that all its checks share. */
export class Pass {
  private readonly watchers: FrameWatcher[] = [];
  private readonly locators = new Map<string, Locator>();
  private readonly moments = new Map<string, Moment | NotReached>();

  constructor(private readonly recording: Recording) {}

  watch(watcher: FrameWatcher): void {
    this.watchers.push(watcher);
  }

  /** Asks for the moment of a position, which `momentAt` has after `run`. */
  async visit(at: string): Promise<void> {
    if (this.locators.has(at)) return;
    const position = parsePosition(at);
    const outline = needsOutline(position) ? await outlineOf(this.recording) : undefined;
    this.unlessMissing(at, () => this.locators.set(at, new Locator(position, this.recording, outline)));
  }

  async run(): Promise<void> {
    const duration = await watchFrames(this.recording, [...this.watchers, ...this.locators.values()]);
    const moved = new Map<string, TimeLocator>();
    for (const [at, locator] of this.locators) {
      this.unlessMissing(at, () => {
        const result = locator.result(duration);
        if (result instanceof TimeLocator) moved.set(at, result);
        else this.moments.set(at, result);
      });
    }
    // Only a position that is moved from a frame, such as `text:done-1s`, needs the frames again.
    const movedDuration = await watchFrames(this.recording, [...moved.values()]);
    for (const [at, locator] of moved) this.moments.set(at, locator.moment(movedDuration));
  }

  reached(at: string): boolean {
    return this.moments.has(at) && !(this.moments.get(at) instanceof NotReached);
  }

  momentAt(at: string): Moment {
    const moment = this.moments.get(at) as Moment | NotReached;
    if (moment instanceof NotReached) throw moment;
    return moment;
  }

  private unlessMissing(at: string, locate: () => void): void {
    try {
      locate();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.moments.set(at, new NotReached(error.message.replace(`${this.recording.name}: `, "")));
    }
  }
}
