import { InputError, safeJson, safeText } from "@tuicast/library/text";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { clearStatusLine, isQuiet } from "./status-line.ts";

// Results go to standard output; all else goes to standard error. Every function here makes recorded text harmless.

const COLORS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

/** Colours text that is already safe, if the stream is a terminal that wants colour. */
export function paint(color: keyof typeof COLORS, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? `\x1b[${COLORS[color]}m${text}\x1b[0m` : text;
}

/** Prints text whose recorded parts have been made safe, and whose escape sequences are ours. */
export function printStyled(text: string): void {
  clearStatusLine();
  process.stdout.write(`${text}\n`);
}

export function print(text: string): void {
  printStyled(safeText(text));
}

export function printJson(value: unknown): void {
  printStyled(safeJson(value));
}

function tell(label: string, message: string): void {
  clearStatusLine();
  process.stderr.write(`${label}${safeText(message)}\n`);
}

export function note(message: string): void {
  if (!isQuiet()) tell("", message);
}

export function warn(message: string): void {
  tell(paint("yellow", "warning: ", process.stderr), message);
}

export function complain(message: string): void {
  tell(paint("red", "error: ", process.stderr), message);
}

/** Reports a file that could not be read, while the others go on, and sets exit status 2. */
export function reportBadInput(message: string): void {
  complain(message);
  raiseExitStatus(ExitStatus.badInput);
}

/** Reports what stopped a command, or its work on one file, and sets exit status 2. */
export function reportError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof InputError) complain(message);
  else if (process.env.TUICAST_DEBUG) complain((error as Error).stack ?? message);
  else complain(`${message}\nThis looks like a bug in tuicast. Set TUICAST_DEBUG=1 to see where.`);
  raiseExitStatus(ExitStatus.badInput);
}
