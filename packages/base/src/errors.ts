/** A fault in what the user gave us. The message names the file, the place and the cause; no stack is shown. */
export class InputError extends Error {
  override name = "InputError";
}

/** Receives problems that do not stop the work. */
export type Warn = (message: string) => void;

const SYSTEM_CAUSES: Record<string, string> = {
  EACCES: "permission denied",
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

/** Names the file that a low-level error is about. An InputError already does, and passes through. */
export function fileError(path: string, action: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`${path}: cannot ${action}: ${causeOf(error)}`, { cause: error });
}
