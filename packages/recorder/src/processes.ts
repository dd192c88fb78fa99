import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@tuicast/base";

interface Process {
  pid: number;
  parent: number;
  group: number;
  /** The command line, followed by the environment. */
  description: string;
}

const POLL_MS = 50;
const GRACE_MS = 3000;

/** `ps` is the one view of processes that Linux and macOS share. Without it, only the process group is known. */
function listProcesses(): Promise<Process[]> {
  const args = ["axeww", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat=", "-o", "command="];
  return new Promise((resolve) => {
    execFile("ps", args, { maxBuffer: 2 ** 28 }, (error, listing) => {
      // Ctrl+C at the terminal reaches `ps` too, and an empty list would say that no process is left.
      if (error?.signal === "SIGINT") return resolve(listProcesses());
      const living = [...listing.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]\S*(.*)$/gm)];
      resolve(
        living.map(([, pid, parent, group, description = ""]) => ({
          pid: Number(pid),
          parent: Number(parent),
          group: Number(group),
          description,
        })),
      );
    });
  });
}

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
  private readonly tag = `TUICAST_RUN_${randomBytes(6).toString("hex")}`;
  private known = new Set<number>();
  private leader = 0;

  constructor(private readonly includeDaemons: boolean) {}

  /** To be added to the program's environment. */
  get env(): Record<string, string> {
    return this.includeDaemons ? { [this.tag]: "1" } : {};
  }

  adopt(leader: number): void {
    this.leader = leader;
  }

  /** Lists the live processes. Children are found through their parent, so call it before the parent exits. */
  async survey(): Promise<number[]> {
    const all = await listProcesses();
    const members = all.filter(
      ({ pid, group, description }) => this.known.has(pid) || group === this.leader || description.includes(this.tag),
    );
    this.known = new Set(members.map(({ pid }) => pid));
    for (const pid of this.known) for (const child of all) if (child.parent === pid) this.known.add(child.pid);
    return [...this.known];
  }

  /** Sends SIGHUP, as a closing terminal would, then SIGTERM, then SIGKILL, until no process is left. */
  async end(): Promise<void> {
    for (const [signal, limit] of [
      ["SIGHUP", GRACE_MS / 2],
      ["SIGTERM", GRACE_MS],
      ["SIGKILL", GRACE_MS],
    ] as const) {
      const members = await this.survey();
      const groupLives = sendSignal(-this.leader, signal);
      for (const pid of members) sendSignal(pid, signal);
      if (!groupLives && members.length === 0) return;
      const deadline = Date.now() + limit;
      do await sleep(POLL_MS);
      while (Date.now() < deadline && (await this.survey()).length > 0);
    }
  }
}
