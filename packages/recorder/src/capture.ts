import { causeOf, fileError, formatSize, roundTime, type Size, shellQuote } from "@tuicast/base";
import type { KeyPress } from "@tuicast/bundle";
import type { Chord } from "@tuicast/scenario";
import { frameText, type Theme, themeToHex } from "@tuicast/terminal";
import { type Agent, type AgentSession, CutShort } from "./agent.ts";
import { CastLog } from "./cast-log.ts";
import { forwardPipedInput, HostTerminal, hostSize } from "./host-terminal.ts";
import { LiveTerminal } from "./live-terminal.ts";
import type { Journal, PartialFolder, RunFile } from "./partial.ts";
import { ProcessFamily } from "./processes.ts";
import { describeExit, loadPty } from "./pty.ts";
import type { StepOptions } from "./step-options.ts";
import { StepRunner } from "./step-runner.ts";
import { Supervisor } from "./supervisor.ts";
import { TurnTracker } from "./turn-tracker.ts";

export interface Status {
  /** 0 before the first prompt. */
  turn: number;
  tool?: string;
  phase: string;
  /** Seconds since the start. */
  elapsed: number;
}

/** Who gives the program its input: steps, the user at their terminal, or whatever is piped in. */
export type Control =
  { by: "steps"; steps: StepOptions } | { by: "hand"; markerKey?: Chord } | { by: "pipe"; forwardInput: boolean };

export interface CaptureOptions {
  agent: Agent;
  control: Control;
  folder: PartialFolder;
  /** By hand, the default is the terminal's own size, and its resizes are followed. */
  size?: Size;
  theme?: Theme;
  timeout: number;
  captureInput: boolean;
  facts: Pick<Journal, "settings" | "scenario" | "suite" | "source" | "imported" | "redacted" | "edited" | "warnings">;
  signal?: AbortSignal;
  onStatus?: (status: Status) => void;
}

export interface Captured extends RunFile {
  /** The screen at `end`. */
  screen: string;
}

/** A program that exits this soon after `/exit` was entered did so because of it. */
const QUIT_SECONDS = 10;

/** Keeps the manifest far within its limit. */
const MOST_KEYS = 10_000;

const UNLISTED =
  "`ps` is missing or failed, so only the program's own process group was ended. A daemon that it started may still run";

/** The last moment that shows the transcript, for an agent that quit by itself or was told to by hand. */
function endOfAgent(terminal: LiveTerminal): number | undefined {
  const line = terminal.lastLine;
  const wasTold =
    line && /^(\/|(exit|quit|:q)\r?$)/.test(line.text) && terminal.lastInputAt - (line.submittedAt ?? 0) < QUIT_SECONDS;
  const last = terminal.lastAlternateFrame?.time;
  return wasTold && last !== undefined && last - (line.submittedAt ?? 0) < 1 ? roundTime(line.start - 0.001) : last;
}

/** Leaves out the keys that quit the program. */
function keepKey(journal: Journal, press: KeyPress): void {
  if (journal.end !== undefined) return;
  journal.keys ??= [];
  if (journal.keys.length < MOST_KEYS) journal.keys.push({ ...press, time: roundTime(press.time) });
}

/** One program, from its start until no process of it is left. Nothing that happens after the start makes it throw. */
class Capture {
  private readonly session: AgentSession;
  private readonly tracker: TurnTracker;
  private readonly supervisor: Supervisor;

  constructor(
    private readonly options: CaptureOptions,
    private readonly terminal: LiveTerminal,
    private readonly log: CastLog,
    private readonly journal: Journal,
  ) {
    this.session = options.agent.attach(terminal);
    this.tracker = new TurnTracker(terminal, journal);
    this.supervisor = new Supervisor(terminal, {
      timeout: options.timeout,
      signal: options.signal,
      onTick: () => this.tick(),
    });
  }

  async run(family: ProcessFamily): Promise<Captured> {
    const { terminal, journal, session } = this;
    const { agent, control } = this.options;
    try {
      await this.work();
      journal.ended = "completed";
    } catch (error) {
      journal.ended = error instanceof CutShort ? error.ending : "failed";
      journal.reason = causeOf(error);
    }
    const isWiped = terminal.exit !== undefined && terminal.lastAlternateFrame && agent.info;
    const screen = frameText((isWiped && terminal.lastAlternateFrame) || terminal.frame);
    if (!terminal.exit) journal.end = terminal.now();
    else journal.end = agent.info ? endOfAgent(terminal) : session.endBeforeQuit?.();
    this.save();
    if (!terminal.exit) {
      this.report("closing");
      await family.survey();
      if (control.by === "steps") await session.quit?.();
    }
    await family.end();
    if (family.isUnlisted) journal.warnings.push(UNLISTED);
    journal.exit = await terminal.exited;
    this.log.close();
    const checkpoint = session.checkpoint?.();
    session.close?.();
    const finished = terminal.cast.onCastClock(journal);
    this.options.folder.save({ pid: process.pid, journal: finished, checkpoint });
    // What a program that never got going printed is the best clue to why.
    return {
      journal: finished,
      checkpoint,
      screen: this.tracker.state.activity === "starting" ? terminal.screen || screen : screen,
    };
  }

