import { plural, type Size, safeLine } from "@tuicast/base";
import {
  changesOf,
  faultOfCall,
  LINE_SIGNS,
  type PairPlayer,
  type PlacedStep,
  SIDE_NAMES,
  SIDES,
  type SideNumber,
  whatDiffers,
} from "@tuicast/player";
import type { PairScrubber } from "../model/pair-scrubber.ts";
import {
  filled,
  pagedRows,
  previewRows,
  READER_RULES,
  RULE,
  remembering,
  rowsNeeded,
  ScrollingList,
  selected,
} from "./pane.ts";
import { bodyRows } from "./record-pane.ts";
import { fit, highlight, type Line, lineWidth, type Piece, spread, type Tone, widthOf, wrap } from "./text.ts";
import { MARK_SYMBOLS } from "./timeline.ts";

export const SIDE_TONES = ["sideA", "sideB"] as const satisfies Tone[];

/** A pane with this many columns lists both runs, and one with this many rows has room for a step under the list. */
const TWO_COLUMNS = 110;
const PREVIEW_ROWS = 14;
const SAYS_WIDTH = 36;
const BASES = { calls: "", turns: " by turn only", markers: " by marker", clock: " by the clock" } as const;
const LINE_TONES = { same: "dim", removed: SIDE_TONES[0], added: SIDE_TONES[1] } as const;

function cellOf(
  { kind, title, sides }: PlacedStep,
  side: SideNumber,
  width: number,
  pattern: RegExp | undefined,
): Line {
  const own = sides[side];
  if (!own) return fit([["—", "dim"]], width);
  const { entry, text, place } = own;
  const fault = faultOfCall(own);
  const left: Line = [
    [
      `${"  ".repeat(entry?.depth ?? 0)}${safeLine(kind === "prompt" ? place : title, 40)} `,
      kind === "prompt" ? "turn" : "bold",
    ],
    ...highlight(safeLine(text.slice(0, 2 * width)), undefined, pattern),
  ];
  return spread(left, fault ? [[` ${fault}`, "bad"]] : [], width);
}

function stepRow(step: PlacedStep, width: number, pattern: RegExp | undefined): Line {
  const says = safeLine(whatDiffers(step));
  const sign: Line = [says ? MARK_SYMBOLS.difference : [" "], [" "]];
  if (width < TWO_COLUMNS) {
    const right = fit([[says && ` ${says}`, "warning"]], Math.min(says ? widthOf(says) + 1 : 0, width >> 1));
    const room = width - 2 - lineWidth(right);
    return [...sign, ...cellOf(step, step.sides[0] ? 0 : 1, room, pattern), ...right];
  }
  const half = (width - 2 - SAYS_WIDTH - 6) >> 1;
  const cells = SIDES.flatMap((side): Line => [...cellOf(step, side, half, pattern), [" │ ", "dim"]]);
  return [...sign, ...cells, ...fit([[says, "warning"]], SAYS_WIDTH)];
}

/** The lines that differ, each under the letter of the run that has it. */
function* changedRows({ differences }: PlacedStep, width: number, pattern: RegExp | undefined): Generator<Line> {
  const changes = differences.filter(({ hunks }) => hunks.length).map(changesOf);
  for (const { title, lines } of changes) {
    if (changes.length > 1) yield [[` ${title}`, "key"]];
    for (const { change, text } of lines) {
      const sign: Piece = [`${LINE_SIGNS[change]} `, LINE_TONES[change]];
      for (const row of wrap(text || " ", width - 4, LINE_TONES[change], pattern)) yield [[" "], sign, ...row];
    }
  }
}

/** The lines that differ, and then all that each run has. */
function* stepBody(step: PlacedStep, width: number, pattern: RegExp | undefined): Generator<Line> {
  yield* changedRows(step, width, pattern);
  for (const side of SIDES) {
    const own = step.sides[side];
    if (!own) continue;
    yield [
      [` ${SIDE_NAMES[side]} `, SIDE_TONES[side]],
      [own.place, "dim"],
    ];
    if (own.entry?.call) yield* bodyRows(own.entry, width, pattern);
    else for (const row of wrap(own.text, width - 4, undefined, pattern)) yield [["   "], ...row];
  }
}

function heading(pair: PairPlayer, step: PlacedStep, width: number): Line {
  const count = pair.countOf(step);
  const subject = step.kind === "call" ? safeLine((step.sides[0] ?? step.sides[1])?.text ?? "", 200) : "";
  const left: Line = [
    ["─ ", "dim"],
    [`${safeLine(step.title, 40)} `, "bold"],
    [count ? `${safeLine(whatDiffers(step))} ` : "same ", count ? "warning" : "dim"],
    [subject && `${subject} `, "dim"],
  ];
  return spread(left, count ? [[" "], MARK_SYMBOLS.difference, [` ${count} `]] : [], width, RULE);
}

export function rowsToShow(step: PlacedStep, window: Size, part: "whole" | "changes"): number {
  return part === "whole"
    ? rowsNeeded(stepBody(step, window.cols, undefined), READER_RULES, window)
    : rowsNeeded(changedRows(step, window.cols, undefined), 1, window);
}

/** The paired prompts, calls and answers, as a list or with one of them open. */
export class StepPane {
  readonly list = new ScrollingList<PlacedStep>(1);
  private readonly wholeBody = remembering(stepBody);

  constructor(private readonly scrubber: PairScrubber) {}

  rows(size: Size, pattern: RegExp | undefined): Line[] {
    const { player: pair, reader } = this.scrubber;
    const { currentStep: step, targetStep, steps } = pair;
    const { cols, rows } = size;
    this.list.hide();
    if (step && reader) return pagedRows(heading(pair, step, cols), this.wholeBody(step, cols, pattern), reader, size);
    // In a low pane, what differs at the step that was jumped to matters more than the list.
    const showsChanges = targetStep?.differences.some(({ hunks }) => hunks.length);
    const listRows = rows >= PREVIEW_ROWS ? Math.min(steps.length + 1, rows >> 1) : showsChanges ? 0 : rows;
    const list = listRows ? this.listRows({ cols, rows: listRows }, pattern) : [];
    if (!step || listRows === rows) return list;
    const body = (listRows ? stepBody : changedRows)(step, cols, pattern);
    return [...list, ...previewRows(heading(pair, step, cols), body, rows - listRows)];
  }

  private listRows({ cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const { steps, currentStep, differences, source, basis } = this.scrubber.player;
    const height = rows - 1;
    const shown = this.list.scroll(steps, (currentStep?.number ?? 1) - 1, height);
    const title: Line = [
      ["─ ", "dim"],
      [`Steps${BASES[source.basis]} `, "bold"],
      differences.length ? [`${plural(differences.length, "difference")} `, "warning"] : ["no differences ", "good"],
    ];
    const why: Line = [[` ${basis} `, "dim"]];
    const showsWhy = source.basis !== "calls" && lineWidth([...title, ...why]) <= cols;
    const lines = shown.map((step) => selected(stepRow(step, cols - 2, pattern), step === currentStep));
    return [spread(title, showsWhy ? why : [], cols, RULE), ...filled(lines, height)];
  }
}
