import { setTimeout as sleep } from "node:timers/promises";
import { formatDuration } from "@tuicast/base";
import { CutShort, type Waiter } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";

const TICK_SECONDS = 0.04;

export interface Supervision {
  /** Seconds for the whole run. */
  timeout: number;
  signal?: AbortSignal;
  /** Runs on every tick of every wait, and may throw `CutShort`. */
  onTick(): void;
}

/** Thrown from a wait when the program has gone. Whether that is a fault depends on what was still to come. */
export class ProgramExited extends Error {
  readonly code = "program-exited";
}

/** All waiting goes through here, so that no wait outlasts a signal, the run's limit or the program. */
export class Supervisor implements Waiter {
  /** Adds what the agent is stuck on, if that is known, to the reason for a time-out. */
  explain: () => string = () => "";

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly supervision: Supervision,
  ) {}

  get deadline(): number {
    return this.supervision.timeout;
  }

  async within(seconds: number, condition: () => boolean): Promise<boolean> {
    const { terminal, supervision } = this;
    const { signal, timeout } = supervision;
    const until = terminal.now() + seconds;
    for (;;) {
      supervision.onTick();
      if (signal?.aborted) {
        throw new CutShort("killed", typeof signal.reason === "string" ? `stopped by ${signal.reason}` : "stopped");
      }
      if (condition()) return true;
      if (terminal.exit) throw new ProgramExited();
      const now = terminal.now();
      if (now >= timeout) {
        throw new CutShort("timeout", `the run passed its limit of ${formatDuration(timeout)}${this.explain()}`);
      }
      if (now >= until) return false;
      await sleep(Math.min(TICK_SECONDS, until - now) * 1000);
    }
  }

  async sleep(seconds: number): Promise<void> {
    await this.within(seconds, () => false);
  }
}