  private async work(): Promise<void> {
    const { terminal, supervisor } = this;
    const { control, agent } = this.options;
    if (control.by === "steps")
      return new StepRunner(terminal, this.session, this.tracker, supervisor, control.steps).play();
    await supervisor.within(Number.POSITIVE_INFINITY, () => terminal.exit !== undefined);
    if (agent.info && terminal.exit?.status)
      throw new CutShort("failed", `${agent.info.name} ${describeExit(terminal.exit)}`);
  }

  private tick(): void {
    this.tracker.update(this.session.state());
    this.save();
    const { activity, retry, hasBackgroundJob, refusal } = this.tracker.state;
    const phase = { starting: "starting", working: "working", blocked: "at a dialog", idle: "recording" }[activity];
    this.report(retry ? "retrying" : hasBackgroundJob ? "waiting for a background job" : phase);
    const failure = this.log.failure ?? refusal;
    if (failure) throw new CutShort("failed", failure);
  }

  private report(phase: string): void {
    const { prompts, tool } = this.tracker.state;
    if (this.options.control.by !== "hand")
      this.options.onStatus?.({ turn: prompts, tool, phase, elapsed: this.terminal.now() });
  }

  private save(): void {
    const journal = this.terminal.cast.onCastClock(this.journal);
    this.options.folder.save({ pid: process.pid, journal, checkpoint: this.session.checkpoint?.() });
  }
}

/** Runs the program and records it into the partial folder. It throws only if the program was never started. */
export async function capture(options: CaptureOptions): Promise<Captured> {
  const { agent, control, folder, captureInput, theme } = options;
  const library = await loadPty();
  options.signal?.throwIfAborted();
  const host = control.by === "hand" ? await HostTerminal.take() : undefined;
  let stopForwarding: (() => void) | undefined;
  try {
    const size = options.size ?? hostSize();
    const startedAt = Date.now();
    const command = agent.displayCommand ?? agent.launch.command;
    const journal: Journal = {
      command,
      agent: agent.info,
      ...options.facts,
      startedAt,
      turns: [],
      dialogs: [],
      retries: [],
    };
    journal.settings = { size: formatSize(size), ...journal.settings };
    folder.save({ pid: process.pid, journal });
    let log: CastLog;
    try {
      log = new CastLog(folder.castPath, {
        ...size,
        terminalType: agent.launch.env.TERM,
        theme: theme ? themeToHex(theme) : host?.theme,
        timestamp: startedAt / 1000,
        command: command.map(shellQuote).join(" "),
        title: journal.scenario?.name,
      });
    } catch (error) {
      throw fileError(folder.castPath, "write", error);
    }
    // A daemon that a person starts by hand, such as tmux, is meant to stay.
    const family = new ProcessFamily(control.by !== "hand");
    const launch = { ...agent.launch, env: { ...agent.launch.env, ...family.env } };
    const isWatched = control.by === "steps" || agent.info !== undefined;
    const terminal = new LiveTerminal(library, launch, log, {
      size,
      startedAt,
      isWatched,
      theme,
      captureInput,
      // Piped input is sent as it is, and an agent's adapter sends and reads the classic keys.
      offersKittyKeys: control.by === "steps" && !agent.info,
      // What a person types is stored only on request. The keys of steps are in the scenario anyway.
      onKey: control.by === "steps" ? (press) => keepKey(journal, press) : undefined,
      warn: (warning) => journal.warnings.push(warning),
      host: host?.show,
    });
    family.adopt(terminal.pty.pid);
    const run = new Capture(options, terminal, log, journal);
    if (control.by === "hand") host?.connect(terminal, control.markerKey, options.size === undefined);
    if (control.by === "pipe" && control.forwardInput) stopForwarding = forwardPipedInput(terminal);
    return await run.run(family);
  } finally {
    stopForwarding?.();
    host?.release();
  }
}
