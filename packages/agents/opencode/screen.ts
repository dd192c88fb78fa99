import { parseDuration } from "@tuicast/base";
import type { AgentInfo } from "@tuicast/bundle";
import type { AgentState, PendingRetry } from "@tuicast/recorder";
import type { Frame, Row } from "@tuicast/terminal";

// What can be told only from OpenCode's screen.

const GUTTER = "┃";
const FOOTER_ROWS = 4;
/** In fewer columns, the prompt box may name only the model. */
const NARROW_COLS = 80;

export function agentInfo(version: string): AgentInfo {
  return { name: "opencode", version, toolOutputGutter: GUTTER };
}

function textRows(frame: Frame): string[] {
  return frame.lines.map((line) => line.text);
}

/** The text of a box's row: from its gutter to the page background that separates it from the sidebar. */
function boxText(line: Row): string {
  let [text, isInBox] = ["", false];
  for (let col = line.columnAt(line.text.indexOf(GUTTER)) + 1; col < line.cols; col++) {
    const isPainted = line.bg(col) !== line.bg(0);
    if (isInBox && !isPainted) break;
    isInBox = isPainted;
    if (line.width(col)) text += line.chars(col) || " ";
  }
  return text.replace(/\s+/g, " ").trim();
}

/** The rows of the prompt box below the cursor, which name the agent and the model. */
function promptBoxLabels(frame: Frame): string[] {
  return frame.lines
    .slice(frame.cursor.row + 1)
    .filter((line) => line.text.includes(GUTTER))
    .map(boxText);
}

/** The box takes text earlier, but loses Enter until it names the agent and model. */
export function isPromptBoxReady(frame: Frame): boolean {
  const named = frame.cols < NARROW_COLS ? /\S/ : /\S · \S/;
  return hasPromptBox(frame) && promptBoxLabels(frame).some((label) => named.test(label));
}

/** `auto` follows the agent's name while every permission is granted unasked. */
export function showsAutoAccept(frame: Frame): boolean {
  return hasPromptBox(frame) && promptBoxLabels(frame).some((label) => /^[^·]+ auto( ·|$)/.test(label));
}

export function hasPromptBox({ cursor, lines, alternateScreen }: Frame): boolean {
  return alternateScreen && cursor.visible && (lines[cursor.row]?.text.includes(GUTTER) ?? false);
}

/** The rows of the prompt box, down to the cursor. */
export function promptBoxText(frame: Frame): string {
  const rows = textRows(frame).slice(0, frame.cursor.row + 1);
  return rows.slice(rows.findLastIndex((row) => !row.includes(GUTTER)) + 1).join("\n");
}

export function showsWork(frame: Frame): boolean {
  return textRows(frame)
    .slice(-FOOTER_ROWS)
    .some((row) => /\besc (again to )?interrupt\b/.test(row));
}

/** A dialog takes the place of the prompt box: it is the last block with a gutter, and ends with its keys. */
export function readDialog(frame: Frame): AgentState["dialog"] {
  const rows = textRows(frame);
  const last = rows.findLastIndex((row) => row.trimStart().startsWith(GUTTER));
  const first = rows.slice(0, last + 1).findLastIndex((row) => !row.trimStart().startsWith(GUTTER)) + 1;
  const block = frame.lines.slice(first, last + 1).map(boxText);
  const join = (lines: string[]): string => lines.filter(Boolean).join(" · ").replace(/^△ /, "");
  const heading = block.findLastIndex((row) => row.includes("Permission required"));
  const choices = block.findLastIndex((row) => row.startsWith("Allow once"));
  if (heading >= 0 && choices > heading) return { kind: "permission", text: join(block.slice(heading, choices)) };
  const keys = block.findLastIndex((row) => /\besc dismiss\b/.test(row));
  return keys >= 0 && keys >= block.length - 3 ? { kind: "question", text: join(block.slice(0, keys)) } : undefined;
}

/** What rejecting a subagent's request opens. */
export function asksForReason(frame: Frame): boolean {
  const rows = textRows(frame);
  const heading = rows.findLastIndex((row) => /^\s*┃\s+△ Reject permission\b/.test(row));
  return heading >= 0 && rows.slice(heading).some((row) => /\benter confirm\b/.test(row));
}

/** What Enter opens when there is no model to send the prompt to. */
export function asksForSignIn(frame: Frame): boolean {
  return textRows(frame).some((row) => /\bConnect (an integration|a provider) {4,}esc\b/.test(row));
}

export function showsReleaseNotes(frame: Frame): boolean {
  return !hasPromptBox(frame) && textRows(frame).some((row) => /\bWhat.s new in \d/.test(row));
}

export function showsRetry(screen: string): boolean {
  return /retrying in /i.test(screen);
}

/** 1.x keeps a retry out of its database, and shows its message but not its status. */
export function readRetryV1(frame: Frame, prompts: number): PendingRetry | undefined {
  const rows = textRows(frame).slice(-FOOTER_ROWS);
  const footer = rows
    .slice(rows.findLastIndex((row) => row.includes("╹")) + 1)
    .join(" ")
    .replace(/[⬝■]/g, " ")
    .replace(/\s+/g, " ");
  const [, before = "", wait = "", attempt] = /(.*)\[retrying (?:in (.+?) )?attempt #(\d+)\]/.exec(footer) ?? [];
  if (!attempt) return undefined;
  const message = before.trim();
  const [, count, unit] = /(\d+) (day|week)/.exec(wait) ?? [];
  return {
    id: `${prompts}:${attempt}`,
    attempt: Number(attempt) + 1,
    status: /rate limit|too many requests|\b429\b/i.test(message) ? 429 : undefined,
    message,
    wait: count ? Number(count) * (unit === "week" ? 7 : 1) * 86400 : (parseDuration(wait) ?? 0),
    isShown: true,
  };
}

/** As it quits, OpenCode prints how to continue the session that was open. */
export function sessionNamedAtExit(screen: string): string | undefined {
  return /opencode\S* (?:-s|--session) (ses_\w+)/.exec(screen.replaceAll("\n", ""))?.[1];
}
