import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentSession,
  type AgentState,
  CutShort,
  type LiveTerminal,
  STARTING,
  type Waiter,
} from "@tuicast/recorder";
import { ESCAPE, PromptBox, type PromptBoxLook, quitIfIdle, waitWhileRunning } from "../kit/index.ts";
import { TITLE } from "./find.ts";
import type { Guard } from "./guard.ts";
import { keysToAnswer } from "./replay.ts";
import { asksForReason, asksForSignIn, hasPromptBox, promptBoxText } from "./screen.ts";
import { drawEarlierMessages } from "./scroll-back.ts";
import type { Checkpoint } from "./snapshot.ts";
import type { OpenCodeState } from "./state.ts";

// All in seconds.
const INTERRUPT_LIMIT = 2.5;
const QUIT_LIMIT = 3;
const REASON_SHOWN = 0.5;

/** Even pasted, a leading `/name` runs a command, a final `@file` opens a menu, and `exit` alone quits. */
function literal(text: string): string {
  if (/^\s*(exit|quit|:q)\s*$/.test(text)) return `${text.trim()}\u200b`;
  return text.replace(/^\//, " /").replace(/@\S*$/, "$& ");
}

/** Operates OpenCode's TUI by sending keys. */
export class OpenCodeSession implements AgentSession {
  private latest: AgentState = STARTING;
  private isRejecting = false;
  private readonly box: PromptBox;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly live: OpenCodeState,
    private readonly guard?: Guard,
  ) {
    const look: PromptBoxLook = {
      title: TITLE,
      read: (frame) => (hasPromptBox(frame) ? promptBoxText(frame) : undefined),
      untypable: /^\s*[/!?]|@/,
    };
    this.box = new PromptBox(terminal, look, () => this.latest);
  }

  state(): AgentState {
    const state = this.live.state();
    this.latest = this.guard?.check(state, this.terminal) ?? state;
    if (state.activity === "idle") this.isRejecting = false;
    if (this.isRejecting) this.confirmRejection();
    return this.latest;
  }

  prompt(text: string, waiter: Waiter, pace?: number): Promise<void> {
    const before = this.latest.prompts;
    return this.box.prompt(literal(text), waiter, pace, () => {
      // Without a database, the only sign that the prompt arrived is that work starts.
      if (this.latest.prompts > before || (!this.live.progress && this.latest.activity !== "idle")) return true;
      if (!asksForSignIn(this.terminal.frame)) return false;
      throw new CutShort("failed", "OpenCode has no model to use. Sign in with `opencode auth login`, or add a script");
    });
  }

  command(text: string, waiter: Waiter, pace?: number): Promise<void> {
    return this.box.command(text, waiter, pace);
  }

  answerPermission(answer: "allow" | "reject"): void {
    this.isRejecting = answer === "reject";
    this.terminal.send(answer === "allow" ? "\r" : ESCAPE);
  }

  readonly keysToAnswer = keysToAnswer;

  async interrupt(): Promise<void> {
    for (const _ of [1, 2]) {
      this.terminal.send(ESCAPE);
      await sleep(250);
    }
  }

  drawEarlier(waiter: Waiter, isAllShown: () => boolean): Promise<void> {
    return drawEarlierMessages(this.terminal, waiter, isAllShown);
  }

  async quit(): Promise<void> {
    const { terminal } = this;
    // A turn that is abandoned instead of interrupted would resume later, with nobody watching.
    for (let tries = 0; tries < 3 && this.state().activity === "working" && !terminal.exit; tries++) {
      await this.interrupt();
      await waitWhileRunning(terminal, INTERRUPT_LIMIT, () => this.state().activity !== "working");
    }
    await quitIfIdle(terminal, QUIT_LIMIT, () => this.latest);
  }

  checkpoint(): Checkpoint {
    return this.live.checkpoint();
  }

  close(): void {
    this.live.close();
  }

  /** Only once, since a second Enter could reach the next dialog and allow it. */
  private confirmRejection(): void {
    const { terminal } = this;
    if (terminal.now() < terminal.lastInputAt + REASON_SHOWN || !asksForReason(terminal.frame)) return;
    this.isRejecting = false;
    terminal.send("\r");
  }
}
