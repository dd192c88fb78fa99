// A line end can leave a few characters of a key on a line of their own, too few to be found by their text.

import type { Line } from "@tuicast/terminal";
import { FRAGMENT_LENGTH, isWordCharacter, type LineHit } from "../secret.ts";
import type { Match } from "./matcher.ts";

/** What may close a line that goes on, such as `\` or `" +`, and open the next, such as a gutter and a quote. */
const CLOSES = /^(?:[^\p{L}\p{N}]{0,200}$|[^\p{L}\p{N}]{0,6} {2})/u;
const OPENS = /^[^\p{L}]*(?:[bfr]["'])?$/u;
/** What joins two literals on one line. */
const JOINT = /["'`] ?(?:[+.&]|\.\.|\|\|)? ?["'`]/.source;
const [JOINT_AFTER, JOINT_BEFORE] = [new RegExp(`^${JOINT}`), new RegExp(`${JOINT}$`)];

function isShort(end: string): boolean {
  return end !== "" && end.length < FRAGMENT_LENGTH;
}

function tailAfter({ to, tail, secret }: Match, lines: readonly Line[], line: number): LineHit | undefined {
  const rest = (lines[line] as Line).text.slice(to, to + 210);
  const joint = JOINT_AFTER.exec(rest)?.[0];
  if (joint && rest.startsWith(tail, joint.length)) {
    return { line, from: to + joint.length, to: to + joint.length + tail.length, secret };
  }
  const next = CLOSES.test(rest) ? (lines[line + 1]?.text.slice(0, 200) ?? "") : "";
  for (let from = next.indexOf(tail); from >= 0; from = next.indexOf(tail, from + 1)) {
    const isWhole = !isWordCharacter(next[from - 1]) && !isWordCharacter(next[from + tail.length]);
    if (isWhole && OPENS.test(next.slice(0, from))) return { line: line + 1, from, to: from + tail.length, secret };
  }
  return undefined;
}

function headBefore({ from, head, secret }: Match, lines: readonly Line[], line: number): LineHit | undefined {
  const lead = (lines[line] as Line).text.slice(Math.max(0, from - 200), from);
  const joint = JOINT_BEFORE.exec(lead)?.[0];
  if (joint && lead.endsWith(head + joint)) {
    return { line, from: from - joint.length - head.length, to: from - joint.length, secret };
  }
  const previous = OPENS.test(lead) ? (lines[line - 1]?.text ?? "") : "";
  const at = previous.lastIndexOf(head);
  const starts = !isWordCharacter(previous[at - 1]) || previous.endsWith(secret.prefix || "\n", at);
  const isHead = at >= 0 && starts && CLOSES.test(previous.slice(at + head.length));
  return isHead ? { line: line - 1, from: at, to: at + head.length, secret } : undefined;
}

/** The short ends of a match in a line, where they stand across a line end or the joint of two string literals. */
export function brokenEnds(match: Match, lines: readonly Line[], line: number): LineHit[] {
  const head = isShort(match.head) && headBefore(match, lines, line);
  const tail = isShort(match.tail) && tailAfter(match, lines, line);
  return [head, tail].filter((hit): hit is LineHit => !!hit);
}
