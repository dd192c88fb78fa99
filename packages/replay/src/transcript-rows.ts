import { countBy } from "@tuicast/base";
import { columnsBeforeSidebar, type Frame, hasLetters, type Row } from "@tuicast/terminal";
import { marksToolOutput, type OutputMarks, toolOutputColumns } from "./tool-output.ts";

/** A row of an agent's transcript, without what changes while its meaning stays: padding, a spinner's turn, a sidebar. */
export interface TranscriptRow {
  text: string;
  /** Whether a spinner stands before it, or it says that its call is running. */
  isBusy: boolean;
  /** Whether it is marked as tool output, or the agent has no such mark. */
  mayBeOutput: boolean;
}

export interface RowChange {
  /** All rows with text, from the top. */
  rows: TranscriptRow[];
  /** A row that only moved is neither added nor removed. */
  added: TranscriptRow[];
  removed: TranscriptRow[];
}

/** A braille spinner, or the dots or tilde that stand in for one, as where animations are off. */
const SPINNER = /^[\u2801-\u28ff⋯~] /;
/** A row of folded calls that has a sign of its own in place of a spinner, and tells by its verb that one is running. */
const UNDER_WAY = /^[▸⌕] (?:\d+ [a-z ]+ · )?[A-Z][a-z]+ing /;

function readRow(row: Row, from: number | undefined, isMarked: boolean): TranscriptRow {
  let cells = "";
  for (let col = from ?? 0, end = row.isBlank ? 0 : columnsBeforeSidebar(row); col < end; col++)
    cells += row.chars(col);
  const text = cells.replace(/\s+/g, " ").trim().normalize("NFC");
  return {
    text: text.replace(SPINNER, ""),
    isBusy: SPINNER.test(text) || UNDER_WAY.test(text),
    mayBeOutput: from !== undefined || !isMarked,
  };
}

/** The rows of `rows` that `others` lacks, counting repeats. Of equal rows, the lowest is the new one. */
function without(rows: TranscriptRow[], others: TranscriptRow[]): TranscriptRow[] {
  const keyOf = ({ text, isBusy }: TranscriptRow): string => `${isBusy} ${text}`;
  const counts = countBy(others, keyOf);
  return rows.filter((row) => {
    const left = counts.get(keyOf(row)) ?? 0;
    counts.set(keyOf(row), left - 1);
    return left <= 0;
  });
}

/** Compares frames as transcripts. Frames share unchanged rows, so each row is read once. */
export class TranscriptReader {
  private readonly known = new WeakMap<Row, { from?: number; row: TranscriptRow }>();

  constructor(private readonly marks: OutputMarks = {}) {}

  compare(before: Frame, frame: Frame): RowChange {
    const [earlier, rows] = [this.rowsOf(before), this.rowsOf(frame)];
    return { rows, added: without(rows, earlier), removed: without(earlier, rows) };
  }

  /** All rows with text, from the top. */
  rowsOf(frame: Frame): TranscriptRow[] {
    const columns = toolOutputColumns(frame, this.marks);
    const rows = frame.lines.map((line, index) => {
      const from = columns[index];
      let read = this.known.get(line);
      if (!read || read.from !== from) {
        read = { from, row: readRow(line, from, marksToolOutput(this.marks)) };
        this.known.set(line, read);
      }
      return read.row;
    });
    return rows.filter(({ text }) => hasLetters(text));
  }
}
