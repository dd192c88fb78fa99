import { describeMatch, formatDuration, screenPattern, type TextMatch } from "@tuicast/base";
import { agentSettings, type MouseTarget } from "@tuicast/scenario";
import { type Frame, findOnScreen, isOnScreen } from "@tuicast/terminal";
import { type AgentSession, CutShort, type Waiter } from "./agent.ts";
import { DialogResponder } from "./dialog-responder.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Cell } from "./mouse.ts";
import { cellIn, isText } from "./pointer.ts";
import type { StepOptions } from "./step-options.ts";
import type { Supervisor } from "./supervisor.ts";
import type { TurnTracker } from "./turn-tracker.ts";

// All in seconds.
const START_LIMIT = 120;
const BRIEF_SETTLE_LIMIT = 3;
/** An agent says when its screen has caught up, so it can be given longer. */
const SETTLE_LIMIT = 20;

function shows(frame: Frame, pattern: ReturnType<typeof screenPattern>, isOnCursorRow = false): boolean {
  const { row } = frame.cursor;
  return isOnScreen(isOnCursorRow ? { ...frame, lines: frame.lines.slice(row, row + 1) } : frame, pattern);
}

/** What steps wait for. Dialogs are answered meanwhile, and a wait that is in vain cuts the run short. */
export class StepWaits {
  /** Seconds for the latest turn, which its step may have set. */
  turnTimeout: number;
  private readonly responder: DialogResponder;
  private idleSince: number | undefined;

  /** `place` names the line of the current step. */
  constructor(
    private readonly terminal: LiveTerminal,
    session: AgentSession,
    private readonly tracker: TurnTracker,
    private readonly supervisor: Supervisor,
    private readonly options: StepOptions,
    private readonly place: () => string,
  ) {
    this.turnTimeout = options.turnTimeout;
    this.responder = new DialogResponder(terminal, session, tracker, options, supervisor.deadline);
    supervisor.explain = () => this.responder.stuckOn();
  }

  /**
   * The waits of a prompt or a command that is about to be put in. A job in the background can set the agent to work again,
   * and a dialog would then take the next keys for an answer. So a pause between two keys lasts until that work is done.
   */
  forSubmitting(): Waiter {
    const { supervisor, tracker, responder, turnTimeout } = this;
    if (!this.options.knowsTurns) return supervisor;
    const { prompts } = tracker.state;
    const isOtherWork = (): boolean => this.isAtWork && tracker.state.prompts === prompts;
    return {
      within: (seconds, condition) => this.watch(seconds, condition, isOtherWork),
      sleep: async (seconds) => {
        await supervisor.sleep(seconds);
        if (!isOtherWork()) return;
        if (await this.watch(turnTimeout, () => !isOtherWork() || responder.failIfBlocked())) return;
        const what = `waited ${formatDuration(turnTimeout)} to go on typing, but the agent was still at work`;
        throw new CutShort("timeout", `${this.place()}: ${what}${responder.stuckOn()}`);
      },
    };
  }

  /** Whether the screen has now what a step would wait for. */
  isMet({ wait, line }: { wait: TextMatch; line?: boolean }): boolean {
    return shows(this.terminal.frame, screenPattern(wait), line);
  }

  /** The reason of a failure is stored, so it quotes no hidden step. */
  describe(wanted: TextMatch): string {
    return this.terminal.cast.isHidden ? "the text of this hidden step" : describeMatch(wanted);
  }

  async awaitPrompt(seconds: number): Promise<void> {
    if (await this.watch(seconds, () => this.tracker.state.isAtPrompt === true)) return;
    const what = `waited ${formatDuration(seconds)} for the shell's prompt, but an earlier command is still running`;
    throw new CutShort("timeout", `${this.place()}: ${what}. To send a line to that one, use type or prompt`);
  }

  async cellOf(target: MouseTarget, seconds: number): Promise<Cell> {
    if (!isText(target)) return target;
    const frame = await this.awaitText(target, seconds);
    const pattern = screenPattern(target);
    // It may have moved since it first showed.
    const match = findOnScreen(this.terminal.frame, pattern)[0] ?? findOnScreen(frame, pattern)[0];
    if (match) return cellIn(match, frame);
    throw new CutShort("failed", `${this.place()}: ${this.describe(target)} matches no cell`);
  }

  private get isAtWork(): boolean {
    const { activity } = this.tracker.state;
    return activity === "working" || activity === "blocked";
  }

  private get isBusy(): boolean {
    return this.tracker.openTurn !== undefined || this.isAtWork;
  }

  async awaitReady(): Promise<void> {
    const limit = Math.max(START_LIMIT, this.options.turnTimeout);
    if (!(await this.supervisor.within(limit, () => this.tracker.state.activity !== "starting"))) {
      throw new CutShort("timeout", `the program was not ready for input after ${formatDuration(limit)}`);
    }
  }

  async pause(seconds: number): Promise<void> {
    await this.watch(seconds, () => false);
  }

  /** Returns the first frame that has the text. */
  async awaitText(wanted: TextMatch, seconds: number, isOnCursorRow = false): Promise<Frame> {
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
    throw new CutShort("timeout", `${this.place()}: ${what}${this.responder.stuckOn()}`);
  }

  async awaitTurnEnd(stepsAnswerDialogs: boolean): Promise<void> {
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
  async awaitEffects(): Promise<void> {
    const { knowsTurns } = this.options;
    await this.watch(
      knowsTurns ? SETTLE_LIMIT : BRIEF_SETTLE_LIMIT,
      () => this.tracker.state.settled || (knowsTurns && this.isBusy),
    );
  }

  /** Waits, and meanwhile deals with what the agent does, whenever it `mayRespond`. */
  private watch(seconds: number, condition: () => boolean, mayRespond = () => true): Promise<boolean> {
    return this.supervisor.within(seconds, () => {
      if (condition()) return true;
      if (mayRespond()) this.responder.respond(this.turnTimeout);
      return false;
    });
  }
}
