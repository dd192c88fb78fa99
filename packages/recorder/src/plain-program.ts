import { resolve } from "node:path";
import { inputError } from "@tuicast/base";
import which from "which";
import type { Agent, AgentState, Pilot, Waiter } from "./agent.ts";
import { encodePaste } from "./keys.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Launch } from "./pty.ts";
import { pressEnter, typeText } from "./typing.ts";

/** A screen that has not changed for this many seconds ends a turn. */
const QUIET = 1;
const QUIET_AT_START = 0.4;
/** A program that prints nothing, or never stops, is taken to be ready after this long. */
const SILENT_START = 5;
const BUSY_START = 2;

class PlainPilot implements Pilot {
  private prompts = 0;
  private firstOutputAt: number | undefined;
  private isReady = false;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly isDriven: boolean,
  ) {}

  state(): AgentState {
    const { terminal, prompts } = this;
    if (!this.isDriven) return { activity: "idle", prompts, settled: true };
    const now = terminal.now();
    if (terminal.frame.number > 0) this.firstOutputAt ??= now;
    this.isReady ||=
      this.firstOutputAt === undefined
        ? now > SILENT_START
        : terminal.quietFor > QUIET_AT_START || now > this.firstOutputAt + BUSY_START;
    const settled = terminal.exit !== undefined || terminal.quietFor > QUIET;
    return { activity: this.isReady ? "idle" : "starting", prompts, settled };
  }

  async prompt(text: string, waiter: Waiter): Promise<void> {
    await this.command(text, waiter);
    this.prompts++;
  }

  async command(text: string, waiter: Waiter): Promise<void> {
    const lines = text.replace(/\r?\n$/, "");
    const modes = this.terminal.emulator.inputModes;
    if (/[\n\t]/.test(lines) && modes.bracketedPaste) this.terminal.send(encodePaste(lines, modes));
    else await typeText(this.terminal, lines, waiter);
    await pressEnter(this.terminal, waiter);
  }
}

/** The absolute path of a program, as the shell would find it from `cwd`. */
export function findProgram(name: string, cwd: string, path: string | undefined): string | undefined {
  const found = which.sync(name.includes("/") ? resolve(cwd, name) : name, { path, nothrow: true });
  return found ? resolve(found) : undefined;
}

/** Any terminal program. It has no record, and its turns end on a quiet screen. */
export function plainProgram(launch: Omit<Launch, "echo">, isDriven: boolean): Agent {
  const [name = "", ...args] = launch.command;
  // A relative path is the workspace's if it is there, and else the one that the user's own shell would run.
  const file = findProgram(name, launch.cwd, launch.env.PATH) ?? findProgram(name, ".", launch.env.PATH);
  if (!file)
    throw inputError(
      "program-not-found",
      `${name}: ${name.includes("/") ? "not an executable file" : "command not found"}`,
    );
  return {
    launch: { ...launch, command: [name.includes("/") ? file : name, ...args], echo: true },
    displayCommand: launch.command,
    attach: (terminal) => new PlainPilot(terminal, isDriven),
  };
}
