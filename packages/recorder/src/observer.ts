import { roundTime } from "@tuicast/base";
import type { Dialog, Retry } from "@tuicast/bundle";
import type { AgentState, Pilot } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Journal } from "./partial.ts";

/** How long a screen may go on drawing after the agent has finished. */
const DRAWING_SECONDS = 0.7;

/** Follows the agent's state, and notes turns, dialogs and retries as they happen: the database forgets them. */
export class Observer {
  state: AgentState = { activity: "starting", prompts: 0, settled: false };
  openDialog: Dialog | undefined;
  /** When the latest turn's work stopped. */
  private idleAt: number | undefined;
  private retryId: string | undefined;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly pilot: Pilot,
    private readonly journal: Journal,
  ) {}

  get openTurn(): Journal["turns"][number] | undefined {
    const turn = this.journal.turns.at(-1);
    return turn?.end === undefined ? turn : undefined;
  }

  get lastRetry(): Retry | undefined {
    return this.journal.retries.at(-1);
  }

  look(): void {
    this.state = this.pilot.state();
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
    const { turns } = this.journal;
    const { prompts, activity, settled, hasBackgroundJob } = this.state;
    while (turns.length < prompts) this.beginTurn();
    const latest = turns.at(-1);
    if (!latest) return;
    // Work that follows a new Enter is the next turn's, even before the agent has counted its prompt.
    const isNextTurn =
      (this.terminal.lastLine?.submittedAt ?? 0) > (latest.end ?? this.idleAt ?? Number.POSITIVE_INFINITY);
    if (activity === "idle") this.idleAt ??= this.terminal.now();
    else if (!isNextTurn) latest.end = this.idleAt = undefined;
    if (this.openTurn && settled && !hasBackgroundJob) this.endTurn();
  }

  private beginTurn(): void {
    const { turns } = this.journal;
    const before = turns.at(-1);
    const { start: typedAt = 0, submittedAt = 0 } = this.terminal.lastLine ?? {};
    // A prompt can also come with no typing: from a flag, or from the history.
    const start = submittedAt > (before?.start ?? 0) ? submittedAt : this.terminal.now();
    const prompt = typedAt > (before?.start ?? 0) ? roundTime(typedAt - 0.001) : start;
    // A person may type on while the screen settles, or even while the agent works.
    const drawnAt = roundTime((this.idleAt ?? start) + DRAWING_SECONDS);
    if (before) before.end = Math.min(before.end ?? start, start, Math.max(prompt, drawnAt));
    turns.push({ prompt, start });
    this.idleAt = undefined;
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
