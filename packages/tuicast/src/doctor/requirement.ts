import { reasonOf } from "@tuicast/base";

/** One line of `doctor`. */
export interface Requirement {
  /** An agent's name, or `pty`, `sqlite`, `canvas` or `ffmpeg`. */
  name: string;
  /** Whether it worked when it was tried. */
  ok: boolean;
  /** Whether `doctor` fails without it. */
  required: boolean;
  /** What does not work without it. */
  neededFor: string;
  /** What was found, or what went wrong. */
  detail: string;
  version?: string;
  path?: string;
  /** Set for an agent. */
  isAgent?: boolean;
  /** Why it may not work, although it is ok. */
  warning?: string;
  /** What to do, if it is not ok. */
  fix?: string;
  /** The shell command in `fix`, where one mends it. */
  command?: string;
}

export type Finding = Omit<Requirement, "name" | "required" | "neededFor" | "isAgent">;
export type Remedy = Pick<Requirement, "fix" | "command">;

/** Leaves out an error's own advice, since the remedy takes its place. */
export function failure(error: unknown, remedy: Remedy): Finding {
  const detail = reasonOf(error).split("\n")[0] as string;
  return { ok: false, detail, ...remedy };
}
