// A tape's commands as a scenario's steps.
import { roundTime } from "@tuicast/base";
import type { Command, Origin, Settings } from "./commands.ts";
import type { WarnAt } from "./place.ts";
import { FOR_STEPS } from "./settings.ts";

/** Part of a scenario, as a file would have it. */
export type Data = Record<string, unknown>;
/** The command that each step or output came from. */
export type Origins = WeakMap<object, Origin>;

export interface TapeSteps {
  steps: Data[];
  /** Each screenshot's command, and the position of its screen. */
  screenshots: { command: Command & { text: string }; at: string }[];
  /** The range that an animation shows. */
  select: string;
  /** How long the steps take if every wait runs to its limit. */
  longest: number;
}

const END = "end-of-tape";
/** VHS does not pause after a chord, but sending one takes it a moment that programs come to rely on. */
const CHORD_SECONDS = 0.05;

export function formatTime(seconds: number): string {
  return seconds > 0 && seconds < 1 ? `${roundTime(seconds * 1000)}ms` : `${roundTime(seconds)}s`;
}

class StepWriter {
  private readonly written: TapeSteps = { steps: [], screenshots: [], select: `..marker:${END}`, longest: 0 };
  private readonly current: Settings;
  /** The steps since `Hide`. */
  private hidden: { steps: Data[]; origin: Origin } | undefined;
  /** Screenshots that were asked for out of sight. As in VHS, they get the next screen that shows. */
  private deferred: Data[] = [];
  private clipboard: string | undefined;

  constructor(
    private readonly start: Settings,
    private readonly origins: Origins,
    private readonly warn: WarnAt,
  ) {
    this.current = { ...start };
  }

  write(commands: readonly Command[]): TapeSteps {
    for (const command of commands) this.add(command);
    const { steps } = this.written;
    this.show();
    // What is hidden at the end must not flash up in the last frame.
    const shown = steps.findLastIndex((step) => !("hide" in step || "marker" in step)) + 1;
    if (shown) steps.splice(shown, 0, { marker: END });
    else if (steps.length) steps.push({ sleep: formatTime(CHORD_SECONDS) }, { marker: END });
    return this.written;
  }

  private push(origin: Origin, step: Data, seconds = 0, steps = this.hidden?.steps ?? this.written.steps): void {
    this.origins.set(step, origin);
    this.written.longest += seconds;
    steps.push(step);
  }

  private show(): void {
    const { hidden } = this;
    this.hidden = undefined;
    if (hidden?.steps.length) this.push(hidden.origin, { hide: hidden.steps, clear: false });
    this.written.steps.push(...this.deferred.splice(0));
  }

  private pushKeys(origin: Origin, step: Data, count: number, pace = this.current.TypingSpeed): void {
    const typing = pace === this.start.TypingSpeed ? undefined : formatTime(pace);
    if (count > 0) this.push(origin, { ...step, typing }, count * pace);
  }

  private add(command: Command): void {
    const { current, written } = this;
    switch (command.name) {
      case "Set":
        if (FOR_STEPS.includes(command.setting)) Object.assign(current, { [command.setting]: command.value });
        break;
      case "Type":
        this.pushKeys(command, { type: command.text }, command.text.length, command.pace);
        break;
      case "Key":
      case "Chord": {
        const { name, chords, count, pace } = command;
        const usual = name === "Key" ? current.TypingSpeed : Math.min(current.TypingSpeed, CHORD_SECONDS);
        this.pushKeys(command, { press: chords, repeat: count > 1 ? count : undefined }, count, pace ?? usual);
        break;
      }
      case "Sleep":
        this.push(command, { sleep: formatTime(command.seconds) }, command.seconds);
        break;
      case "Wait": {
        const { pattern = current.WaitPattern, limit = current.WaitTimeout, isOnLine } = command;
        this.push(command, { wait: { ...pattern }, line: isOnLine || undefined, timeout: formatTime(limit) }, limit);
        break;
      }
      case "Copy":
        this.clipboard = command.text;
        break;
      case "Paste":
        // VHS types the text at once. A real paste would be highlighted by the shell.
        if (this.clipboard !== undefined) this.pushKeys(command, { type: this.clipboard }, this.clipboard.length, 0);
        else this.warn(command, "Paste has no Copy before it, and your own clipboard is not read");
        break;
      case "ScrollUp":
      case "ScrollDown": {
        this.warn(command, `${command.name} only takes its time, since a picture does not scroll back`);
        this.add({ ...command, name: "Sleep", seconds: command.count * (command.pace ?? current.TypingSpeed) });
        break;
      }
      case "Hide":
        this.hidden ??= { steps: [], origin: command };
        break;
      case "Show":
        this.show();
        break;
      case "Screenshot": {
        const marker = `screenshot-${written.screenshots.length + 1}`;
        written.screenshots.push({ command, at: `marker:${marker}` });
        this.push(command, { marker }, 0, this.hidden ? this.deferred : written.steps);
        break;
      }
      default:
    }
  }
}

export function stepsOf(commands: readonly Command[], start: Settings, origins: Origins, warn: WarnAt): TapeSteps {
  return new StepWriter(start, origins, warn).write(commands);
}
