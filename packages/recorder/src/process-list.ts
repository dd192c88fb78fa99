import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

export interface Process {
  pid: number;
  parent: number;
  group: number;
  /** Unknown to `ps`. */
  session?: number;
  /** Holds what the system shows of the environment that the process was started with. */
  environment(): string;
}

/** Gives the living processes, or nothing if it cannot tell. */
export type ProcessLister = () => Promise<Process[] | undefined>;

const PS_TIME_LIMIT_MS = 10_000;

/** A process may be gone by now, or another user's. */
function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

async function listFromProc(): Promise<Process[]> {
  return readdirSync("/proc").flatMap((pid) => {
    const stat = /^\d+$/.test(pid) ? procFile(pid, "stat") : "";
    const [state, parent, group, session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!stat || state === "Z") return [];
    const environment = (): string => procFile(pid, "environ");
    return { pid: Number(pid), parent: Number(parent), group: Number(group), session: Number(session), environment };
  });
}

export function listFromPs(ps = process.platform === "darwin" ? "/bin/ps" : "ps"): Promise<Process[] | undefined> {
  const args = ["axeww", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat=", "-o", "command="];
  return new Promise((resolve) => {
    execFile(ps, args, { maxBuffer: 2 ** 28, timeout: PS_TIME_LIMIT_MS }, (error, listing) => {
      // Ctrl+C at the terminal reaches `ps` too.
      if (error?.signal === "SIGINT") return resolve(listFromPs(ps));
      const living = [...listing.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]\S*(.*)$/gm)].map(
        ([, pid, parent, group, command = ""]) => ({
          pid: Number(pid),
          parent: Number(parent),
          group: Number(group),
          environment: () => command,
        }),
      );
      // A list that lacks even this process would wrongly say that no other is left.
      resolve(!error && living.some(({ pid }) => pid === process.pid) ? living : undefined);
    });
  });
}

export const listProcesses: ProcessLister = () =>
  existsSync(`/proc/${process.pid}/stat`) ? listFromProc() : listFromPs();
