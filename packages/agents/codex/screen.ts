import type { AgentInfo, Dialog } from "@tuicast/bundle";
import type { Verbosity } from "@tuicast/scenario";
import type { Frame } from "@tuicast/terminal";

// What can be told only from Codex's screen.

/** It stands before the first row of a command's output. The view of the whole transcript prints output bare. */
const OUTPUT_MARK = "└";
/** The status and what stands under it: its detail, queued prompts, the prompt box and the footer. */
const STATUS_ROWS = 14;

const DIALOG_KEYS = /\besc to (cancel|interrupt)\b(?!\))/;
const DIALOG_HEADING = /^(Would you like to|Do you want to|Question \d+\/\d+|Field \d+\/\d+)/;
const FIRST_CHOICE = /^(› )?1\. /;

export function agentInfo(version: string, verbosity?: Verbosity): AgentInfo {
  return {
    name: "codex",
    version,
    ...(verbosity === "high" ? { toolOutputGutter: "" } : { toolOutputMark: OUTPUT_MARK }),
  };
}

/** Without the blank rows at the bottom, which there are when Codex draws on the main screen. */
function textRows({ lines }: Frame): string[] {
  const rows = lines.map(({ text }) => text.trim());
  return rows.slice(0, rows.findLastIndex(Boolean) + 1);
}

/** A dialog takes the place of the prompt box, and ends with its keys. */
export function readDialog(frame: Frame, kind: Dialog["kind"]): string | undefined {
  const rows = textRows(frame);
  if (!DIALOG_KEYS.test(rows.slice(-3).join(" "))) return undefined;
  const choices = rows.findLastIndex((row) => FIRST_CHOICE.test(row));
  const heading = rows.findLastIndex((row) => DIALOG_HEADING.test(row));
  if (heading < 0) return undefined;
  const end = kind === "permission" && choices > heading ? choices : rows.lastIndexOf("");
  const body = rows
    .slice(heading, end > heading ? end : undefined)
    .filter((row) => !/^((Question|Field) \d+\/\d+|Environment: local$)/.test(row));
  // Rows that were only wrapped are joined again, so that the text is the same at any width.
  return body
    .join("\n")
    .split(/\n\n|\n(?=(?:› )?\d+\. )/)
    .map((paragraph) => paragraph.trim().replace(/^› /, "").replace(/\s+/g, " "))
    .filter(Boolean)
    .join(" · ");
}

/** The rows of the prompt box, down to the cursor; nothing while something else has the keys. */
export function promptBoxText({ lines, cursor }: Frame): string | undefined {
  const rows = lines.slice(0, cursor.row + 1).map(({ text }) => text);
  const first = rows.findLastIndex((row) => /^[›!]( |$)/.test(row));
  return cursor.visible && first >= 0 ? rows.slice(first).join("\n") : undefined;
}

export function showsWork(frame: Frame): boolean {
  return textRows(frame)
    .slice(-STATUS_ROWS)
    .some((row) => /^[•◦] .*\(\d+[hms].* to interrupt\)/.test(row));
}

export function showsBackgroundCommand(frame: Frame): boolean {
  return textRows(frame)
    .slice(-STATUS_ROWS)
    .some((row) => /^\d+ background terminals? running/.test(row));
}

/** The status counts the retries, and the row under it says why. Neither tells the wait. */
export function readRetry(frame: Frame): { count: number; message: string } | undefined {
  const rows = textRows(frame).slice(-STATUS_ROWS);
  const index = rows.findLastIndex((row) => /^[•◦] .*\breconnecting\b.*\(\d+[hms]/i.test(row));
  const status = rows[index];
  if (!status) return undefined;
  const detail = /^└ (.+)/.exec(rows[index + 1] ?? "")?.[1];
  return {
    count: Number(/ (\d+)\/\d+/.exec(status)?.[1] ?? 1),
    message: detail ?? status.slice(2).replace(/ \(.*/, ""),
  };
}

/** What `/new` and `/fork` open in a repository. */
export function asksForWorktree(frame: Frame): boolean {
  return textRows(frame).some((row) => /^› 1\. Use current Git worktree/.test(row));
}

export function asksForSignIn(frame: Frame): boolean {
  return textRows(frame).some((row) => /^(> )?1\. Sign in with /.test(row));
}

/** The first words of a menu that stands where the prompt box should, as before Codex has started. */
export function readMenu(frame: Frame): string | undefined {
  const rows = textRows(frame).filter((row) => /\p{L}/u.test(row));
  const chosen = rows.findLastIndex((row) => /^[›>] \d\. /.test(row));
  return chosen < 0 ? undefined : rows.slice(0, chosen + 1).join(" ");
}
