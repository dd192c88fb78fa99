import { describeMatch, formatDuration, screenPattern, type TextMatch } from "@tuicast/base";
import { agentSettings, type LoadedScenario, type MouseTarget, type Permission, placeIn } from "@tuicast/scenario";
import { type Frame, findOnScreen, isOnScreen } from "@tuicast/terminal";
import { type AgentSession, CutShort, type Waiter } from "./agent.ts";
import { DialogResponder } from "./dialog-responder.ts";
import { Hider } from "./hider.ts";
import { encodePaste } from "./keys.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Cell } from "./mouse.ts";
import { cellIn, isText, Pointer } from "./pointer.ts";
import { describeExit, type Exit } from "./pty.ts";
import type { ScriptProgress } from "./scripted-user.ts";
import { type Action, actionsOf, isWait, needsNoProgram, sendsKeys, submits } from "./step-list.ts";
import { ProgramExited, type Supervisor } from "./supervisor.ts";
import type { TurnTracker } from "./turn-tracker.ts";
import { AFTER_KEY, pressChords, typeText } from "./typing.ts";

export interface StepOptions {
  scenario: LoadedScenario;
  turnTimeout: number;
  permission: Permission;
  /** Whether the program itself says when a turn has ended. */
  knowsTurns: boolean;
  script?: ScriptProgress;
  /** What went wrong outside the agent, such as the script running out. */
  fault?(): string | undefined;
  warn(message: string): void;
  /** Runs when the steps are done, before the program is told to quit. */
  finish?(session: AgentSession, terminal: LiveTerminal, waiter: Waiter): Promise<void>;
}

// All in seconds.
const START_LIMIT = 120;
const BRIEF_SETTLE_LIMIT = 3;
/** An agent says when its screen has caught up, so it can be given longer. */
const SETTLE_LIMIT = 20;

function* repeated<T>(items: readonly T[], times = 1): Generator<T> {
  for (let time = 0; time < times; time++) yield* items;
}

function shows(frame: Frame, pattern: ReturnType<typeof screenPattern>, isOnCursorRow = false): boolean {
  const { row } = frame.cursor;
  return isOnScreen(isOnCursorRow ? { ...frame, lines: frame.lines.slice(row, row + 1) } : frame, pattern);
}

