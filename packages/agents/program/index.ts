import { inputError } from "@tuicast/base";
import {
  type AgentSession,
  type AgentState,
  encodePaste,
  type LiveTerminal,
  pressEnter,
  typeText,
  type Waiter,
} from "@tuicast/recorder";
import { type Adapter, findProgram, runEnvironment } from "../kit/index.ts";

/** A screen that has not changed for this many seconds ends a turn. */
const QUIET = 1;
const QUIET_AT_START = 0.4;
/** A program that prints nothing, or never stops, is taken to be ready after this long. */
const SILENT_START = 5;
const BUSY_START = 2;

class ProgramSession implements AgentSession {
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

/** A relative path is the workspace's if it is there, and else the one that the user's own shell would run. */
function executable(name: string, cwd: string, env: NodeJS.ProcessEnv): string {
  const file = findProgram(name, cwd, env.PATH) ?? findProgram(name, ".", env.PATH);
  if (file) return file;
  throw inputError(
    "program-not-found",
    `${name}: ${name.includes("/") ? "not an executable file" : "command not found"}`,
  );
}

/** Any terminal program, named by `bin`. It has no record, and its turns end on a quiet screen. */
export const program: Adapter = {
  name: "program",
  title: "another program",
  installAdvice: "Name a program that is installed",
  settings: {},
  renamedTools: {},
  find: async (bin = "", env) => ({ path: executable(bin, ".", env), version: "" }),
  async prepare(setup) {
    const { bin = "", args, cwd, isDriven } = setup;
    const env = runEnvironment(setup, setup.env);
    const file = executable(bin, cwd, env);
    return {
      launch: { command: [bin.includes("/") ? file : bin, ...args], cwd, env, echo: true },
      displayCommand: [bin, ...args],
      attach: (terminal) => new ProgramSession(terminal, isDriven),
    };
  },
};
