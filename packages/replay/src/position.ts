import { type InputError, inputError, LIMITS, parseDuration, parsePattern, roundTime, safeLine } from "@tuicast/base";

// Syntax alone: `anchors.ts` and `locator.ts` resolve a position against a recording.

export type Anchor =
  | { kind: "time"; seconds: number }
  | { kind: "share"; percent: number }
  | { kind: "start" }
  | { kind: "end" }
  | { kind: "last" }
  | { kind: "frame"; number: number }
  | { kind: "turn" | "prompt" | "sent" | "dialog" | "retry" | "error"; number: number }
  /** A number counts from 1; a string is a label or a tool's name. */
  | { kind: "marker" | "tool"; which: number | string }
  | { kind: "text"; pattern: RegExp };

export interface Position {
  /** As typed, for messages. */
  source: string;
  anchor: Anchor;
  /** Seconds to move by. */
  offset: number;
}

export interface Range {
  from: Position;
  to: Position;
}

export type Selection = ({ kind: "range" } & Range) | { kind: "list"; positions: Position[] } | { kind: "markers" };

export const POSITION_FORMS =
  "12.5, 1m20s, 1:20, 50%, start, end, last, frame:N, marker:LABEL, turn:N, prompt:N, sent:N, tool:N, dialog:N, retry:N, error:N or text:WORDS";
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const REGEX = String.raw`/(?:[^/\\]|\\.)+/[a-z]*`;
const CLOSED_WORDS = new RegExp(`^(?:[a-z]+:${QUOTED}|text:/.+/[isu]*)$`, "is");
const OFFSET = /([+-])\s*([\d.][\d.:hms]*)$/i;

function refuse(source: string, cause: string): never {
  throw inputError("bad-position", `bad position "${safeLine(source, 80)}": ${cause}`);
}

function unquote(value: string, source: string): string {
  if (!value.startsWith('"')) return value;
  if (!new RegExp(`^${QUOTED}$`, "s").test(value)) refuse(source, "its quotes don't close at the end");
  return value.slice(1, -1).replace(/\\(["\\])/g, "$1");
}

function count(value: string, kind: string, source: string): number {
  if (!/^\d+$/.test(value)) refuse(source, `${kind}: takes a number`);
  return Number(value) || refuse(source, "counting starts at 1");
}

/** Quotes make it literal, slashes and all. */
function textPattern(value: string, source: string): RegExp {
  const text = unquote(value, source) || refuse(source, "text: needs some text");
  try {
    return parsePattern(text, { syntax: value.startsWith('"') ? "literal" : undefined });
  } catch (error) {
    refuse(source, `bad pattern: ${(error as InputError).reason}`);
  }
}

function parseAnchor(text: string, source: string): Anchor {
  const [, name, value = ""] = /^([a-z]+):(.*)$/is.exec(text) ?? [];
  const kind = (name ?? text).toLowerCase();
  if (name === undefined && (kind === "start" || kind === "end" || kind === "last")) return { kind };
  if (
    kind === "frame" ||
    kind === "turn" ||
    kind === "prompt" ||
    kind === "sent" ||
    kind === "dialog" ||
    kind === "retry" ||
    kind === "error"
  ) {
    return { kind, number: count(value, kind, source) };
  }
  if (kind === "text") return { kind, pattern: textPattern(value, source) };
  if (kind === "marker" || kind === "tool") {
    if (value === "") refuse(source, `${kind}: takes a name or a number`);
    return { kind, which: /^\d+$/.test(value) ? count(value, kind, source) : unquote(value, source) };
  }
  const percent = /^\d+(\.\d+)?%$/.test(text) ? Number.parseFloat(text) : undefined;
  if (percent !== undefined) {
    return percent <= 100 ? { kind: "share", percent } : refuse(source, "a share goes from 0% to 100%");
  }
  return { kind: "time", seconds: parseDuration(text) ?? refuse(source, `expected ${POSITION_FORMS}`) };
}

export function parsePosition(source: string): Position {
  let text = source.trim();
  let offset = 0;
  for (let match = OFFSET.exec(text); match?.index; match = OFFSET.exec(text)) {
    const [, sign, amount = ""] = match;
    const rest = text.slice(0, match.index).trimEnd();
    const seconds = parseDuration(amount);
    // In `marker:step-2` or `text:1+1` the number is part of the words; only a unit makes it a move.
    const endsInWords = /^(text:|(marker|tool):(?!\d+$))/i.test(rest) && !CLOSED_WORDS.test(rest);
    if (seconds === undefined || rest.endsWith(":") || (endsInWords && !/[hms]$/.test(amount))) break;
    if (seconds > LIMITS.castSeconds) refuse(source, "a move is at most one year");
    offset += sign === "-" ? -seconds : seconds;
    text = rest;
  }
  return { source, anchor: parseAnchor(text, source), offset: roundTime(offset) };
}

/** The time of a position whose anchor is at `time`. */
export function movedTime(time: number, { offset }: Position): number {
  return Math.max(0, roundTime(time + offset));
}

/** Splits at a separator, except inside the quotes or slashes of a position. */
function split(text: string, separator: RegExp): string[] {
  const scanner = new RegExp(`:${QUOTED}|text:${REGEX}|(${separator.source})`, "gis");
  const parts: string[] = [];
  let from = 0;
  for (const match of text.matchAll(scanner)) {
    if (match[1] === undefined) continue;
    parts.push(text.slice(from, match.index));
    from = match.index + match[0].length;
  }
  return [...parts, text.slice(from)];
}

/** Splits `POSITION=VALUE` or `A..B=VALUE` at the first `=` that is not part of a position. */
export function splitAtValue(source: string): [at: string, value: string] | undefined {
  const [at = "", value] = split(source, /=/);
  return value === undefined ? undefined : [at, source.slice(at.length + 1)];
}

/** `A..B` with either side optional. Nothing if it has no `..`. */
export function parseRange(source: string): Range | undefined {
  const [from = "", to, ...more] = split(source, /\.\./);
  if (to === undefined) return undefined;
  if (more.length || split(source, /,/).length > 1) {
    throw inputError(
      "bad-position",
      `bad selection "${safeLine(source, 80)}": expected one range A..B, or a list A,B,C`,
    );
  }
  return { from: parsePosition(from.trim() || "start"), to: parsePosition(to.trim() || "end") };
}

/** A range, `A,B,C`, or `markers`. */
export function parseSelection(source: string): Selection {
  if (source.trim() === "markers") return { kind: "markers" };
  const range = parseRange(source);
  return range ? { kind: "range", ...range } : { kind: "list", positions: split(source, /,/).map(parsePosition) };
}
