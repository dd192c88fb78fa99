import { type AgentSession, type AgentState, type LiveTerminal, STARTING, type Waiter } from "@tuicast/recorder";
import { CTRL_C, ESCAPE, PromptBox, type PromptBoxLook, waitWhileRunning } from "../kit/index.ts";
import { TITLE } from "./find.ts";
import { asGiven, literal, paste } from "./literal.ts";
import { keysToAnswer } from "./replay.ts";
import { asksForTrust, keyTowardsYes, promptBoxText } from "./screen.ts";
import type { Checkpoint } from "./snapshot.ts";
import type { ClaudeCodeState } from "./state.ts";
import { SKILLS_PLUGIN } from "./tool-names.ts";

// All in seconds.
const INTERRUPT_LIMIT = 5;
const CLEAR_LIMIT = 15;
const QUIT_LIMIT = 5;
/** A second Ctrl+C quits only if it comes soon after the first. */
const QUIT_AGAIN = 0.15;
/** Claude Code ignores keys at a dialog that has just opened. */
const TRUST_KEY_PAUSE = 1;

const UNTRUSTED = `${TITLE} asks whether you trust this folder, and would save the answer for its whole repository. Start claude there once and answer, or give the scenario a workspace of its own`;

export interface SessionSettings {
  isDriven: boolean;
  /** Whether the folder is the run's own, so that trust in it reaches nothing of the user's. */
  mayTrust: boolean;
  /** What the run's editor puts in the prompt box. */
  editorFile?: string;
  skillsInPlugin: readonly string[];
}

/** Operates Claude Code's TUI by sending keys. */
export class ClaudeCodeSession implements AgentSession {
  private latest: AgentState = STARTING;
  private readonly box: PromptBox;
  private readonly warnings: string[] = [];

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly live: ClaudeCodeState,
    private readonly settings: SessionSettings,
  ) {
    const look: PromptBoxLook = {
      title: TITLE,
      read: promptBoxText,
      untypable: /^\s*[/!?]|@/,
      paste: (text, waiter) => paste(terminal, text, waiter, settings.editorFile),
    };
    this.box = new PromptBox(terminal, look, () => this.latest);
  }

  state(): AgentState {
    const { terminal, settings } = this;
    this.latest = this.live.state();
    if (!settings.isDriven || this.latest.activity !== "starting" || !asksForTrust(terminal.frame)) return this.latest;
    if (!settings.mayTrust) return { ...this.latest, refusal: UNTRUSTED };
    if (terminal.quietFor > TRUST_KEY_PAUSE) terminal.send(keyTowardsYes(terminal.frame), "");
    return this.latest;
  }

  async prompt(text: string, waiter: Waiter, pace?: number): Promise<void> {
    await this.clearReturnedPrompt(waiter);
    const before = this.latest.prompts;
    await this.box.prompt(literal(text), waiter, pace, () => this.latest.prompts > before);
    const taken = this.live.turn?.prompt;
    const given = asGiven(text).replace(/\r\n?/g, "\n").trim().normalize();
    if (taken === undefined || taken.normalize() === given) return;
    this.warnings.push(
      `${TITLE} changed prompt ${before + 1}, as it does to one with invisible or control characters. The record has what the model got`,
    );
  }

  async command(text: string, waiter: Waiter, pace?: number): Promise<void> {
    await this.clearReturnedPrompt(waiter);
    const line = text
      .trim()
      .replace(/^\/?(\S+)/, (whole, name: string) =>
        this.settings.skillsInPlugin.includes(name) ? `/${SKILLS_PLUGIN}:${name}` : whole,
      );
    await this.box.command(line, waiter, pace);
  }

  answerPermission(answer: "allow" | "reject"): void {
    this.terminal.send(answer === "allow" ? keyTowardsYes(this.terminal.frame) : ESCAPE);
  }

  readonly keysToAnswer = keysToAnswer;

  async interrupt(): Promise<void> {
    this.terminal.send(ESCAPE);
  }

  async quit(): Promise<void> {
    const { terminal } = this;
    if (this.live.state().activity === "working") {
      terminal.send(ESCAPE);
      await waitWhileRunning(terminal, INTERRUPT_LIMIT, () => this.live.state().settled);
    }
    // Any key at a dialog would put an answer in the record that nobody gave. The signal that follows ends it in good order.
    const { activity, hasBackgroundJob } = this.live.state();
    if (activity !== "idle" || hasBackgroundJob) return;
    // The first may only empty the box or close a view.
    for (let presses = 0; presses < 3; presses++) {
      terminal.send(CTRL_C);
      await waitWhileRunning(terminal, QUIT_AGAIN);
    }
    await waitWhileRunning(terminal, QUIT_LIMIT);
  }

  checkpoint(): Checkpoint {
    return { ...this.live.checkpoint(), warnings: this.warnings };
  }

  /** Escape before any reply puts the prompt back in the box, where the next would be added to it. */
  private async clearReturnedPrompt(waiter: Waiter): Promise<void> {
    if (!this.live.holdsReturnedPrompt()) return;
    this.terminal.send(CTRL_C, "");
    await waiter.within(CLEAR_LIMIT, () => !this.live.holdsReturnedPrompt());
  }
}
