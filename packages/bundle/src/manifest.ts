// Times are seconds on the cast's clock.

export const FORMAT = 1;
/** Format 1 with `edited` in the manifest. A tuicast that does not know that field would grade the bundle as evidence. */
export const EDITED_FORMAT = 2;
/**
 * Format 1 or 2 with something unknown: it has `imported`, or its record lacks a cost. An older tuicast would grade an
 * import as if nothing had happened in it, and would call such a record damaged.
 */
export const UNKNOWNS_FORMAT = 3;
export const FORMATS = [FORMAT, EDITED_FORMAT, UNKNOWNS_FORMAT] as const;

export const Member = {
  manifest: "manifest.json",
  cast: "terminal.cast",
  record: "session.json",
  database: "session.db",
  patch: "changes.patch",
  unpatched: "unpatched.json",
  verify: "verify.json",
} as const;

/** In the folder of a recording that is being made: what is known so far of its manifest. */
export const RUN_FILE = "run.json";

export const ENDINGS = ["completed", "timeout", "blocked", "failed", "killed"] as const;
export type Ending = (typeof ENDINGS)[number];

/** How a run was set up, and how it went. */
export interface Manifest {
  /** The version of the bundle's format. */
  format: number;
  /** The version of tuicast that wrote the bundle. */
  tuicast?: string;
  command: string[];
  /** The agent's name and version. Absent for any other program. */
  agent?: AgentInfo;
  /** What the run was set up with, such as its size and model. */
  settings: Settings;
  /** The scenario's name, and in a suite the run's variant and repeat. */
  scenario?: ScenarioInfo;
  /** Set where `run` recorded it. */
  suite?: SuiteInfo;
  /** Epoch milliseconds of the cast's time 0. */
  startedAt: number;
  /** `completed`, or how the run was cut short. */
  ended: Ending;
  /** Why a run was cut short. */
  reason?: string;
  /** The `end` position: the last moment before the program was told to quit. */
  end?: number;
  /** The program's own exit status; 128 + n after signal n. */
  exit?: { status: number; signal?: string };
  turns: TurnSpan[];
  /** The dialogs that opened, by time. */
  dialogs: Dialog[];
  /** The requests that the agent sent again, by time. */
  retries: Retry[];
  /** The warnings that were given while recording. */
  warnings: string[];
  /** The bundle that this one is a reshoot of. `sha256` is that of its cast. */
  source?: { name: string; sha256: string };
  /** Set where `import` made it of a session that nobody recorded, and in a reshoot of that. */
  imported?: Imported;
  /** Set where its secrets were masked. */
  redacted?: boolean;
  /** Set where `edit` changed what the bundle shows or says. It is then no evidence of a run. */
  edited?: Edited;
  /** Comments on moments of the run, by time. They change nothing else. */
  notes?: Note[];
  /** The chords and special keys that steps pressed. */
  keys?: KeyPress[];
  /** Where steps were hidden, by time. The cast has neither their output nor their time. */
  hidden?: Hidden[];
  /** The members that are in the agent's own format, by name. Read it through `nativeMembersOf`. */
  nativeMembers?: Record<string, NativeMember>;
  /** The SHA-256 of every other member, by name. */
  members: Record<string, string>;
}

export interface Imported {
  /** The agent's id of the session. */
  session: string;
  /** The version of the agent that wrote the session. `agent` has the one that drew the screen. */
  version: string;
  /** Whether the agent drew the transcript. Without that, the cast is a header alone. */
  screen: boolean;
}

export interface Edited {
  /** What it was made from. `sha256` is that of the cast. */
  sources: { name: string; sha256: string }[];
  /** By time. Each stands until the next. */
  overlays?: TimedOverlay[];
}

/** What an edit list shows with a frame, apart from the screen. */
export interface Overlay {
  /** One line of text, for the band under the screen. */
  caption?: string;
  /** Text patterns as they were typed. Their matches are marked, and the rest is dimmed. */
  highlights?: string[];
  /** The keys that were just pressed, such as `Ctrl+C` or `↓ ×3`, for the band. */
  keys?: string;
}

export interface TimedOverlay extends Overlay {
  time: number;
}

