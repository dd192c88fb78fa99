import { join } from "node:path";
import { answerOf, type Turn, toolCalls } from "@tuicast/bundle";
import type { AgentState, LiveTerminal, PendingRetry } from "@tuicast/recorder";
import type { Reply } from "@tuicast/scenario";
import { showsEndOf } from "@tuicast/terminal";
import {
  Announcements,
  hasScreenSettled,
  LONG_QUIET,
  type RecordScope,
  recordTimes,
  unreadDialog,
} from "../kit/index.ts";
import { PROJECTS } from "./places.ts";
import { asksForTrust, promptBoxText, readDialog, readRetry } from "./screen.ts";
import type { Checkpoint } from "./snapshot.ts";
import { TranscriptWatch } from "./transcript-watch.ts";

type Activity = AgentState["activity"];

export interface StateSettings extends RecordScope {
  /** Claude Code's own folder. */
  folder: string;
  isSealed: boolean;
  /** Whether the scenario wants no permission granted. */
  refusesDialogs: boolean;
  /** In a scripted run: the error that is being retried, which the screen does not name at first. */
  lastError?(): Reply["error"];
}

// All in seconds.
/** How long the transcript and the announcements may trail each other. */
const LAG = 15;
/** Keys that come at once are ignored, so a dialog counts as open only after this. */
const DIALOG_OPENING = 0.3;

const HOOK_GRANTED =
  "a hook granted a permission that the scenario refuses. Turn hooks off with disableAllHooks in claude-code.settings";

const STATUSES = new Map<unknown, Activity>([
  ["busy", "working"],
  ["shell", "working"],
  ["waiting", "blocked"],
]);

/** Puts Claude Code's announcements, transcript and screen together into one state. */
export class ClaudeCodeState {
  private readonly announcements: Announcements;
  private readonly watch: TranscriptWatch;
  private activity: Activity = "starting";
  private activitySince = 0;
  private hasStarted = false;
  private retry: PendingRetry | undefined;
  private retries = 0;
  private readonly returned = new Set<string>();

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly settings: StateSettings,
  ) {
    this.announcements = new Announcements(terminal, { answersQuery: true });
    this.watch = new TranscriptWatch(terminal, settings.folder);
  }

  /** The latest turn of the session that is open. */
  get turn(): Turn | undefined {
    return this.watch.open?.turns.at(-1);
  }

  checkpoint(): Checkpoint {
    const { folder, isSealed } = this.settings;
    return {
      projects: isSealed ? undefined : join(folder, PROJECTS),
      sessionIds: [...this.watch.sessions.keys()],
      ...recordTimes(this.settings, this.terminal.startedAt),
      returned: [...this.returned],
      hasWorked: this.announcements.starts > 0 && this.hasStarted,
    };
  }

  state(): AgentState {
    const { terminal, watch } = this;
    if (!this.settings.reshoot) watch.poll();
    const announced = this.announced();
    const { turn } = this;
    // It says that it works for as long as a job runs, though its prompt box is free.
    const hasBackgroundJob = announced === "working" && this.isOnlyJobAtWork();
    const activity = hasBackgroundJob ? "idle" : announced;
    if (activity !== this.activity) this.activitySince = terminal.now();
    // A digit that answers a dialog is not the start of the next prompt.
    if (this.activity === "blocked" && activity !== "blocked") terminal.forgetDraft();
    this.activity = activity;
    if (this.holdsReturnedPrompt()) this.returned.add(watch.prompts.at(-1) as string);
    const turns = turn ? [turn] : [];
    return {
      activity,
      prompts: watch.sessions.size ? watch.prompts.length : this.hasStarted ? this.announcements.starts : 0,
      settled: activity === "idle" && this.hasSettled(),
      hasBackgroundJob,
      answer: answerOf(turns),
      tool: activity === "idle" ? undefined : toolCalls(turns).find(({ status }) => status === "unfinished")?.name,
      dialog: activity === "blocked" ? this.dialog() : undefined,
      retry: this.pendingRetry(),
      refusal: this.settings.refusesDialogs && watch.hasHookGranted ? HOOK_GRANTED : undefined,
      failure: turn?.outcome === "failed" ? turn.error : undefined,
    };
  }

  /** Escape before any reply puts the prompt back in the box, and leaves no sign of that in the transcript. */
  holdsReturnedPrompt(): boolean {
    const { turn } = this;
    if (this.activity !== "idle" || turn?.outcome !== "unfinished" || turn.messages.length > 0) return false;
    const box = promptBoxText(this.terminal.frame) ?? "";
    return /^[❯ ]\s*\S/m.test(box) && (showsEndOf(box, turn.prompt) || box.includes("[Pasted"));
  }

  private announced(): Activity {
    const { state } = this.announcements;
    const { frame, quietFor } = this.terminal;
    // A version that announces nothing still has a status in its file.
    this.hasStarted ||=
      state === "idle" || state === "working" || (quietFor > LONG_QUIET && promptBoxText(frame) !== undefined);
    if (this.hasStarted) return state ?? STATUSES.get(this.watch.status) ?? "idle";
    // Most dialogs at the start, such as the one for signing in, are not announced.
    const isAtDialog = !asksForTrust(frame) && readDialog(frame, "question") !== undefined;
    return isAtDialog && (this.activity === "blocked" || quietFor > DIALOG_OPENING) ? "blocked" : "starting";
  }

  private isOnlyJobAtWork(): boolean {
    if (this.watch.status === "shell") return true;
    const enteredAt = this.terminal.lastLine?.submittedAt ?? 0;
    return this.announcements.busyIds.size > 0 && (this.turn?.end ?? -1) > enteredAt;
  }

  private dialog(): AgentState["dialog"] {
    const openFor = this.terminal.now() - this.activitySince;
    if (openFor < DIALOG_OPENING) return undefined;
    const kind = this.hasStarted ? this.announcements.dialogKind : "question";
    const text = readDialog(this.terminal.frame, kind);
    return text ? { kind, text } : unreadDialog(kind, openFor);
  }

  private pendingRetry(): PendingRetry | undefined {
    const shown = this.activity === "working" ? readRetry(this.terminal.frame) : undefined;
    if (!shown) this.retry = undefined;
    else if (shown.failedAttempts + 1 !== this.retry?.attempt) {
      const served = this.settings.lastError?.();
      this.retry = {
        id: String(++this.retries),
        attempt: shown.failedAttempts + 1,
        status: served?.status ?? shown.status,
        message: served?.message ?? shown.message,
        wait: shown.wait,
        asked: served?.retryAfter,
        isShown: true,
      };
    }
    return this.retry;
  }

  private hasSettled(): boolean {
    const { terminal, turn } = this;
    const isReturned = this.returned.has(this.watch.prompts.at(-1) ?? "");
    const idleFor = terminal.now() - Math.max(this.activitySince, turn?.start ?? 0);
    if (turn?.outcome === "unfinished" && !isReturned && idleFor < LAG) return false;
    const lastWords = this.settings.reshoot?.lastWords ?? answerOf(turn ? [turn] : []) ?? "";
    return hasScreenSettled(terminal, this.activitySince, lastWords);
  }
}
