import { hasCode, type InputError } from "@tuicast/base";
import { type Moment, type Position, parsePosition, type RunEvent, resolveAnchor } from "@tuicast/replay";
import type { Clock } from "./clock.ts";
import { type FrameSource, Frames } from "./frames.ts";
import { type JumpTarget, subjectOf } from "./jump-targets.ts";
import { type Direction, Playhead, type PlayOptions, SPEEDS } from "./playhead.ts";

/** A message for the user, such as why a key did nothing. It may hold typed text, so it is not yet safe to print. */
export interface Notice {
  tone: "plain" | "good" | "bad";
  text: string;
}

export interface PlayerOptions extends PlayOptions {
  clock: Clock;
  onNotice(notice: Notice): void;
}

/** A move that may have to wait for frames to load, or for a search to finish. */
interface Move extends Pick<JumpTarget, "entry" | "mark"> {
  /** Where it goes, for a status line. */
  label: string;
  /** Whether the playhead keeps to the last loaded frame meanwhile. */
  followsLoading?: boolean;
  /** How many matches it goes on or back, so that keys pressed during a search all count. */
  matches?: number;
  /** Makes the move and returns true, or returns false if it is too early. */
  attempt(): boolean;
}

/** Moves the playhead: it plays, seeks, steps and jumps. A move to frames that are still loading waits for them. */
export class Seeker {
  readonly frames: Frames;
  readonly playhead: Playhead;
  protected waiting: Move | undefined;
  private lastJump: JumpTarget | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(
    readonly source: FrameSource,
    protected readonly options: PlayerOptions,
  ) {
    const { clock, speed, idleTimeLimit = source.idleTimeLimit } = options;
    this.frames = new Frames(source);
    this.playhead = new Playhead(this.frames, clock, () => this.changed(), { speed, idleTimeLimit });
  }

  get moment(): Moment {
    return this.playhead.moment;
  }

  /** The playhead as a position for `--at`. */
  get position(): string {
    return this.frames.positionOf(this.moment);
  }

  /** Where a move that is waiting will go. */
  get awaited(): string | undefined {
    return this.waiting?.label;
  }

  /** The last jump, until the playhead moves on. */
  get target(): JumpTarget | undefined {
    return this.lastJump?.moment === this.moment ? this.lastJump : undefined;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Call it when the source has more frames. */
  catchUp(): void {
    if (this.waiting) this.move(this.waiting);
    else this.changed();
  }

  togglePlay(): void {
    this.playhead.isHeld = false;
    this.waiting = undefined;
    if (this.playhead.isPlaying) this.playhead.pause();
    else this.playhead.play();
    this.changed();
  }

  /** Stays at this moment, whatever was awaited. */
  pause(): void {
    this.waiting = undefined;
    this.playhead.pause();
    this.changed();
  }

  setSpeed(speed: number): void {
    this.playhead.speed = speed;
    this.changed();
  }

  changeSpeed(direction: Direction): void {
    const { speed } = this.playhead;
    const next = direction > 0 ? SPEEDS.find((other) => other > speed) : SPEEDS.findLast((other) => other < speed);
    this.setSpeed(next ?? speed);
  }

  toggleIdleSkipping(): void {
    this.playhead.skipsIdle = !this.playhead.skipsIdle;
    this.changed();
  }

  // Seeks go on playing. Steps and jumps pause.

  seekBy(seconds: number): void {
    const time = this.moment.time + seconds;
    const attempt = (): boolean => {
      if (this.frames.has(time)) this.playhead.moveTowards(time);
      return this.frames.has(time);
    };
    this.move({ label: `${seconds > 0 ? "+" : ""}${Math.round(seconds)}s`, attempt });
  }

  /** `share` is of the whole length, from 0 to 1. */
  seekToShare(share: number): void {
    const position = parsePosition(`${Number((share * 100).toFixed(4))}%`);
    const attempt = (): boolean => {
      const moment = this.frames.locate(position);
      if (moment) this.playhead.moment = moment;
      return moment !== undefined;
    };
    this.move({ label: position.source, followsLoading: true, attempt });
  }

  step(frames: number): void {
    const moment = this.frames.byNumber(this.moment.frame.number + frames);
    this.move({ label: "", attempt: () => this.arrive(moment) });
  }

  /** A position that is malformed, or turns out not to exist, goes to `onError`; by default that gives a notice. */
  goTo(at: Position | string, onError: (error: InputError) => void = (error) => this.report(error)): void {
    const attempt = (): boolean => {
      try {
        const position = typeof at === "string" ? parsePosition(at) : at;
        const moment = this.frames.locate(position);
        const anchor = moment && !position.offset && resolveAnchor(position, this.source, this.source.outline);
        return this.arrive(moment, typeof anchor === "object" ? subjectOf(anchor) : {});
      } catch (error) {
        if (!hasCode(error, "bad-position", "no-such-position")) throw error;
        onError(error);
        return true;
      }
    };
    this.move({ label: typeof at === "string" ? at : at.source, followsLoading: true, attempt });
  }

  /** Goes to where an entry or a mark is first shown, and makes it the current one. */
  jumpTo(event: RunEvent): void {
    // Opening the entry of a match must not lose the place among the matches.
    if (event === this.target?.entry && !this.waiting && !this.playhead.isPlaying) return;
    const subject = subjectOf(event);
    const label = subject.mark?.label ?? subject.entry?.call?.name ?? event.kind;
    this.move({ ...subject, label, attempt: () => this.arrive(this.frames.byEvent(event), subject) });
  }

  /** Pauses at a moment that is known already. */
  show({ moment, ...subject }: JumpTarget): void {
    this.move({ label: "", attempt: () => this.arrive(moment, subject) });
  }

  /** Any move replaces the one that was waiting. */
  protected move(move: Move): void {
    this.waiting = undefined;
    if (!move.attempt()) {
      this.playhead.pause();
      if (move.followsLoading) this.playhead.moment = this.frames.byNumber(this.frames.last);
      this.waiting = move;
    }
    this.changed();
  }

  /** Pauses at a moment, if it is known yet. */
  protected arrive(moment: Moment | undefined, subject: Omit<JumpTarget, "moment"> = {}): boolean {
    if (!moment) return false;
    this.playhead.pause();
    this.playhead.moment = moment;
    this.lastJump = { ...subject, entry: subject.entry ?? this.frames.listing.entryOf.get(subject.mark), moment };
    return true;
  }

  /** A player shows one recording, so the message need not name it. */
  protected report(error: InputError): void {
    this.say(error.code === "no-such-position" ? error.reason : error.message, "bad");
  }

  protected say(text: string, tone: Notice["tone"] = "plain"): void {
    this.options.onNotice({ tone, text });
  }

  protected changed(): void {
    for (const listener of this.listeners) listener();
  }
}
