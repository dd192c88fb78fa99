import { roundTime } from "@tuicast/base";
import type { Dialog, Retry } from "@tuicast/bundle";
import { type Frame, frameText, showsEndOf } from "@tuicast/terminal";
import { type AgentState, STARTING } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Journal } from "./partial.ts";

/** The clock, the screen and the keys: all that the tracker needs of a terminal. */
export type TrackedTerminal = Pick<LiveTerminal, "now" | "frame" | "lastLine" | "lastInputAt">;

/** What has been seen of the latest turn. */
interface TurnProgress {
  /** The screen before its prompt was typed. */
  screenBefore?: Frame;
  answer?: string;
  /** When its work stopped. */
  idleAt?: number;
  /** When it had stopped, and its answer was on screen. */
  shownAt?: number;
}

/** Notes turns, dialogs and retries from the agent's state as they happen, since its own record forgets them. */
export class TurnTracker {
  state: AgentState = STARTING;
  openDialog: Dialog | undefined;
  private progress: TurnProgress = {};
  private retryId: string | undefined;

  constructor(
    private readonly terminal: TrackedTerminal,
    private readonly journal: Pick<Journal, "turns" | "dialogs" | "retries">,
  ) {}

  get openTurn(): Journal["turns"][number] | undefined {
    const turn = this.journal.turns.at(-1);
    return turn?.end === undefined ? turn : undefined;
  }

  get lastRetry(): Retry | undefined {
    return this.journal.retries.at(-1);
  }

  update(state: AgentState): void {
    this.state = state;
    this.followTurns();
    this.followDialog();
    this.followRetry();
  }

  /** Ends the latest turn at the frame now on screen. */
  endTurn(): void {
    const turn = this.journal.turns.at(-1);
    if (turn) turn.end = Math.max(turn.start, this.terminal.frame.time);
  }

  private followTurns(): void {
    const { terminal } = this;
    const { turns } = this.journal;
    const { prompts, activity, settled, hasBackgroundJob, answer } = this.state;
    while (turns.length < prompts) this.beginTurn();
    const { progress } = this;
    const latest = turns.at(-1);
    if (!latest) return;
    // Work that follows a new Enter is the next turn's, even before the agent has counted its prompt.
    const isNextTurn =
      (terminal.lastLine?.submittedAt ?? 0) > (latest.end ?? progress.idleAt ?? Number.POSITIVE_INFINITY);
    if (activity === "idle") {
      progress.answer = answer;
      progress.idleAt ??= terminal.now();
      if (progress.shownAt === undefined && this.showsAnswer(terminal.frame)) progress.shownAt = terminal.now();
    } else if (!isNextTurn) latest.end = progress.idleAt = progress.shownAt = undefined;
    if (this.openTurn && settled && !hasBackgroundJob) this.endTurn();
  }

  private showsAnswer(frame: Frame | undefined): boolean {
    const { answer } = this.progress;
    return !answer || (frame !== undefined && showsEndOf(frameText(frame), answer));
  }

  private beginTurn(): void {
    const { turns } = this.journal;
    const before = turns.at(-1);
    const { start: typedAt = 0, submittedAt = 0, screenBefore } = this.terminal.lastLine ?? {};
    // A prompt can also come with no typing: from a flag, or from the history.
    const start = submittedAt > (before?.start ?? 0) ? submittedAt : this.terminal.now();
    const isTyped = typedAt > (before?.start ?? 0);
    const typing = isTyped ? roundTime(typedAt - 0.001) : start;
    if (before) {
      const shownAt = this.wasOverBy(typing, isTyped ? screenBefore : undefined) ? typing : this.progress.shownAt;
      before.end = Math.min(before.end ?? start, start, Math.max(typing, shownAt ?? start));
    }
    // Where someone typed ahead, the answer that was still to come counts for more than an empty prompt box.
    turns.push({ prompt: Math.max(typing, before?.end ?? 0), start });
    this.progress = { screenBefore };
  }

  /** Whether the latest turn had nothing more to show when the next prompt's typing began. */
  private wasOverBy(typing: number, screen: Frame | undefined): boolean {
    const { idleAt, screenBefore } = this.progress;
    // A prompt that is sent while the agent works takes that work over.
    if (idleAt === undefined) return true;
    // The agent's state can trail its screen. But an answer that was there before the turn is an earlier, equal one.
    return this.showsAnswer(screen) && (idleAt <= typing || !this.showsAnswer(screenBefore));
  }

  private followDialog(): void {
    const { dialog, activity } = this.state;
    const open = this.openDialog;
    // Only a key closes a dialog, so another text with no key pressed is the same dialog, drawn further.
    if (open && dialog && dialog.kind === open.kind && this.terminal.lastInputAt < open.time) open.text = dialog.text;
    const isNext =
      open && dialog && (dialog.kind !== open.kind || (open.kind === "permission" && dialog.text !== open.text));
    if (open && (activity !== "blocked" || isNext)) {
      open.end = this.terminal.now();
      this.openDialog = undefined;
    }
    if (dialog && !this.openDialog) {
      this.openDialog = { time: this.terminal.now(), ...dialog };
      this.journal.dialogs.push(this.openDialog);
    }
  }

  private followRetry(): void {
    const { retry } = this.state;
    if (!retry) return;
    if (retry.id === this.retryId && this.lastRetry) {
      // A wait that is read off the screen can show a moment after the retry itself.
      this.lastRetry.wait ||= retry.wait;
      return;
    }
    this.retryId = retry.id;
    const { attempt, status, message, wait } = retry;
    this.journal.retries.push({ time: this.terminal.now(), attempt, status, message, wait });
  }
}
