import { plural } from "@tuicast/base";
import { type ToolCall, type Turn, tellingInput, toolCalls } from "@tuicast/bundle";
import { type Frame, lettersOf, showsStartOf } from "@tuicast/terminal";
import { countsIn, signsOf } from "./call-signs.ts";
import { withoutSidebar } from "./screen-parts.ts";
import type { OutputMarks } from "./tool-output.ts";
import { TranscriptReader, type TranscriptRow } from "./transcript-rows.ts";

/** What one screen lacks of a transcript, in order. */
export interface Unshown {
  /** The turns whose prompt is not there. */
  turns: Turn[];
  calls: ToolCall[];
}

/** In a narrow screen, the start of a prompt or a command may take this many rows. */
const WRAPPED_ROWS = 4;
/** A row that stands for all the calls of its turn, and tells how long they took in place of how many there were. */
const CLOSED_FOLD = /^▸ \p{L}+ for [<\d]/u;

function textFrom(rows: readonly TranscriptRow[], index: number): string {
  return rows
    .slice(index, index + WRAPPED_ROWS)
    .map(({ text }) => text)
    .join(" ");
}

/**
 * Those of `items` that are not shown, asked about from the last one back. Once more are missing in a row than the screen
 * has rows, the top of the screen is long past, and a session of thousands of turns is spared the search.
 */
function unshownOf<Item>(
  items: readonly Item[],
  rows: readonly TranscriptRow[],
  isShown: (item: Item) => boolean,
): Item[] {
  let missing = 0;
  const isMissing = (item: Item): boolean => {
    missing = missing <= rows.length && isShown(item) ? 0 : missing + 1;
    return missing > 0;
  };
  return items.toReversed().filter(isMissing).reverse();
}

/** Prompts may repeat, and an answer may quote one, so each must start a row of its own, above the next one. */
function withoutPrompt(turns: readonly Turn[], rows: readonly TranscriptRow[]): Turn[] {
  let below = rows.length;
  const isShown = ({ prompt }: Turn): boolean => {
    const letters = lettersOf(prompt.normalize("NFC"));
    const row = rows.findLastIndex(
      ({ text }, index) =>
        index < below && letters.startsWith(lettersOf(text)) && showsStartOf(textFrom(rows, index), letters),
    );
    if (row >= 0) below = row;
    return row >= 0 || letters === "";
  };
  return unshownOf(turns, rows, isShown);
}

/** A row names one call or shows its result, and a count such as `2 reads` stands for that many. The latest calls get them first. */
function withoutSign(calls: readonly ToolCall[], rows: readonly TranscriptRow[]): ToolCall[] {
  const free = new Set(rows.keys());
  const counts = new Map<string, number>();
  for (const [noun, count] of rows.flatMap((row) => [...countsIn(row)]))
    counts.set(noun, (counts.get(noun) ?? 0) + count);
  const rowAt = (index: number): TranscriptRow => rows[index] as TranscriptRow;
  const takeRow = (fits: (index: number) => boolean): boolean => free.delete([...free].findLast(fits) ?? -1);
  const takeCount = (noun: string): boolean => {
    const left = counts.get(noun) ?? 0;
    if (left > 0) counts.set(noun, left - 1);
    return left > 0;
  };
  const isShown = (call: ToolCall): boolean => {
    const { isNamedBy, isResult, nouns } = signsOf(call);
    const startsName = (index: number): boolean => {
      const isNamedFrom = (first: number): boolean => isNamedBy({ ...rowAt(index), text: textFrom(rows, first) });
      return isNamedFrom(index) && !isNamedFrom(index + 1);
    };
    return (
      takeRow((index) => isNamedBy(rowAt(index))) ||
      takeRow(startsName) ||
      // Results repeat, so one stands only for a call that has no command or path to be named by.
      (!tellingInput(call) && takeRow((index) => isResult(rowAt(index)))) ||
      nouns.some(takeCount)
    );
  };
  return unshownOf(calls, rows, isShown);
}

/** Which of a session's turns and calls leave no sign on a screen. A call that is folded away is shown. */
export function unshownIn(frame: Frame, turns: readonly Turn[], marks?: OutputMarks): Unshown {
  const rows = new TranscriptReader(marks).rowsOf(withoutSidebar(frame));
  const unprompted = withoutPrompt(turns, rows);
  const open = rows.some(({ text }) => CLOSED_FOLD.test(text)) ? unprompted : turns;
  // A call that was made inside another is part of that one, unless it is drawn in its place.
  const calls = toolCalls(open).filter(({ nested, itemized }) => (itemized ? nested : !nested));
  const drawn = calls.filter(({ name }) => !marks?.undrawnTools?.includes(name));
  return { turns: unprompted, calls: withoutSign(drawn, rows) };
}

/** The same in words, such as `the prompt and 3 of 45 calls`. Nothing if all are shown. */
export function describeUnshown(frame: Frame, all: readonly Turn[], marks?: OutputMarks): string | undefined {
  const standing = all.filter(({ undone }) => !undone);
  const { turns, calls } = unshownIn(frame, standing, marks);
  const share = (count: number, total: number, noun: string): string[] =>
    count === 0 ? [] : [total === 1 ? `the ${noun}` : `${count} of ${plural(total, noun)}`];
  const parts = [
    ...share(turns.length, standing.length, "prompt"),
    ...share(calls.length, toolCalls(standing).length, "call"),
  ];
  return parts.join(" and ") || undefined;
}
