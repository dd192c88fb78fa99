import { formatDuration } from "@tuicast/base";
import type { Permission } from "@tuicast/scenario";
import { CutShort, type PendingRetry, type Pilot } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Observer } from "./observer.ts";

// All in seconds.
/** Long enough to read a dialog in a replay. */
const DIALOG_SHOWN = 0.8;
/** How long a dialog may stay after a key before it counts as still open. */
const KEY_TAKES_EFFECT = 4;
/** How long the screen gets to show a retry that ends the run. */
const RETRY_SHOWN = 5;

function describeRetry({ status, message, wait, asked = 0 }: PendingRetry): string {
  const request = asked > wait + 1 ? ` (the provider asked for ${formatDuration(asked)})` : "";
  const answer = status ? `${status} (${message})` : `"${message}"`;
  return `the model answered ${answer}, and the retry waits ${formatDuration(wait)}${request}`;
}

/** Stands in for the person at a driven run: answers dialogs, and gives up where waiting is hopeless. */
export class Attendant {
  constructor(
    private readonly terminal: LiveTerminal,
    private readonly pilot: Pilot,
    private readonly observer: Observer,
    private readonly permission: Permission,
    private readonly runDeadline: number,
  ) {}

  attend(turnTimeout: number): void {
    this.answerPermission();
    this.failIfRetryIsTooLate(turnTimeout);
    this.failIfTurnFailed();
  }

  /** Whether a dialog is waiting that has no standing answer. */
  needsKeys(): boolean {
    return !this.standingAnswer && this.isDialogWaiting;
  }

  failIfBlocked(): false {
    const dialog = this.observer.openDialog;
    if (!dialog || !this.needsKeys()) return false;
    const advice = dialog.kind === "permission" ? "Set permission to allow or reject, or add" : "Add";
    throw new CutShort("blocked", `nothing answers the ${dialog.kind} dialog "${dialog.text}". ${advice} press steps`);
  }

  failIfTurnFailed(): void {
    const { failure, settled, prompts } = this.observer.state;
    if (failure && settled) throw new CutShort("failed", `turn ${prompts} failed: ${failure}`);
  }

  /** The end of a sentence about a time-out. */
  stuckOn(): string {
    const { retry, tool, activity } = this.observer.state;
    if (retry) return `: ${describeRetry(retry)}`;
    if (activity === "starting") return " while the program was starting";
    return tool ? ` while ${tool} was running` : "";
  }

  private get standingAnswer(): "allow" | "reject" | undefined {
    return this.observer.openDialog?.kind === "permission" && this.permission !== "fail" ? this.permission : undefined;
  }

  private get isDialogWaiting(): boolean {
    const dialog = this.observer.openDialog;
    const { lastInputAt } = this.terminal;
    if (!dialog || !this.observer.state.dialog) return false;
    const due = lastInputAt >= dialog.time ? lastInputAt + KEY_TAKES_EFFECT : dialog.time + DIALOG_SHOWN;
    return this.terminal.now() >= due;
  }

  private answerPermission(): void {
    const answer = this.standingAnswer;
    const dialog = this.observer.openDialog;
    if (!answer || !dialog || !this.isDialogWaiting) return;
    dialog.answer = answer;
    this.pilot.answerPermission?.(answer);
  }

  private failIfRetryIsTooLate(turnTimeout: number): void {
    const { state, lastRetry, openTurn } = this.observer;
    if (!state.retry || !lastRetry) return;
    const now = this.terminal.now();
    const turnDeadline = (openTurn?.start ?? now) + turnTimeout;
    const due = lastRetry.time + lastRetry.wait;
    if (due <= Math.min(turnDeadline, this.runDeadline)) return;
    if (!state.retry.isShown && now < lastRetry.time + RETRY_SHOWN) return;
    const limit = due > turnDeadline ? `turn's limit of ${formatDuration(turnTimeout)}` : "run's limit";
    throw new CutShort("timeout", `${describeRetry(state.retry)}, which passes the ${limit}`);
  }
}
