import { InputError } from "@tuicast/base";
import {
  type FrameWatcher,
  Locator,
  type Moment,
  needsOutline,
  outlineOf,
  type Position,
  parsePosition,
  type Recording,
  TimeLocator,
  watchFrames,
} from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { NotReached } from "./finding.ts";

/** Follows a position that is moved forward from a frame, such as `tool:3+1s`, without starting over. */
class Follower implements FrameWatcher {
  private onward: TimeLocator | undefined;

  constructor(
    private readonly locator: Locator,
    private readonly position: Position,
  ) {}

  see(frame: Frame): boolean {
    if (this.onward) return this.onward.see(frame);
    if (!this.locator.see(frame)) return false;
    const result = this.position.offset > 0 && this.locator.result();
    if (!(result instanceof TimeLocator)) return true;
    this.onward = result;
    return result.see(frame);
  }

  result(duration?: number): Moment | TimeLocator {
    return this.onward?.moment(duration) ?? this.locator.result(duration);
  }
}

/** The one pass over a recording's frames that all its checks share. */
export class Pass {
  private readonly watchers: FrameWatcher[] = [];
  private readonly followers = new Map<string, Follower>();
  private readonly moments = new Map<string, Moment | NotReached>();

  constructor(private readonly recording: Recording) {}

  watch(watcher: FrameWatcher): void {
    this.watchers.push(watcher);
  }

  /** Asks for the moment of a position, which `momentAt` has after `run`. */
  async visit(at: string): Promise<void> {
    if (this.followers.has(at)) return;
    const position = parsePosition(at);
    const outline = needsOutline(position) ? await outlineOf(this.recording) : undefined;
    this.unlessMissing(at, () => {
      this.followers.set(at, new Follower(new Locator(position, this.recording, outline), position));
    });
  }

  async run(): Promise<void> {
    const duration = await watchFrames(this.recording, [...this.watchers, ...this.followers.values()]);
    const moved = new Map<string, TimeLocator>();
    for (const [at, follower] of this.followers) {
      this.unlessMissing(at, () => {
        const result = follower.result(duration);
        if (result instanceof TimeLocator) moved.set(at, result);
        else this.moments.set(at, result);
      });
    }
    // Only a position that lies before the frame that gives it away, such as `text:done-1s`, needs the frames again.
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
