/** What each code means. Programs may rely on these: a code is never renamed or given another meaning. */
export const ERROR_CODES = {
  "already-exists": "A recording, an unfinished one, a scenario or an edit list is in the way of the output",
  "bad-input": "An `InputError` that your own code made without a code",
  "bad-option": "An option is missing or out of range, or does not go with another",
  "bad-pattern": "A text pattern is empty, or is not a valid regular expression",
  "bad-position": "A position or a range cannot be read, or runs backwards",
  "bad-scenario": "A scenario, a rubric or the file of an edit list is faulty",
  "cannot-read": "An input is missing or cannot be read",
  "cannot-write": "An output cannot be written. If a run was recorded, its partial folder is kept",
  damaged: "A bundle or a cast is broken",
  "missing-dependency": "A native module, a font or an encoder is not installed, or does not load",
  "missing-evidence": "The recording lacks what the job needs, such as a record",
  "no-such-position": "The recording does not have that position, or the text of a highlight",
  "not-a-recording": "The file or folder is neither a bundle, a cast nor a partial folder",
  "past-limit": "Something is larger than one of tuicast's limits allows",
  "program-failed": "The agent, ffmpeg or the pty failed while it was being set up or used",
  "program-not-found": "The agent or the program to record is not there",
  "secret-left": "`redact` could not mask a secret whole, and so wrote nothing",
  stopped: "`signal` was aborted before the recording began",
  unsupported: "This tuicast or this platform cannot do it, as with a bundle of a newer format",
};

/** The kind of fault that an `InputError` is about. A code keeps its meaning in every later release. */
export type ErrorCode = keyof typeof ERROR_CODES;

/** What every function throws for a fault in its input. The message names the file, the place and the cause. */
export class InputError extends Error {
  /** Always `InputError`. */
  override name = "InputError";
  /** What kind of fault it is. Decide by this, since the wording of a message may change. */
  readonly code: ErrorCode;
  /** The message, less any place and advice that were given apart from it. */
  readonly reason: string;

  constructor(message?: string, options: { cause?: unknown; code?: ErrorCode; reason?: string } = {}) {
    super(message, options);
    this.code = options.code ?? "bad-input";
    this.reason = options.reason ?? this.message;
  }
}

interface ErrorParts {
  /** Goes before the reason, as in `run.tuicast: `. Give it apart where a caller shows the place in its own way. */
  place?: string;
  /** A sentence after the reason. Give it apart where a caller has advice of its own. */
  advice?: string;
  cause?: unknown;
}

/** The one way to make an error, so that none goes without a code. */
export function inputError(code: ErrorCode, reason: string, { place, advice, ...rest }: ErrorParts = {}): InputError {
  const message = `${place ? `${place}: ` : ""}${reason}${advice ? `. ${advice}` : ""}`;
  return new InputError(message, { ...rest, code, reason });
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is InputError {
  return error instanceof InputError && codes.includes(error.code);
}

/** Runs `read`, and puts `place`, such as a flag or a line, before the message of an error in the input. */
export function withPlace<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? inputError(error.code, error.message, { place }) : error;
  }
}

/** Receives problems that do not stop the work. */
export type Warn = (message: string) => void;

/** Passes each message on once, for work that goes over the same input several times. */
export function warnOnce(warn: Warn | undefined): Warn {
  const warned = new Set<string>();
  return (message) => {
    if (!warned.has(message)) warn?.(message);
    warned.add(message);
  };
}

const SYSTEM_CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EBUSY: "it is in use",
  EDQUOT: "the disk quota is used up",
  EEXIST: "it already exists",
  EFBIG: "the file is too large for this disk",
  EISDIR: "it is a folder",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "part of the path is not a folder",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
};

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** The cause of an error in plain words, without Node's syscall prefix. */
export function causeOf(error: unknown): string {
  return SYSTEM_CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** The first line of a library's error, to go inside a sentence. A lead-in to the lines below, such as `Tried:`, goes with them. */
export function briefCauseOf(error: unknown): string {
  return (causeOf(error).split("\n", 1)[0] as string).replace(/\.( \w+:)?$/, "");
}

/** The cause without an InputError's place and advice, for a caller that gives its own. */
export function reasonOf(error: unknown): string {
  return error instanceof InputError ? error.reason : causeOf(error);
}

/** Names the file that a low-level error is about. An InputError already does, and passes through. */
export function fileError(path: string, action: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const code = action === "write" || action === "move" ? "cannot-write" : "cannot-read";
  return inputError(code, `cannot ${action}: ${causeOf(error)}`, { place: path, cause: error });
}
