import { callShownIn, type Dialog } from "@tuicast/bundle";
import type { ScriptedCall } from "@tuicast/scenario";
import type { AgentSession, AgentState } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";

/** How far the scripted model has come. */
export interface ScriptProgress {
  readonly openCalls: ScriptedCall[];
  readonly isInterruptionDue: boolean;
  endTurn(): void;
}

const DISMISS = "\x1b";

// All in seconds.
/** A key that follows another sooner could reach a dialog that has not yet moved on. */
const BETWEEN_KEYS = 0.4;
/** How long a key may take to change the screen. */
const KEY_SHOWS = 3;
const INTERRUPT_AGAIN = 4;
/** An allowed call gets this long to start. */
const AFTER_DIALOG = 1;

/** Does what a script says that the user did: answers the dialogs of its calls, and interrupts. */
export class ScriptedUser {
  private readonly answered = new Set<ScriptedCall>();
  private readonly permissions = new Map<Dialog, "allow" | "reject" | undefined>();
  private keys: string[] = [];
  private interruptedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly session: AgentSession,
    private readonly progress: ScriptProgress,
  ) {}

  /** A dialog that cannot be told from that of a call to be rejected is rejected, so that such a call never runs. */
  permissionFor(dialog: Dialog): "allow" | "reject" | undefined {
    if (this.permissions.has(dialog)) return this.permissions.get(dialog);
    const { openCalls } = this.progress;
    const asking = openCalls.filter(({ permission }) => permission === "allow" || permission === "reject");
    const waiting = asking.filter((call) => !this.answered.has(call));
    const call = callShownIn(dialog.text, waiting) ?? asking.find(({ permission }) => permission === "reject");
    const answer = (call ?? asking[0])?.permission as "allow" | "reject" | undefined;
    if (call) this.answered.add(call);
    this.permissions.set(dialog, answer);
    return answer;
  }

  answers({ kind }: Dialog): boolean {
    if (kind === "question") return this.keys.length > 0 || this.nextQuestion !== undefined;
    return this.progress.openCalls.some(({ permission }) => permission === "allow" || permission === "reject");
  }

  answerQuestion(): void {
    const call = this.nextQuestion;
    if (!call || this.keys.length) return;
    this.answered.add(call);
    this.keys = call.answers?.length ? (this.session.keysToAnswer?.(call.input, call.answers) ?? []) : [DISMISS];
  }

  /** Sends the next key that is due. */
  act({ activity }: AgentState): void {
    const { terminal } = this;
    const sinceKey = terminal.now() - terminal.lastInputAt;
    if (this.keys.length) {
      const hasShown = terminal.frame.time > terminal.lastInputAt || sinceKey > KEY_SHOWS;
      if (activity !== "blocked") this.keys = [];
      else if (hasShown && sinceKey > BETWEEN_KEYS) terminal.send(this.keys.shift() as string);
    } else if (activity === "working" && this.progress.isInterruptionDue && sinceKey > AFTER_DIALOG) {
      if (terminal.now() < this.interruptedAt + INTERRUPT_AGAIN) return;
      this.interruptedAt = terminal.now();
      void this.session.interrupt?.();
    }
  }

  private get nextQuestion(): ScriptedCall | undefined {
    if (!this.session.keysToAnswer) return undefined;
    return this.progress.openCalls.find((call) => call.answers && !this.answered.has(call));
  }
}
