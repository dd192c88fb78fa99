import { roundTime } from "@tuicast/base";
import type { Dialog, Retry } from "@tuicast/bundle";
import type { AgentState, Pilot } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Journal } from "./partial.ts";

/** Follows the agent's state, and notes turns, dialogs and retries as they happen: the database forgets them. */
export class Observer {
  state: AgentState = { activity: "starting", prompts: 0, settled: false };
  openDialog: Dialog | undefined;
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
    while (turns.length < prompts) {
      const before = turns.at(-1);
      const { start: typedAt = 0, submittedAt = 0 } = this.terminal.lastLine ?? {};
      // A prompt can also come with no typing: from a flag, or from the history.
      const wasTyped = typedAt > (before?.start ?? 0);
      const start = submittedAt > (before?.start ?? 0) ? submittedAt : this.terminal.now();
      const prompt = wasTyped ? roundTime(typedAt - 0.001) : start;
      if (before) before.end = Math.min(before.end ?? start, wasTyped && before.end ? prompt : start);
      turns.push({ prompt, start });
    }
    const latest = turns.at(-1);
    if (latest && (activity === "working" || activity === "blocked")) latest.end = undefined;
    else if (this.openTurn && settled && !hasBackgroundJob) this.endTurn();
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
    if (!retry || retry.id === this.retryId) return;
    this.retryId = retry.id;
    const { attempt, status, message, wait } = retry;
    this.journal.retries.push({ time: this.terminal.now(), attempt, status, message, wait });
  }
}
