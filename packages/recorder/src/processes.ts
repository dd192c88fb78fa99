import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@tuicast/base";
import { listProcesses, type Process, type ProcessLister } from "./process-list.ts";

const POLL_MS = 50;
const GRACE_MS = 3000;
const FOLLOW_MS = 1000;

export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

export function isRunning(pid: number): boolean {
  return pid > 0 && sendSignal(pid, 0);
}

/** Every process that a program started, even one in its own process group, or a daemon found only by `env`. */
export class ProcessFamily {
  /** Whether the system's processes could not be listed, so that only the program's process group is known. */
  isUnlisted = false;
  private readonly tag = `TUICAST_RUN_${randomBytes(6).toString("hex")}`;
  private known = new Set<number>();
  private leader = 0;
  private following: NodeJS.Timeout | undefined;

  constructor(
    private readonly includeDaemons: boolean,
    private readonly list: ProcessLister = listProcesses,
  ) {}

  /** To be added to the program's environment. */
  get env(): Record<string, string> {
    return this.includeDaemons ? { [this.tag]: "1" } : {};
  }

  adopt(leader: number): void {
    this.leader = leader;
    // A daemon whose environment is cleared, or hidden as macOS does for its own programs, is known only by its parent.
    if (this.includeDaemons) this.following = setInterval(() => this.survey(false), FOLLOW_MS).unref();
  }

  /** Lists the live processes. Children are found through their parent, so call it before the parent exits. */
  async survey(byTag = true): Promise<Process[]> {
    const all = await this.list();
    this.isUnlisted = all === undefined;
    if (!all) return [];
    const members = new Set(all.filter((candidate) => this.isMember(candidate, byTag)));
    for (const { pid } of members) for (const child of all) if (child.parent === pid) members.add(child);
    this.known = new Set([...members].map(({ pid }) => pid));
    return [...members];
  }

  /** Sends SIGHUP, as a closing terminal would, then SIGTERM, then SIGKILL, until no process is left. */
  async end(): Promise<void> {
    clearInterval(this.following);
    for (const [signal, limit] of [
      ["SIGHUP", GRACE_MS / 2],
      ["SIGTERM", GRACE_MS],
      ["SIGKILL", GRACE_MS],
    ] as const) {
      const members = await this.survey();
      const groupLives = sendSignal(-this.leader, signal);
      // A second signal would start a program's handler again, or tell it to hurry.
      for (const { pid, group } of members) if (group !== this.leader) sendSignal(pid, signal);
      if (!groupLives && members.length === 0) return;
      const deadline = Date.now() + limit;
      do await sleep(POLL_MS);
      while (Date.now() < deadline && (await this.isAnyLeft()));
    }
  }

  private isMember({ pid, group, session, environment }: Process, byTag: boolean): boolean {
    if (this.known.has(pid) || group === this.leader) return true;
    return this.includeDaemons && (session === this.leader || (byTag && environment().includes(this.tag)));
  }

  private async isAnyLeft(): Promise<boolean> {
    return (await this.survey()).length > 0 || (this.isUnlisted && sendSignal(-this.leader, 0));
  }
}
