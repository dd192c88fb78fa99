import type { Sqlite } from "@tuicast/bundle/sqlite";
import { type AgentState, type LiveTerminal, STARTING } from "@tuicast/recorder";
import { hasText, showsEndOf } from "@tuicast/terminal";
import {
  Announcements,
  hasScreenSettled,
  LONG_QUIET,
  type RecordScope,
  recordTimes,
  unreadDialog,
} from "../kit/index.ts";
import { DatabaseWatch, type Progress } from "./database-watch.ts";
import {
  hasPromptBox,
  isPromptBoxReady,
  readDialog,
  readRetryV1,
  sessionNamedAtExit,
  showsRetry,
  showsWork,
} from "./screen.ts";
import type { Checkpoint } from "./snapshot.ts";

export interface StateSettings extends RecordScope, Pick<Checkpoint, "line" | "database"> {
  directory: string;
  /** Whether the database is this run's own, so that every session in it belongs to the run. */
  isSealed: boolean;
}

// All in seconds.
/** If the prompt box still names no model after this much quiet, none is set up. */
const NO_MODEL = 10;
/** How long a turn that only the database knows of may wait for the TUI to announce it. */
const ANNOUNCEMENT_LAG = 20;
/** How long after Enter a new prompt in a shared 1.x database can be ours. */
const CLAIM_WINDOW = 30;

/** Puts OpenCode's announcements, database and screen together into one state. */
export class OpenCodeState {
  progress: Progress | undefined;
  private readonly announcements: Announcements;
  private readonly database: DatabaseWatch;
  /** The root sessions that this TUI has worked in, and so none of another OpenCode's. */
  private readonly sessionIds: Set<string>;
  private activity: AgentState["activity"] = "starting";
  private activitySince = 0;
  private prompts = 0;
  private claimedEnter = -1;

  constructor(
    private readonly terminal: LiveTerminal,
    Sqlite: Sqlite,
    private readonly settings: StateSettings,
  ) {
    this.announcements = new Announcements(terminal);
    this.sessionIds = this.announcements.busyIds;
    this.database = new DatabaseWatch(Sqlite, () => this.checkpoint());
  }

  checkpoint(): Checkpoint {
    const { line, database, isSealed } = this.settings;
    const { exit } = this.terminal;
    const lastOpen = exit && !this.terminal.frame.alternateScreen && sessionNamedAtExit(this.terminal.screen);
    if (lastOpen) this.sessionIds.add(lastOpen);
    return {
      line,
      database,
      sessionIds: isSealed ? undefined : [...this.sessionIds],
      ...recordTimes(this.settings, this.terminal.startedAt),
      lost: this.database.lost,
    };
  }

  state(): AgentState {
    const { terminal, settings } = this;
    const { frame } = terminal;
    // Opening the database while OpenCode is still setting it up could get in its way.
    if (this.activity === "starting" && !this.hasStarted()) return STARTING;
    if (settings.line === 1 && !settings.isSealed) this.claimSession();
    const progress = settings.reshoot ? undefined : this.database.poll();
    this.progress = progress;
    const dialog = readDialog(frame);
    const activity = settings.line === 2 ? this.activityV2(progress) : this.activityV1(progress, dialog !== undefined);
    if (activity !== this.activity) this.activitySince = terminal.now();
    this.activity = activity;
    this.prompts = Math.max(this.prompts, progress?.prompts ?? this.announcements.starts);
    const { prompts } = this;
    const retry =
      settings.line === 1
        ? readRetryV1(frame, prompts)
        : progress?.retry && { ...progress.retry, isShown: showsRetry(terminal.screen) };
    const unread = unreadDialog(this.announcements.dialogKind, terminal.now() - this.activitySince);
    return {
      activity,
      prompts,
      settled: activity === "idle" && this.hasSettled(),
      hasBackgroundJob: activity === "idle" && progress?.hasBackgroundJob,
      answer: progress?.answer,
      tool: activity === "idle" ? undefined : progress?.tool,
      dialog: activity === "blocked" ? (dialog ?? unread) : undefined,
      retry: activity === "working" ? retry : undefined,
      failure: progress?.turn?.outcome === "failed" ? progress.turn.error : undefined,
    };
  }

  close(): void {
    this.database.close();
  }

  private hasStarted(): boolean {
    const { frame, quietFor } = this.terminal;
    const isAtWork = this.announcements.starts > 0 || showsWork(frame);
    return isAtWork || isPromptBoxReady(frame) || (hasPromptBox(frame) && quietFor > NO_MODEL);
  }

  private activityV2(progress: Progress | undefined): AgentState["activity"] {
    const { state, workedAt } = this.announcements;
    if (state === "working" || state === "blocked") return state;
    if (progress?.turn?.outcome !== "unfinished") return "idle";
    // The database runs ahead of the announcements, both when work starts and when it starts again by itself.
    const changedAt = (progress.changedAt - this.terminal.startedAt) / 1000;
    const lag = workedAt < (progress.turn.start ?? 0) ? ANNOUNCEMENT_LAG : LONG_QUIET;
    return state === undefined || this.terminal.now() - changedAt < lag ? "working" : "idle";
  }

  private activityV1(progress: Progress | undefined, showsDialog: boolean): AgentState["activity"] {
    const isUnfinished = progress?.turn?.outcome === "unfinished";
    if (showsDialog && (isUnfinished || !progress)) return "blocked";
    return isUnfinished || showsWork(this.terminal.frame) ? "working" : "idle";
  }

  private hasSettled(): boolean {
    const { terminal } = this;
    const idleFor = terminal.now() - Math.max(this.activitySince, terminal.lastInputAt);
    // On its way from the home screen to a new session, OpenCode can be blank and silent for seconds.
    const isLoading = !hasText(terminal.frame) || this.progress?.awaitsMessage;
    if (isLoading && idleFor < ANNOUNCEMENT_LAG) return false;
    const lastWords = this.settings.reshoot?.lastWords ?? this.progress?.answer ?? "";
    return hasScreenSettled(terminal, this.activitySince, lastWords, showsWork(terminal.frame));
  }

  /**
   * 1.x names no session in its output, and another OpenCode may be at work in the same folder. A prompt is ours if it
   * was stored just after our Enter and stands on our screen, and each Enter claims one.
   */
  private claimSession(): void {
    const { terminal } = this;
    const enter = terminal.lastLine?.submittedAt ?? 0;
    if (enter === this.claimedEnter || (enter > 0 && terminal.now() > enter + CLAIM_WINDOW)) return;
    const since = terminal.startedAt + (terminal.lastLine?.start ?? 0) * 1000;
    const shown = this.database
      .promptsSince(since, this.settings.directory)
      .filter(({ text }) => showsEndOf(terminal.screen, text));
    const ours = shown.find(({ sessionId }) => this.sessionIds.has(sessionId)) ?? shown.at(-1);
    if (!ours) return;
    this.sessionIds.add(ours.sessionId);
    this.claimedEnter = enter;
  }
}