/** Plays a scenario's steps. */
export class StepRunner {
  private readonly steps: Action[];
  private readonly paths: PropertyKey[][];
  private readonly hider: Hider;
  private readonly pointer: Pointer;
  private index = 0;
  private stepStart = 0;
  /** Whether the current step has begun to send its keys. */
  private hasSent = false;
  /** Whether steps have sent keys whose effect nobody has waited for. */
  private hasKeysInFlight = false;
  private turnTimeout: number;
  private readonly responder: DialogResponder;
  private idleSince: number | undefined;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly session: AgentSession,
    private readonly tracker: TurnTracker,
    private readonly supervisor: Supervisor,
    private readonly options: StepOptions,
  ) {
    const placed = actionsOf(options.scenario.steps ?? []);
    this.steps = placed.map(({ action }) => action);
    this.paths = placed.map(({ path }) => path);
    this.hider = new Hider(terminal, session, tracker, supervisor);
    this.pointer = new Pointer(terminal, supervisor);
    this.turnTimeout = options.turnTimeout;
    this.responder = new DialogResponder(terminal, session, tracker, options, supervisor.deadline);
    supervisor.explain = () => this.responder.stuckOn();
  }

  async play(): Promise<void> {
    try {
      // Hidden steps at the start take the program's start-up with them.
      if (this.steps[0] && "startHiding" in this.steps[0]) {
        await this.perform(this.steps[0]);
        this.index++;
      }
      if (this.options.knowsTurns || this.options.scenario.shell) await this.awaitReady();
      for (; this.index < this.steps.length; this.index++) await this.perform(this.steps[this.index] as Action);
      // A demo that ends with a pause has said how long it is.
      if (!(this.options.scenario.shell && "sleep" in (this.steps.at(-1) ?? {}))) await this.awaitEffects();
      if (this.options.knowsTurns) await this.awaitTurnEnd(false);
      await this.options.finish?.(this.session, this.terminal, this.supervisor);
    } catch (error) {
      if (!(error instanceof ProgramExited)) throw error;
      this.explainExit();
      if (this.options.scenario.shell) this.markTheRest();
    }
  }

  private get place(): string {
    return placeIn(this.options.scenario, this.paths[this.index] ?? ["steps"]);
  }

  /** Gives the step's line to what a part that knows no steps has against it. */
  private async placed<T>(work: Promise<T> | undefined): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      const isOwn = error instanceof CutShort && error.ending !== "killed";
      throw isOwn ? new CutShort(error.ending, `${this.place}: ${error.message}`) : error;
    }
  }

  private async perform(step: Action): Promise<void> {
    const { terminal, supervisor, options } = this;
    this.hasSent = false;
    this.stepStart = terminal.now();
    if ("startHiding" in step) return this.hider.start(this.index === 0, this.hasKeysInFlight);
    if ("stopHiding" in step) return this.hider.stop(step.clear, this.steps[this.index - 1], this.onlyHiddenFollow());
    if ("marker" in step) {
      if (terminal.cast.isHidden) options.warn(`${this.place}: a marker among hidden steps is left out`);
      return terminal.mark(step.marker);
    }
    if ("sleep" in step) return this.pause(step.sleep);
    const timeout = ("timeout" in step ? step.timeout : undefined) ?? options.turnTimeout;
    if (isWait(step)) {
      await this.awaitText(step.wait, timeout, step.line);
      if (!options.knowsTurns && "prompt" in (this.steps[this.index - 1] ?? {})) this.tracker.endTurn();
      return;
    }
    await this.awaitReady();
    if (submits(step)) {
      if (this.hasKeysInFlight && options.knowsTurns) await this.awaitEffects();
      await this.awaitTurnEnd(false);
      options.script?.endTurn();
    }
    if ("run" in step) await this.awaitPrompt(timeout);
    const target = "click" in step ? step.click : "scroll" in step ? step.at : undefined;
    const cell = target === undefined ? undefined : await this.cellOf(target, timeout);
    this.hasKeysInFlight = sendsKeys(step) || ("resize" in step && this.hasKeysInFlight);
    if (terminal.exit) throw new ProgramExited();
    this.hasSent = true;
    const ownPace = "typing" in step ? step.typing : undefined;
    const pace = ownPace ?? options.scenario.typing;
    if ("type" in step) return typeText(terminal, step.type, supervisor, pace);
    if ("press" in step) return pressChords(terminal, repeated(step.press, step.repeat), supervisor, pace);
    if ("paste" in step) {
      terminal.send(encodePaste(step.paste, terminal.emulator.inputModes));
      return this.pause(AFTER_KEY);
    }
    if ("resize" in step) {
      terminal.resize(step.resize);
      return this.pause(AFTER_KEY);
    }
    if ("click" in step) return this.placed(this.pointer.click(step.button ?? "left", cell as Cell));
    if ("scroll" in step) {
      if (await this.placed(this.pointer.scroll(step.scroll, step.repeat ?? 1, cell, pace))) return;
      return options.warn(`${this.place}: nothing was scrolled, since the program takes no notice of the wheel`);
    }
    if ("run" in step) {
      // Nobody sees a hidden command being typed.
      const typing = terminal.cast.isHidden ? (ownPace ?? 0) : pace;
      await this.placed(this.session.run?.(step.run, supervisor, { pace: typing, timeout }));
      return this.tracker.update(this.session.state());
    }
    this.turnTimeout = timeout;
    if ("prompt" in step) await this.session.prompt(step.prompt, supervisor, pace);
    else await this.session.command(step.command, supervisor, pace);
    this.tracker.update(this.session.state());
    const endsOnWait = !options.knowsTurns && isWait(this.steps[this.index + 1]);
    if (endsOnWait || ("prompt" in step && step.wait === false)) return;
    if ("command" in step) await this.awaitEffects();
    await this.awaitTurnEnd(this.keysFollow());
  }

  /** Whether steps will send keys, which may answer a dialog, before the next prompt. */
  private keysFollow(): boolean {
    return sendsKeys(this.steps.slice(this.index + 1).find((step) => submits(step) || sendsKeys(step)));
  }

  private onlyHiddenFollow(): boolean {
    const outermost = this.paths[this.index]?.[1] as number;
    return (this.options.scenario.steps ?? []).slice(outermost).every((step) => "hide" in step);
  }

  /** The reason of a failure is stored, so it quotes no hidden step. */
  private describe(wanted: TextMatch): string {
    return this.terminal.cast.isHidden ? "the text of this hidden step" : describeMatch(wanted);
  }

  private async awaitPrompt(seconds: number): Promise<void> {
    if (await this.watch(seconds, () => this.tracker.state.isAtPrompt === true)) return;
    const what = `waited ${formatDuration(seconds)} for the shell's prompt, but an earlier command is still running`;
    throw new CutShort("timeout", `${this.place}: ${what}. To send a line to that one, use type or prompt`);
  }

  private async cellOf(target: MouseTarget, seconds: number): Promise<Cell> {
    if (!isText(target)) return target;
    const frame = await this.awaitText(target, seconds);
    const pattern = screenPattern(target);
    // It may have moved since it first showed.
    const match = findOnScreen(this.terminal.frame, pattern)[0] ?? findOnScreen(frame, pattern)[0];
    if (match) return cellIn(match, frame);
    throw new CutShort("failed", `${this.place}: ${this.describe(target)} matches no cell`);
  }

  private get isBusy(): boolean {
    const { activity } = this.tracker.state;
    return this.tracker.openTurn !== undefined || activity === "working" || activity === "blocked";
  }

  private async awaitReady(): Promise<void> {
    const limit = Math.max(START_LIMIT, this.options.turnTimeout);
    if (!(await this.supervisor.within(limit, () => this.tracker.state.activity !== "starting"))) {
      throw new CutShort("timeout", `the program was not ready for input after ${formatDuration(limit)}`);
    }
  }

  private async pause(seconds: number): Promise<void> {
    await this.watch(seconds, () => false);
  }

  /** Returns the first frame that has the text. */
  private async awaitText(wanted: TextMatch, seconds: number, isOnCursorRow = false): Promise<Frame> {
    const pattern = screenPattern(wanted);
    let seen: Frame | undefined;
    const look = (frame: Frame): void => {
      if (!seen && shows(frame, pattern, isOnCursorRow)) seen = frame;
    };
    look(this.terminal.frame);
    // Every frame is tested, since text may come and go between two ticks.
    this.terminal.onFrame = look;
    await this.watch(seconds, () => seen !== undefined || this.responder.failIfBlocked()).finally(() => {
      this.terminal.onFrame = undefined;
    });
    if (seen) return seen;
    const where = isOnCursorRow ? " on the cursor's row" : "";
    const what = `waited ${formatDuration(seconds)} for ${this.describe(wanted)}, which never showed${where}`;
    throw new CutShort("timeout", `${this.place}: ${what}${this.responder.stuckOn()}`);
  }

  private async awaitTurnEnd(stepsAnswerDialogs: boolean): Promise<void> {
    const { tracker, terminal } = this;
    const start = tracker.openTurn?.start ?? terminal.now();
    const isOver = (): boolean => {
      if (!this.isBusy) return true;
      return stepsAnswerDialogs ? this.responder.needsKeys() : this.responder.failIfBlocked();
    };
    this.idleSince = undefined;
    const ended = await this.watch(
      start + this.turnTimeout - terminal.now(),
      () => isOver() || this.backgroundWaitExpired(),
    );
    // An agent that has finished in time is not failed for its screen being slow to settle.
    if (!ended && this.options.knowsTurns && tracker.state.activity === "idle") {
      await this.watch(BRIEF_SETTLE_LIMIT, () => tracker.state.settled);
    } else if (!ended) {
      const what = `turn ${tracker.state.prompts || 1} passed its limit of ${formatDuration(this.turnTimeout)}`;
      throw new CutShort("timeout", what + this.responder.stuckOn());
    }
    if (tracker.openTurn && tracker.state.activity === "idle") {
      if (tracker.state.hasBackgroundJob)
        this.options.warn(`turn ${tracker.state.prompts} left a background job running`);
      tracker.endTurn();
    }
    this.responder.failIfTurnFailed();
  }

  private backgroundWaitExpired(): boolean {
    const { settled, hasBackgroundJob } = this.tracker.state;
    this.idleSince = settled && hasBackgroundJob ? (this.idleSince ?? this.terminal.now()) : undefined;
    const limit = agentSettings(this.options.scenario).backgroundWait ?? Number.POSITIVE_INFINITY;
    return this.idleSince !== undefined && this.terminal.now() - this.idleSince >= limit;
  }

  /** Waits for the latest keys to change the screen, or to start a turn. */
  private async awaitEffects(): Promise<void> {
    const { knowsTurns } = this.options;
    await this.watch(
      knowsTurns ? SETTLE_LIMIT : BRIEF_SETTLE_LIMIT,
      () => this.tracker.state.settled || (knowsTurns && this.isBusy),
    );
  }

  /** Waits, and meanwhile deals with what the agent does. */
  private watch(seconds: number, condition: () => boolean): Promise<boolean> {
    return this.supervisor.within(seconds, () => {
      if (condition()) return true;
      this.responder.respond(this.turnTimeout);
      return false;
    });
  }

  /** A demo that leaves its shell still has its last pauses and markers, on which its outputs rely. */
  private markTheRest(): void {
    const { terminal } = this;
    let time = this.stepStart;
    for (const step of this.steps.slice(this.index)) {
      if ("startHiding" in step) return;
      if ("sleep" in step) time += step.sleep;
      else if ("marker" in step) {
        terminal.skipTo(time);
        terminal.mark(step.marker);
      } else time = terminal.now();
    }
  }

  /** A program may exit once the steps have sent it all that they had, as `q` or `/exit` make it do. */
  private explainExit(): void {
    const exit = this.terminal.exit as Exit;
    const step = this.steps[this.index];
    const pending = this.steps.slice(this.index + (this.hasSent ? 1 : 0));
    const crashed = this.options.knowsTurns && (exit.status !== 0 || this.tracker.state.activity !== "idle");
    // It may have printed what a later step waits for, and gone, during the pause after a key.
    const isMet = (later: Action): boolean =>
      needsNoProgram(later) || (isWait(later) && shows(this.terminal.frame, screenPattern(later.wait), later.line));
    if (!crashed && pending.every(isMet)) return;
    const before = isWait(step) ? `${this.describe(step.wait)} showed` : "the steps were done";
    throw new CutShort("failed", `${step ? `${this.place}: ` : ""}the program ${describeExit(exit)} before ${before}`);
  }
}
