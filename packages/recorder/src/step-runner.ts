import { placeIn } from "@tuicast/scenario";
import { type AgentSession, CutShort } from "./agent.ts";
import { Hider } from "./hider.ts";
import { encodePaste } from "./keys.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Cell } from "./mouse.ts";
import { Pointer } from "./pointer.ts";
import { describeExit, type Exit } from "./pty.ts";
import { type Action, actionsOf, isWait, needsNoProgram, sendsKeys, submits } from "./step-list.ts";
import type { StepOptions } from "./step-options.ts";
import { StepWaits } from "./step-waits.ts";
import { ProgramExited, type Supervisor } from "./supervisor.ts";
import type { TurnTracker } from "./turn-tracker.ts";
import { AFTER_KEY, pressChords, typeText } from "./typing.ts";

function* repeated<T>(items: readonly T[], times = 1): Generator<T> {
  for (let time = 0; time < times; time++) yield* items;
}

/** Plays a scenario's steps. */
export class StepRunner {
  private readonly steps: Action[];
  private readonly paths: PropertyKey[][];
  private readonly hider: Hider;
  private readonly pointer: Pointer;
  private readonly waits: StepWaits;
  private index = 0;
  private stepStart = 0;
  /** Whether the current step has begun to send its keys. */
  private hasSent = false;
  /** Whether steps have sent keys whose effect nobody has waited for. */
  private hasKeysInFlight = false;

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
    this.waits = new StepWaits(terminal, session, tracker, supervisor, options, () => this.place);
  }

  async play(): Promise<void> {
    try {
      // Hidden steps at the start take the program's start-up with them.
      if (this.steps[0] && "startHiding" in this.steps[0]) {
        await this.perform(this.steps[0]);
        this.index++;
      }
      if (this.options.knowsTurns || this.options.scenario.shell) await this.waits.awaitReady();
      for (; this.index < this.steps.length; this.index++) await this.perform(this.steps[this.index] as Action);
      // A demo that ends with a pause has said how long it is.
      if (!(this.options.scenario.shell && "sleep" in (this.steps.at(-1) ?? {}))) await this.waits.awaitEffects();
      if (this.options.knowsTurns) await this.waits.awaitTurnEnd(false);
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

  /** Puts the step's line before the error of a helper that does not know which step it serves. */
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
    if ("sleep" in step) return this.waits.pause(step.sleep);
    const timeout = ("timeout" in step ? step.timeout : undefined) ?? options.turnTimeout;
    if (isWait(step)) {
      await this.waits.awaitText(step.wait, timeout, step.line);
      if (!options.knowsTurns && "prompt" in (this.steps[this.index - 1] ?? {})) this.tracker.endTurn();
      return;
    }
    await this.waits.awaitReady();
    if (submits(step)) {
      if (this.hasKeysInFlight && options.knowsTurns) await this.waits.awaitEffects();
      await this.waits.awaitTurnEnd(false);
      options.script?.endTurn();
    }
    if ("run" in step) await this.waits.awaitPrompt(timeout);
    const target = "click" in step ? step.click : "scroll" in step ? step.at : undefined;
    const cell = target === undefined ? undefined : await this.waits.cellOf(target, timeout);
    this.hasKeysInFlight = sendsKeys(step) || ("resize" in step && this.hasKeysInFlight);
    if (terminal.exit) throw new ProgramExited();
    this.hasSent = true;
    const ownPace = "typing" in step ? step.typing : undefined;
    const pace = ownPace ?? options.scenario.typing;
    if ("type" in step) return typeText(terminal, step.type, supervisor, pace);
    if ("press" in step) return pressChords(terminal, repeated(step.press, step.repeat), supervisor, pace);
    if ("paste" in step) {
      terminal.send(encodePaste(step.paste, terminal.emulator.inputModes));
      return this.waits.pause(AFTER_KEY);
    }
    if ("resize" in step) {
      terminal.resize(step.resize);
      return this.waits.pause(AFTER_KEY);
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
    this.waits.turnTimeout = timeout;
    const waiter = this.waits.forSubmitting();
    if ("prompt" in step) await this.session.prompt(step.prompt, waiter, pace);
    else await this.session.command(step.command, waiter, pace);
    this.tracker.update(this.session.state());
    const endsOnWait = !options.knowsTurns && isWait(this.steps[this.index + 1]);
    if (endsOnWait || ("prompt" in step && step.wait === false)) return;
    if ("command" in step) await this.waits.awaitEffects();
    await this.waits.awaitTurnEnd(this.keysFollow());
  }

  /** Whether steps will send keys, which may answer a dialog, before the next prompt. */
  private keysFollow(): boolean {
    return sendsKeys(this.steps.slice(this.index + 1).find((step) => submits(step) || sendsKeys(step)));
  }

  private onlyHiddenFollow(): boolean {
    const outermost = this.paths[this.index]?.[1] as number;
    return (this.options.scenario.steps ?? []).slice(outermost).every((step) => "hide" in step);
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
    const isMet = (later: Action): boolean => needsNoProgram(later) || (isWait(later) && this.waits.isMet(later));
    if (!crashed && pending.every(isMet)) return;
    const before = isWait(step) ? `${this.waits.describe(step.wait)} showed` : "the steps were done";
    throw new CutShort("failed", `${step ? `${this.place}: ` : ""}the program ${describeExit(exit)} before ${before}`);
  }
}
