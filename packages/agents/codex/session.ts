import {
  type AgentSession,
  type AgentState,
  type LiveTerminal,
  pressEnter,
  STARTING,
  type Waiter,
} from "@tuicast/recorder";
import { ESCAPE, PromptBox, quitIfIdle, waitWhileRunning } from "../kit/index.ts";
import { TITLE } from "./find.ts";
import { keysToAnswer } from "./replay.ts";
import { asksForWorktree, promptBoxText } from "./screen.ts";
import type { Checkpoint } from "./snapshot.ts";
import type { CodexState } from "./state.ts";

const CTRL_T = "\x14";

// In seconds.
const INTERRUPT_LIMIT = 2.5;
const MENU_LIMIT = 15;
const QUIT_LIMIT = 4;

/** Even pasted, a leading `!` or `/name` runs a command, and a final `@file` or `$skill` opens a menu. Codex trims the spaces. */
function literal(text: string): string {
  return text.replace(/^[!/]/, " $&").replace(/[@$]\S*$/, "$& ");
}

/** Operates Codex's TUI by sending keys. */
export class CodexSession implements AgentSession {
  private latest: AgentState = STARTING;
  private readonly box: PromptBox;

  /** No setting opens the view of the whole transcript, so with `opensTranscript` its key is pressed once. */
  constructor(
    private readonly terminal: LiveTerminal,
    private readonly live: CodexState,
    private opensTranscript: boolean,
  ) {
    const look = { title: TITLE, read: promptBoxText, untypable: /^\s*[/!?]|[@$]/ };
    this.box = new PromptBox(terminal, look, () => this.latest);
  }

  state(): AgentState {
    this.latest = this.live.state();
    if (this.opensTranscript && this.latest.activity !== "starting") {
      this.opensTranscript = false;
      this.terminal.pty.write(CTRL_T);
    }
    return this.latest;
  }

  prompt(text: string, waiter: Waiter, pace?: number): Promise<void> {
    const before = this.latest.prompts;
    return this.box.prompt(literal(text), waiter, pace, () => this.latest.prompts > before);
  }

  async command(text: string, waiter: Waiter, pace?: number): Promise<void> {
    const { terminal } = this;
    await this.box.command(text, waiter, pace);
    await waiter.within(MENU_LIMIT, () => this.latest.activity !== "idle" || this.latest.settled);
    // A run stays in its folder.
    if (asksForWorktree(terminal.frame)) await pressEnter(terminal, waiter);
  }

  /** The first choice of every dialog allows once. */
  answerPermission(answer: "allow" | "reject"): void {
    this.terminal.send(answer === "allow" ? "\r" : ESCAPE);
  }

  readonly keysToAnswer = keysToAnswer;

  async interrupt(): Promise<void> {
    this.terminal.send(ESCAPE);
  }

  async quit(): Promise<void> {
    const { terminal } = this;
    if (this.state().activity === "working") {
      terminal.send(ESCAPE);
      await waitWhileRunning(terminal, INTERRUPT_LIMIT, () => this.state().activity !== "working");
    }
    await quitIfIdle(terminal, QUIT_LIMIT, () => this.latest);
  }

  checkpoint(): Checkpoint {
    return this.live.checkpoint();
  }
}
