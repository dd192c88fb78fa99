import { formatDuration } from "@tuicast/base";
import type { Dialog } from "@tuicast/bundle";
import type { Permission } from "@tuicast/scenario";
import { type AgentSession, CutShort, type PendingRetry } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import { ScriptedUser, type ScriptProgress } from "./scripted-user.ts";
import type { TurnTracker } from "./turn-tracker.ts";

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

/** Ends a run at a dialog that would block it for ever. */
export function unanswered({ kind, text }: Pick<Dialog, "kind" | "text">): CutShort {
  const advice = kind === "permission" ? "Set permission to allow or reject, or add" : "Add";
  return new CutShort("blocked", `nothing answers the ${kind} dialog "${text}". ${advice} press steps`);
}

/** Answers a driven run's dialogs, and ends the run when a dialog or a retry would block it for ever. */
export class DialogResponder {
  private readonly user: ScriptedUser | undefined;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly session: AgentSession,
    private readonly tracker: TurnTracker,
    private readonly options: { permission: Permission; script?: ScriptProgress; fault?(): string | undefined },
    private readonly runDeadline: number,
  ) {
    this.user = options.script && new ScriptedUser(terminal, session, options.script);
  }

  respond(turnTimeout: number): void {
    this.answerDialog();
    this.user?.act(this.tracker.state);
    this.failIfRetryIsTooLate(turnTimeout);
    this.failIfTurnFailed();
  }

  /** Whether a dialog is waiting that neither the script nor the `permission` setting answers. */
  needsKeys(): boolean {
    const dialog = this.tracker.openDialog;
    return !this.presetAnswer && !(dialog && this.user?.answers(dialog)) && this.isDialogWaiting;
  }

  failIfBlocked(): false {
    const dialog = this.tracker.openDialog;
    if (!dialog || !this.needsKeys()) return false;
    throw unanswered(dialog);
  }

  failIfTurnFailed(): void {
    const { settled, prompts } = this.tracker.state;
    const failure = this.options.fault?.() ?? this.tracker.state.failure;
    if (failure && settled) throw new CutShort("failed", `turn ${prompts} failed: ${failure}`);
  }

  /** The end of a sentence about a time-out. */
  stuckOn(): string {
    const { retry, tool, activity } = this.tracker.state;
    if (retry) return `: ${describeRetry(retry)}`;
    if (activity === "starting") return " while the program was starting";
    return tool ? ` while ${tool} was running` : "";
  }

  private get presetAnswer(): "allow" | "reject" | undefined {
    const { permission } = this.options;
    return this.tracker.openDialog?.kind === "permission" && permission !== "fail" ? permission : undefined;
  }

  private get isDialogWaiting(): boolean {
    const dialog = this.tracker.openDialog;
    const { lastInputAt } = this.terminal;
    if (!dialog || !this.tracker.state.dialog) return false;
    const due = lastInputAt >= dialog.time ? lastInputAt + KEY_TAKES_EFFECT : dialog.time + DIALOG_SHOWN;
    return this.terminal.now() >= due;
  }

  private answerDialog(): void {
    const dialog = this.tracker.openDialog;
    if (!dialog || !this.isDialogWaiting) return;
    if (dialog.kind === "question") this.user?.answerQuestion();
    const answer = dialog.kind === "permission" && (this.user?.permissionFor(dialog) ?? this.presetAnswer);
    if (!answer) return;
    dialog.answer = answer;
    this.session.answerPermission?.(answer);
  }

  private failIfRetryIsTooLate(turnTimeout: number): void {
    const { state, lastRetry, openTurn } = this.tracker;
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
