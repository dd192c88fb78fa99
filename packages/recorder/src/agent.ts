import type { AgentInfo, AgentRecord, Dialog, Ending, NativeMember, Retry } from "@tuicast/bundle";
import type { LiveTerminal } from "./live-terminal.ts";
import type { Launch } from "./pty.ts";

/** A program that is ready to be started and recorded. An adapter makes it. */
export interface Agent {
  /** Absent for a program that keeps no record. */
  info?: AgentInfo;
  launch: Launch;
  /** The command as the bundle names it, where that differs from the one launched. */
  displayCommand?: string[];
  attach(terminal: LiveTerminal): AgentSession;
}

/** Reads the state of one running program, and sends it prompts and answers. */
export interface AgentSession {
  /** Called many times a second. */
  state(): AgentState;
  /** Sends the text literally, and returns once the program has taken it. */
  prompt(text: string, waiter: Waiter, pace?: number): Promise<void>;
  command(text: string, waiter: Waiter, pace?: number): Promise<void>;
  /** For a shell at its prompt: enters a command, and returns once the prompt is back. */
  run?(command: string, waiter: Waiter, options: { pace?: number; timeout: number }): Promise<void>;
  /** For a shell, while hidden: has it draw a new prompt if it can, and returns the row on which that starts. */
  freshPrompt?(waiter: Waiter): Promise<number | undefined>;
  /** For a program that has exited by itself: the last moment before it was told to, if it was. */
  endBeforeQuit?(): number | undefined;
  answerPermission?(answer: "allow" | "reject"): void;
  /** The keys that answer a call of `question`, each as the bytes to send. */
  keysToAnswer?(input: unknown, answers: readonly string[][]): string[];
  /** Presses the keys that stop the turn at work. */
  interrupt?(): Promise<void>;
  /** For a reshoot, where the program opens only the end of a stored transcript: has it draw all that fits. */
  drawEarlier?(waiter: Waiter, isAllShown: () => boolean): Promise<void>;
  /** Asks the program to leave in good order. Whatever is still there afterwards is signalled. */
  quit?(): Promise<void>;
  /** JSON that tells the adapter where this run's record is, even after the recorder was killed. */
  checkpoint?(): unknown;
  close?(): void;
}

export interface AgentState {
  activity: "starting" | "idle" | "working" | "blocked";
  /** How many prompts the program has taken in this run. It never goes down, and counts no copy of a prompt. */
  prompts: number;
  /** Whether it is idle and its screen has caught up. */
  settled: boolean;
  /** For a shell: whether it is waiting for a command. */
  isAtPrompt?: boolean;
  /** Whether a job is running that will start more work when it finishes. */
  hasBackgroundJob?: boolean;
  /** The last text of the latest turn. */
  answer?: string;
  /** The tool that is running. */
  tool?: string;
  dialog?: Pick<Dialog, "kind" | "text">;
  retry?: PendingRetry;
  /** Why the latest turn failed. */
  failure?: string;
  /** What the scenario asks for and the agent will not obey. It ends the run. */
  refusal?: string;
}

export const STARTING: Readonly<AgentState> = { activity: "starting", prompts: 0, settled: false };

export interface PendingRetry extends Omit<Retry, "time"> {
  /** The same for as long as it is the same retry. */
  id: string;
  /** The seconds that the provider asked for, which the agent may have cut down. */
  asked?: number;
  isShown: boolean;
}

/** Waits that end, by throwing, when the run does. */
export interface Waiter {
  /** Whether the condition came true in time. */
  within(seconds: number, condition: () => boolean): Promise<boolean>;
  sleep(seconds: number): Promise<void>;
}

export interface Snapshot {
  record?: AgentRecord;
  /** By member name: fresh files in the agent's own format, with nothing in them but this run. */
  native?: Record<string, NativeMember & { path: string }>;
  warnings: string[];
  /** For an agent with names of its own for models: whether the record's `provider/id` is one that `asked` means. */
  isModelAsked?(asked: string, answered: string): boolean;
}

/** Reads the record that a checkpoint points to. Files go into `folder`. */
export type SnapshotTaker = (checkpoint: unknown, folder: string) => Promise<Snapshot>;

/** Ends a run early. Its bundle is still saved, with this reason. */
export class CutShort extends Error {
  readonly code = "cut-short";

  constructor(
    readonly ending: Exclude<Ending, "completed">,
    reason: string,
  ) {
    super(reason);
  }
}
