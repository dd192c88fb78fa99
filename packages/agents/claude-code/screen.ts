import { parseDuration } from "@tuicast/base";
import type { AgentInfo } from "@tuicast/bundle";
import type { Verbosity } from "@tuicast/scenario";
import { type Frame, hasLetters } from "@tuicast/terminal";
import { DOWN } from "../kit/index.ts";
import { NAME } from "./find.ts";

// What can be told only from Claude Code's screen.

const RULE = /^─{8}/;
const CHOICE = /^\s*(❯)?\s*(?:(\d+)\. )?(.*)$/;
const RETRY = /^[·✢✳✶✻✽*●] (?:(\d{3}) )?(.*?) · retrying in (.+?) · attempt (\d+)/i;

/** The list of tasks is drawn under the spinner, a search for a tool not at all, and a schedule not in a reshoot. */
const UNDRAWN = [
  "todowrite",
  "TaskCreate",
  "TaskUpdate",
  "TaskList",
  "TaskGet",
  "ToolSearch",
  "CronCreate",
  "CronDelete",
  "CronList",
];
/** The lowest view rewords these. */
const REWORDED = ["subagent", "skill", "question"];

export function agentInfo(version: string, verbosity?: Verbosity): AgentInfo {
  const undrawnTools = verbosity === "low" ? [...UNDRAWN, ...REWORDED] : UNDRAWN;
  return { name: NAME, version, toolOutputMark: "⎿", undrawnTools };
}

function textRows(frame: Frame): string[] {
  return frame.lines.map((line) => line.text.trimEnd());
}

/** The prompt box lies between two rules, and starts with the sign of its mode. Nothing if there is no box. */
export function promptBoxText(frame: Frame): string | undefined {
  const rows = textRows(frame);
  const bottom = rows.findIndex((row, index) => index > frame.cursor.row && RULE.test(row));
  const top = rows.findLastIndex((row, index) => index < frame.cursor.row && RULE.test(row));
  // A box that is taller than the screen has lost its top.
  const hasSign = top < 0 || /^[❯!](\s|$)|^ {2}/.test(rows[top + 1] ?? "");
  return bottom >= 0 && hasSign && !hasDialogKeys(rows) ? rows.slice(top + 1, bottom).join("\n") : undefined;
}

function hasDialogKeys(rows: string[]): boolean {
  return rows
    .filter(Boolean)
    .slice(-2)
    .some((row) => /\besc to (cancel|reject|exit)\b/i.test(row));
}

/** A dialog takes the place of the prompt box. It starts at a rule, and has one choice marked. */
function dialogRows(frame: Frame): string[] {
  const rows = textRows(frame);
  const marked = rows.findLastIndex((row) => /^\s+❯ \S/.test(row));
  if (marked < 0) return [];
  const top = rows.findLastIndex((row, index) => index < marked && RULE.test(row));
  return rows.slice(top + 1).filter(hasLetters);
}

/** The words of the open dialog. A permission's choices are left out, since they say nothing of the call. */
export function readDialog(frame: Frame, kind: "permission" | "question"): string | undefined {
  const rows = dialogRows(frame);
  const choices = rows.findLastIndex((row) => /^\s*(❯\s*)?1\. /.test(row));
  const end = kind === "permission" && choices > 0 ? choices : hasDialogKeys(rows) ? -1 : undefined;
  const words = rows.slice(0, end).map((row) => row.replace("❯", "").replace(/\s+/g, " ").trim());
  return words.join(" · ") || undefined;
}

/** The next key on the way to a dialog's Yes: the one that grants this call and no later one. */
export function keyTowardsYes(frame: Frame): string {
  const choices = dialogRows(frame).map((row) => {
    const [, mark, number, label = ""] = CHOICE.exec(row) ?? [];
    return { mark, number, label };
  });
  const marked = choices.findLast(({ mark }) => mark);
  if (!marked?.number) return marked?.label.startsWith("Yes") ? "\r" : DOWN;
  return choices.findLast(({ number, label }) => number && /^Yes(, manually .*)?$/.test(label))?.number ?? "1";
}

export function asksForTrust(frame: Frame): boolean {
  return dialogRows(frame).some((row) => /\bYes, I trust this\b/.test(row));
}

export interface ShownRetry {
  failedAttempts: number;
  status?: number;
  message: string;
  wait: number;
}

/** It stands in place of the spinner's words. The status and the provider's message show from the third attempt on. */
export function readRetry(frame: Frame): ShownRetry | undefined {
  const spinner = textRows(frame).findLast((row) => /^[·✢✳✶✻✽*●] /.test(row));
  const [, status, message = "", wait = "", attempts] = RETRY.exec(spinner ?? "") ?? [];
  if (!attempts) return undefined;
  return {
    failedAttempts: Number(attempts),
    status: status ? Number(status) : undefined,
    message,
    wait: parseDuration(wait.replaceAll(" ", "")) ?? 0,
  };
}
