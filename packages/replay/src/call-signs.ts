import { asSeen, escapeRegExp } from "@tuicast/base";
import { editsIn, resultText, SHARED_TOOLS, type ToolCall, tellingInput } from "@tuicast/bundle";
import { lineKeys, squeezed } from "./tool-output.ts";
import type { RowChange, TranscriptRow } from "./transcript-rows.ts";

// How a call can be told on screen: by a row that names it, by a line of its result, or by a count that includes it.

/** Rows are cut or wrapped, so only this many characters of a command or a line are looked for. */
const KEY_LENGTH = 24;

export interface CallSigns {
  /** The start of its command, its file's name, or else the tool's name. */
  name: string;
  isNamedBy(row: TranscriptRow): boolean;
  isResult(row: TranscriptRow): boolean;
  /** What a count of folded calls may call it. */
  nouns: string[];
}

function textsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value && depth < 4
    ? Object.values(value).flatMap((item) => textsIn(item, depth + 1))
    : [];
}

export function signsOf(call: ToolCall): CallSigns {
  // A TUI draws a patch as the edits that it makes, and a nested call by its name.
  const [drawn = call] = editsIn(call);
  const { countedAs = ["tool"] } = SHARED_TOOLS.get(call.name) ?? {};
  const { shownInputs = [] } = SHARED_TOOLS.get(drawn.name) ?? {};
  const input = (drawn.input ?? {}) as Record<string, unknown>;
  const subject = call.nested && !call.itemized ? call.nativeName : tellingInput(drawn) || call.name;
  // A TUI shortens a path in its own way, but keeps the file's name.
  const whole = asSeen(
    subject === input.path ? subject.replace(/^.*\/(?=.)/, "") : subject.trim().replace(/\n.*/s, ""),
  );
  const name = whole.replace(/\s+/g, " ").slice(0, KEY_LENGTH).trim();
  // A name stands by itself, so that a search for 3 is not found in a footer's `(3%)`.
  const wordEnd = whole.length > KEY_LENGTH ? "" : `(?![^\\s"'\`(),])`;
  // A TUI may make an identifier of a description.
  const words = escapeRegExp(name || call.name).replaceAll(" ", subject === input.description ? "[ _]" : " ");
  const naming = new RegExp(`(?<![^\\s"'(/])(?:${words})${wordEnd}`);
  const printed = new Set(lineKeys(resultText(call), KEY_LENGTH));
  const written = shownInputs.flatMap((key) => textsIn(input[key])).flatMap((text) => lineKeys(text, KEY_LENGTH));
  return {
    name,
    nouns: countedAs,
    isNamedBy: ({ text }) => naming.test(text) && !ONLY_COUNTS.test(text),
    isResult(row) {
      if (!row.mayBeOutput || row.isBusy) return false;
      const text = squeezed(row.text);
      // A diff puts line numbers and signs before the text.
      return (
        printed.has(text.slice(0, KEY_LENGTH)) || (!naming.test(row.text) && written.some((key) => text.includes(key)))
      );
    },
  };
}

const NOUNS = [...new Set(["tool", ...[...SHARED_TOOLS.values()].flatMap(({ countedAs = [] }) => countedAs)])];
const COUNT = new RegExp(String.raw`\b(\d+) (?:[a-z]+ )?(${NOUNS.join("|")})(?:e?s)?\b`, "g");
const ONLY_COUNTS = /^\W*\d+ [a-z]+(?:, \d+ [a-z]+)*$/;

/** The folded calls that a row counts, by noun. */
export function countsIn(row: TranscriptRow | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [, count, noun = ""] of (row?.text ?? "").replaceAll("directories", "directory").matchAll(COUNT))
    counts.set(noun, (counts.get(noun) ?? 0) + Number(count));
  return counts;
}

/**
 * How many calls of each noun a frame newly shows as finished, where calls are folded into counts. A bare
 * `⠋ 2 commands` counts finished calls only, while `⠋ Exploring: 2 reads` counts running ones too until its spinner goes.
 */
export function newlyCounted({ added, removed }: RowChange): Map<string, number> {
  const hasCounts = (row: TranscriptRow): boolean => countsIn(row).size > 0;
  const row = added.findLast(hasCounts);
  const before = countsIn(removed.findLast(hasCounts));
  const counts = countsIn(row);
  for (const [noun, count] of counts) {
    const growth = ONLY_COUNTS.test(row?.text ?? "") ? count - (before.get(noun) ?? 0) : 0;
    counts.set(noun, growth > 0 ? growth : row?.isBusy ? 0 : count);
  }
  return counts;
}
