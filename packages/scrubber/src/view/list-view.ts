import { plural, type Size, safeLine } from "@tuicast/base";
import { SIDE_NAMES } from "@tuicast/player";
import type { ListedRun, RunLabel, RunList } from "../model/run-list.ts";
import { type Hint, hintLine, when } from "./hints.ts";
import { filled, RULE, ScrollingList, selected } from "./pane.ts";
import { fit, type Line, lineWidth, type Piece, spread, tail, widthOf, wrap } from "./text.ts";

/** The filter and the columns' names; and under the list, a rule and the keys. */
const ROWS_ABOVE = 2;
const ROWS_BELOW = 2;
const MOST_NOTICE_ROWS = 3;
/** A column that would be cut to less than this is left out, and a name is never cut to less. */
const LEAST_COLS = 12;
/** With fewer columns than this, each key gets one word. */
const ROOMY = 52;
const VERDICT_TONES = { passed: "good", failed: "bad", error: "warning", skipped: "dim" } as const;

function endedCell({ ending, error }: RunLabel): Piece {
  return error ? ["unreadable", "bad"] : [safeLine(ending?.text ?? ""), ending?.good ? "plain" : "bad"];
}

function verdictCell({ verdict }: RunLabel): Piece {
  return [verdict ?? "", verdict && VERDICT_TONES[verdict]];
}

/** A run's verdict if it has one, and how it ended unless the verdict says more. */
export function endingOf(label: RunLabel): Line {
  if (!label.verdict) return [endedCell(label)];
  return label.ending?.good === false ? [verdictCell(label), [" "], endedCell(label)] : [verdictCell(label)];
}

interface Column {
  title: string;
  cell(run: ListedRun): Piece;
}

const NAME: Column = { title: "run", cell: ({ name }) => [safeLine(name)] };
const VARIANT: Column = { title: "variant", cell: ({ variant = "" }) => [safeLine(variant), "dim"] };
const ENDED: Column = { title: "ended", cell: endedCell };
const VERDICT: Column = { title: "verdict", cell: verdictCell };

/** Room goes to the verdict first, then to the name, how it ended and the variant. An empty column takes none. */
function widthsOf(runs: readonly ListedRun[], width: number): [Column, number][] {
  const widths = new Map<Column, number>();
  let room = width;
  for (const column of [VERDICT, ENDED, NAME, VARIANT]) {
    const widest = runs.reduce((most, run) => Math.max(most, widthOf(column.cell(run)[0])), 0);
    const needed = Math.max(widest, column.title.length);
    const given = Math.min(needed, room - (column === ENDED ? LEAST_COLS + 2 : 0));
    if (widest === 0 || (given < Math.min(needed, LEAST_COLS) && column !== NAME)) continue;
    widths.set(column, given);
    room -= given + 2;
  }
  return [NAME, VARIANT, ENDED, VERDICT].flatMap((column) =>
    widths.has(column) ? [[column, widths.get(column) as number]] : [],
  );
}

/** The runs of one suite differ at the ends of their names, so a long name loses its start. */
function endOf(name: string, width: number): string {
  return widthOf(name) <= width ? name : `…${tail(name, width - 1)}`;
}

/** Draws the list of runs. */
export class ListView {
  readonly rows = new ScrollingList<ListedRun>(ROWS_ABOVE);
  /** How many runs fit. */
  height = 1;

  constructor(private readonly list: RunList) {}

  draw({ cols, rows }: Size): Line[] {
    const { runs, shown, current, marked, filter, known } = this.list;
    const message = this.list.notice ?? current?.error ?? "";
    const notice = [...wrap(safeLine(message, 400), cols - 2, "bad")].slice(0, MOST_NOTICE_ROWS);
    const columns = widthsOf(runs, cols - 4);
    const rowOf = (cell: (column: Column, width: number) => Piece): Line =>
      columns.flatMap(([column, width], index) => [[index ? "  " : ""] as const, ...fit([cell(column, width)], width)]);
    this.height = rows - ROWS_ABOVE - ROWS_BELOW - notice.length;
    const visible = this.rows.scroll(shown, current ? shown.indexOf(current) : 0, this.height);
    const lines = visible.map((run) => {
      const row = rowOf((column, width) =>
        column === NAME
          ? [endOf(column.cell(run)[0], width), run.error ? "bad" : run === current ? "key" : "plain"]
          : column.cell(run),
      );
      const letter = SIDE_NAMES[marked.indexOf(run)];
      return selected([letter ? [letter, "selected"] : [" "], [" "], ...row], run === current);
    });
    if (shown.length === 0) lines.push([["   No run matches.", "dim"]]);
    const count = shown.length < runs.length ? `${shown.length} of ${runs.length} runs` : plural(runs.length, "run");
    const right: Line = [
      [
        known < runs.length ? ` reading ${known + 1}/${runs.length} ` : ` ${count} `,
        known < runs.length ? "warning" : "dim",
      ],
    ];
    const typed: Line = [
      [" > ", "key"],
      [endOf(filter, cols - lineWidth(right) - 4)],
      [" ", "selected"],
      [filter ? "" : " type to filter", "dim"],
    ];
    return [
      spread(typed, right, cols),
      [["   "], ...rowOf(({ title }) => [title, "bold"])],
      ...filled(lines, this.height),
      fit([], cols, RULE),
      ...notice.map((row): Line => [[" "], ...row]),
      [[" "], ...this.hints(cols - 2)],
    ];
  }

  private hints(width: number): Line {
    const { picked, marked, filter, current } = this.list;
    const isMarked = current && marked.includes(current);
    const hints: Hint[] = [
      ...when(picked.length, [
        "enter",
        picked.length < 2 ? "open" : marked.length < 2 ? "compare with A" : "compare A and B",
      ]),
      ...when(current, ["tab", isMarked ? "unmark" : marked.length ? "mark as B" : "mark to compare"], ["↑↓", "move"]),
    ];
    const short = hints.map(([keys, action]): Hint => [keys, action.replace(/ .*/, "")]);
    return hintLine(
      width < ROOMY ? short : hints,
      [["esc", filter ? "clear" : marked.length ? "unmark" : "quit"]],
      width,
    );
  }
}