export interface Note {
  time: number;
  text: string;
}

export interface Hidden {
  time: number;
  /** How long they took. The clock of the native members runs on meanwhile. */
  seconds: number;
}

export interface KeyPress {
  time: number;
  /** As it is shown, such as `Enter` or `Ctrl+C`. */
  key: string;
}

export interface AgentInfo {
  name: string;
  version: string;
  /** What stands at the left of every row of tool output. It is empty where output is printed bare. */
  toolOutputGutter?: string;
  /** In place of a gutter: what stands before the first row of tool output, where the other rows are only indented. */
  toolOutputMark?: string;
  /** The tools whose finished calls leave no sign in its transcript, such as one whose list is drawn apart. */
  undrawnTools?: string[];
}

export interface NativeMember {
  /** `sqlite` or `jsonl`. A later release may write others. */
  kind: string;
  /** Fields or columns that hold the format's own words, such as `succeeded`, and so never a secret. */
  keywordFields?: string[];
}

/** What `session.db` is. */
export const DATABASE_MEMBER: NativeMember = { kind: "sqlite", keywordFields: ["idle_outcome"] };

/** Bundles that don't list their native members have `session.db` or none. */
export function nativeMembersOf({ nativeMembers, members }: Manifest): Record<string, NativeMember> {
  return nativeMembers ?? (Object.hasOwn(members, Member.database) ? { [Member.database]: DATABASE_MEMBER } : {});
}

/** An allow-list: never the agent's config or the environment. */
export interface Settings {
  size?: string;
  /** The model that was asked for; the record has the one that answered. */
  model?: string;
  verbosity?: string;
  permission?: string;
  turnTimeout?: number;
  timeout?: number;
  /** Whether the scripted model answered. */
  scripted?: boolean;
  /** Whether steps drove the program, as opposed to a person. */
  driven?: boolean;
}

export interface ScenarioInfo {
  name: string;
  /** This run's values from the matrix. */
  variant?: Record<string, string>;
  /** From 1. */
  repeat?: number;
}

/** All that a suite was to record, over all its shards. */
export interface SuitePlan {
  /** `id` is a run's name without its repeat, as in `sum.low`. `digest` covers all that goes into its runs. */
  variants: { id: string; scenario: string; digest: string }[];
  repeats: number;
  shards: number;
}

export interface SuiteInfo extends SuitePlan {
  /** This run's name, as in `sum.low.1`. */
  run: string;
  /** Whether the suite kept the finished runs of an earlier one. */
  resumed?: boolean;
}

export interface TurnSpan {
  /** The moment before the prompt is typed. */
  prompt: number;
  /** When it was submitted. */
  start: number;
  /** When the screen had settled, or when the run was cut short. */
  end: number;
}

export const DIALOG_KINDS = ["permission", "question"] as const;

export interface Dialog {
  time: number;
  /** When it closed; absent if it never did. */
  end?: number;
  kind: (typeof DIALOG_KINDS)[number];
  text: string;
  /** Set where tuicast answered by the scenario's `permission`. */
  answer?: "allow" | "reject";
}

export interface Retry {
  time: number;
  attempt: number;
  /** The HTTP status, where the agent tells it. */
  status?: number;
  message: string;
  /** Seconds until the next attempt. */
  wait: number;
}

/** Folders that `changes.patch` leaves out, at any depth. */
export const NEVER_PATCHED = [".git", "node_modules"];

export const CHANGE_KINDS = ["added", "deleted", "modified"] as const;

export interface ChangedFile {
  path: string;
  change: (typeof CHANGE_KINDS)[number];
}

/** The content of `unpatched.json`: the changes that the patch leaves out, by name alone. */
export interface Unpatched {
  files: ChangedFile[];
  /** The folders in which there were too many to name. */
  unlisted: string[];
}

/** The content of `verify.json`. */
export interface Verification {
  command: string;
  passed: boolean;
  /** Absent if the command did not end by itself. */
  exitCode?: number;
  /** Why it did not: a time limit, a signal, or a failure to start. */
  error?: string;
  seconds: number;
  /** The end of its standard output and error, together. */
  output: string;
}
