import { safeLine } from "@tuicast/base";
import { type AgentState, type LiveTerminal, STARTING } from "@tuicast/recorder";
import { Announcements, hasScreenSettled, type RecordScope, recordTimes, unreadDialog } from "../kit/index.ts";
import { type RetrySources, RetryWatch } from "./retries.ts";
import { type Progress, RolloutWatch } from "./rollout-watch.ts";
import { asksForSignIn, promptBoxText, readDialog, readMenu, showsBackgroundCommand, showsWork } from "./screen.ts";
import type { Checkpoint } from "./snapshot.ts";

export interface StateSettings extends RecordScope {
  /** CODEX_HOME. */
  home: string;
  /** The user's folder of sessions; absent for a sealed run. */
  folder?: string;
  isDriven: boolean;
  /** Whether a turn waits for the commands that it left running. Their end starts no work, so by default it does not. */
  waitsForCommands: boolean;
  retries: RetrySources;
}

const TITLE_OSC = 0;

// All in seconds.
/** How long a menu may stand in front of the first prompt box. */
const MENU_LIMIT = 2;

/** Puts Codex's announcements, rollouts and screen together into one state. */
export class CodexState {
  readonly rollouts: RolloutWatch;
  private readonly announcements: Announcements;
  private readonly retries: RetryWatch;
  private activity: AgentState["activity"] = "starting";
  private activitySince = 0;
  private dialogSeenAt = 0;
  private menuSince: number | undefined;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly settings: StateSettings,
  ) {
    this.announcements = new Announcements(terminal);
    this.rollouts = new RolloutWatch(settings.home, terminal.startedAt);
    this.retries = new RetryWatch(terminal, settings.retries);
    // Every id starts with nothing, and every thread in a home of its own is the run's.
    if (!settings.folder && !settings.reshoot) this.rollouts.shownIds.add("");
    // The announcements name no thread. The title does, and so tells this Codex's rollouts from another's.
    terminal.emulator.onOsc(TITLE_OSC, (title) => {
      const start = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]+/.exec(title)?.[0];
      if (start && settings.folder) this.rollouts.shownIds.add(start);
    });
  }

  checkpoint(): Checkpoint {
    const { folder } = this.settings;
    if (this.terminal.exit) this.rollouts.poll();
    return {
      folder,
      shownIds: [...this.rollouts.shownIds],
      hasWorked: this.announcements.starts > 0,
      titles: this.rollouts.titles,
      ...recordTimes(this.settings, this.terminal.startedAt),
    };
  }

  state(): AgentState {
    const { terminal, settings, rollouts } = this;
    if (this.activity === "starting" && !this.hasStarted()) return { ...STARTING, refusal: this.refusal() };
    const progress = rollouts.poll();
    const announced = this.announcements.state ?? "idle";
    // Either of the two can be ahead, both when work starts and when it ends.
    const activity = announced === "idle" && progress.isAtWork ? "working" : announced;
    if (activity !== this.activity) this.activitySince = terminal.now();
    this.activity = activity;
    const hasJob = progress.hasSubagentAtWork || (settings.waitsForCommands && showsBackgroundCommand(terminal.frame));
    return {
      activity,
      prompts: progress.prompts,
      settled: activity === "idle" && this.hasSettled(progress),
      hasBackgroundJob: activity === "idle" && hasJob,
      answer: progress.answer,
      tool: activity === "idle" ? undefined : progress.tool,
      dialog: activity === "blocked" ? this.dialog() : undefined,
      retry: activity === "working" ? this.retries.poll(progress.exchanges, [...rollouts.threads.keys()]) : undefined,
      failure: progress.turn?.outcome === "failed" ? progress.turn.error : undefined,
    };
  }

  private hasStarted(): boolean {
    const { state, starts } = this.announcements;
    return starts > 0 || (state === "idle" && promptBoxText(this.terminal.frame) !== undefined);
  }

  /** Codex saves the answer to each question that it asks as it starts, so a driven run gives none. */
  private refusal(): string | undefined {
    const { terminal } = this;
    const menu = this.settings.isDriven ? readMenu(terminal.frame) : undefined;
    this.menuSince = menu ? (this.menuSince ?? terminal.now()) : undefined;
    if (!menu || terminal.now() < (this.menuSince as number) + MENU_LIMIT) return undefined;
    if (asksForSignIn(terminal.frame)) return "Codex is not signed in. Sign in with `codex login`, or add a script";
    const asked = this.announcements.busyIds.has("startup/trust")
      ? "whether to trust this folder"
      : `"${safeLine(menu, 160)}"`;
    return `Codex asks ${asked}, and would save the answer. Start it there once yourself, and answer`;
  }

  /** The announcement can come a second before the dialog, and a key that is sent then goes to the prompt box. */
  private dialog(): AgentState["dialog"] {
    const { terminal } = this;
    const kind = this.announcements.dialogKind;
    const text = readDialog(terminal.frame, kind);
    if (!text) return unreadDialog(kind, terminal.now() - Math.max(this.activitySince, this.dialogSeenAt));
    this.dialogSeenAt = terminal.now();
    return { kind, text };
  }

  private hasSettled({ answer = "" }: Progress): boolean {
    const { terminal } = this;
    // Keys since the turn's end, such as those of /new, may have taken its answer off the screen.
    const lastWords = this.settings.reshoot?.lastWords ?? (terminal.lastInputAt > this.activitySince ? "" : answer);
    return hasScreenSettled(terminal, this.activitySince, lastWords, showsWork(terminal.frame));
  }
}
