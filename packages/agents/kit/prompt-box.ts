import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentState,
  CutShort,
  encodePaste,
  type LiveTerminal,
  pressEnter,
  typeText,
  unanswered,
  type Waiter,
} from "@tuicast/recorder";
import { type Frame, showsEndOf } from "@tuicast/terminal";

export const ESCAPE = "\x1b";
export const CTRL_C = "\x03";
export const DOWN = "\x1b[B";

const MAX_TYPED_LENGTH = 200;

// All in seconds.
const ECHO_LIMIT = 15;
const ENTER_AGAIN = 3;
const SUBMIT_LIMIT = 60;
const MENU_DRAWN = 0.3;

export interface PromptBoxLook {
  /** The agent's, for messages. */
  title: string;
  /** What the box holds, down to the cursor; nothing while there is no box, as at a dialog. */
  read(frame: Frame): string | undefined;
  /** Matches text that must be pasted, since its keys would open a menu or switch the box's mode. */
  untypable: RegExp;
  /** Puts in text that is not typed, where one paste would not arrive as it is. */
  paste?(text: string, waiter: Waiter): Promise<void>;
}

/** Puts text in an agent's prompt box, and submits it. */
export class PromptBox {
  constructor(
    private readonly terminal: LiveTerminal,
    private readonly look: PromptBoxLook,
    private readonly latest: () => AgentState,
  ) {}

  /** Returns once `isTaken`, which may throw if it never will be. */
  async prompt(text: string, waiter: Waiter, pace: number | undefined, isTaken: () => boolean): Promise<void> {
    const { terminal } = this;
    await this.awaitBox(waiter);
    const canBeTyped = text.length <= MAX_TYPED_LENGTH && !/[\x00-\x1f]/.test(text) && !this.look.untypable.test(text);
    if (canBeTyped) await typeText(terminal, text, waiter, pace);
    else if (this.look.paste) await this.look.paste(text, waiter);
    else terminal.send(encodePaste(text, terminal.emulator.inputModes));
    await waiter.within(ECHO_LIMIT, () => this.holds(text) || /\[Pasted/.test(this.text ?? ""));
    // Enter can be lost while the agent is still loading; on an empty box it does nothing.
    for (const deadline = terminal.now() + SUBMIT_LIMIT; terminal.now() < deadline; ) {
      if (this.text !== undefined) await pressEnter(terminal, waiter);
      if (await waiter.within(ENTER_AGAIN, isTaken)) return;
    }
    this.failAtDialog();
    throw new CutShort("failed", `${this.look.title} did not take the prompt`);
  }

  /** Types a `/command` or a `!command`, once the agent has settled. Returns when the box no longer holds it. */
  async command(text: string, waiter: Waiter, pace: number | undefined): Promise<void> {
    const { terminal } = this;
    const line = text.trim().replace(/^(?![/!])/, "/");
    await this.awaitBox(waiter, () => this.latest().settled);
    // An argument that arrives before the space after the name has closed the menu can empty the box.
    const name = /^\S+ ?/.exec(line)?.[0] ?? line;
    const typeFrom = async (start: number, typed: string): Promise<void> => {
      await typeText(terminal, typed.slice(start), waiter, pace);
      await waiter.within(ECHO_LIMIT, () => this.holds(typed) && terminal.quietFor > MENU_DRAWN);
    };
    await typeFrom(0, name);
    if (name !== line) await typeFrom(name.length, line);
    // For a command that takes arguments, the first Enter only completes its name. Any other text is not sent.
    for (const deadline = terminal.now() + SUBMIT_LIMIT; terminal.now() < deadline && this.holds(line); ) {
      await pressEnter(terminal, waiter);
      if (await waiter.within(ENTER_AGAIN, () => !this.holds(line))) return;
    }
    throw new CutShort("failed", `${this.look.title} did not take the command ${name.trim()}`);
  }

  /** A dialog that has opened in the box's place would take the typed keys for an answer. */
  private async awaitBox(waiter: Waiter, isReady = () => true): Promise<void> {
    if (!(await waiter.within(ECHO_LIMIT, () => this.text !== undefined && isReady()))) this.failAtDialog();
  }

  private failAtDialog(): void {
    const { dialog } = this.latest();
    if (dialog) throw unanswered(dialog);
  }

  private get text(): string | undefined {
    return this.look.read(this.terminal.frame);
  }

  private holds(typed: string): boolean {
    const { text } = this;
    return text !== undefined && showsEndOf(text, typed);
  }
}

/** For quitting, when the run's own waits have ended. It also returns when the program exits. */
export async function waitWhileRunning(terminal: LiveTerminal, seconds: number, isDone = () => false): Promise<void> {
  const deadline = terminal.now() + seconds;
  while (!terminal.exit && terminal.now() < deadline && !isDone()) await sleep(40);
}

/**
 * Presses Ctrl+C twice at most, since the first may only empty the box. It is pressed only while the agent is idle: any
 * key at a dialog would put an answer in the record that nobody gave.
 */
export async function quitIfIdle(terminal: LiveTerminal, seconds: number, latest: () => AgentState): Promise<void> {
  for (let presses = 0; presses < 2 && latest().activity === "idle" && !terminal.exit; presses++) {
    terminal.send(CTRL_C);
    await waitWhileRunning(terminal, seconds);
  }
}
