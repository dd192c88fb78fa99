import { describeCost, formatCost, formatDuration, plural, type Size, safeLine } from "@tuicast/base";
import {
  clockText,
  type EntryStatus,
  faultOf,
  type Hit,
  isFailure,
  type Player,
  type Section,
  sectionsOf,
  shownText,
  turnLabel,
} from "@tuicast/player";
import type { Entry } from "@tuicast/replay";
import type { Reader } from "../model/player-state.ts";
import type { Scrubber } from "../model/scrubber.ts";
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
import { fit, highlight, type Line, type Piece, spread, type Tone, wrap } from "./text.ts";

/** A pane with this many rows has room for the start of the current entry under the list. */
const PREVIEW_ROWS = 16;
/** A pane with this many columns lists tokens and cost. */
const WIDE = 72;
/** With fewer than this, headings are shortened. */
const ROOMY = 52;

const KIND_STYLES: Record<Entry["kind"], { glyph: Piece; title: string; tone?: Tone }> = {
  prompt: { glyph: ["▼", "turn"], title: "Prompt", tone: "bold" },
  thought: { glyph: ["~", "dim"], title: "Thought", tone: "thought" },
  tool: { glyph: ["✓", "good"], title: "Call" },
  answer: { glyph: ["»", "accent"], title: "Answer" },
  error: { glyph: ["✗", "bad"], title: "Error", tone: "bad" },
  dialog: { glyph: ["?", "warning"], title: "Dialog" },
  retry: { glyph: ["↻", "warning"], title: "Retry" },
  verify: { glyph: ["=", "dim"], title: "Verify" },
  change: { glyph: ["±", "dim"], title: "Change" },
};

function shortCount(count: number): string {
  return count < 1000 ? String(count) : `${(count / (count < 1e6 ? 1e3 : 1e6)).toFixed(1)}${count < 1e6 ? "k" : "M"}`;
}

function shortDuration(seconds: number): string {
  return seconds < 0.9995 ? `${Math.round(seconds * 1000)}ms` : formatDuration(seconds);
}

function describeSpend(tokens: number, cost: number | undefined, width: number, isScripted = false): string {
  if (cost === undefined) return `${shortCount(tokens)} tokens`;
  return `${shortCount(tokens)}${width < ROOMY ? "" : " tokens"} · ${describeCost(cost, isScripted && width >= WIDE)}`;
}

function glyphOf(entry: Entry, status: EntryStatus): Piece {
  if (!entry.call || status === "succeeded") return KIND_STYLES[entry.kind].glyph;
  return status === "failed" ? ["✗", "bad"] : ["…", "warning"];
}

function entryRow(player: Player, entry: Entry, width: number, pattern: RegExp | undefined): Line {
  const { moment, frames } = player;
  const status = player.statusOf(entry);
  const fault = faultOf(entry, status);
  const isRunning = status === "running";
  const seconds = isRunning ? moment.time - entry.time : entry.duration;
  const { tokens, cost } = isRunning ? ({} as Partial<Entry>) : entry;
  const spend = tokens ? `${shortCount(tokens)}${cost === undefined ? "" : ` ${formatCost(cost).padStart(7)}`}` : "";
  const left: Line = [
    [`${entry.time > 0 ? clockText(entry.time, frames.duration) : ""} ${"  ".repeat(entry.depth)}`, "dim"],
    glyphOf(entry, status),
    [entry.call ? ` ${safeLine(entry.call.name, 40)} ` : " ", "bold"],
    ...highlight(safeLine(entry.text.slice(0, 2 * width)), KIND_STYLES[entry.kind].tone, pattern),
  ];
  const right: Line = [
    [fault ? ` ${fault}` : "", "bad"],
    [(seconds === undefined ? "" : shortDuration(seconds)).padStart(7), isRunning ? "warning" : "dim"],
    [width >= WIDE ? spend.padStart(15) : "", "dim"],
  ];
  return spread(left, right, width);
}

/** The first line of an entry that is open: what it is, how it went and what its reply used. */
function heading(player: Player, entry: Entry, width: number): Line {
  const { call, duration, tokens, cost } = entry;
  const status = player.statusOf(entry);
  const fault = faultOf(entry, status);
  const details = [
    call?.number ? `tool:${call.number}` : turnLabel(entry),
    ...(status === "running" ? [status] : duration === undefined ? [] : [shortDuration(duration)]),
    ...(tokens && status !== "running" ? [describeSpend(tokens, cost, width)] : []),
  ];
  const title = call ? safeLine(call.name, 40) : KIND_STYLES[entry.kind].title;
  return fit(
    [
      ["─ ", "dim"],
      [`${title} `, "bold"],
      [fault ? `${fault} ` : "", "bad"],
      [`${details.join(" · ")} `, "dim"],
    ],
    width,
    RULE,
  );
}

export function bodyRows(entry: Entry, width: number, pattern: RegExp | undefined, isRunning = false): Generator<Line> {
  return sectionRows(sectionsOf(entry).slice(0, isRunning ? 1 : undefined), width, pattern);
}

/** Which of an entry's rows a match starts on. */
function rowOfMatch(entry: Entry, { section, offset }: NonNullable<Hit["place"]>, width: number): number {
  const upToMatch = sectionsOf(entry)
    .slice(0, section + 1)
    .map((one, at) => (at < section ? one : { ...one, text: shownText(one.text).slice(0, offset + 1) }));
  return [...sectionRows(upToMatch, width, undefined)].length - 1;
}

function* sectionRows(sections: readonly Section[], width: number, pattern: RegExp | undefined): Generator<Line> {
  for (const { title, text, isError } of sections) {
    if (title)
      yield [
        [` ${title}`, "key"],
        [text ? "" : " (none)", "dim"],
      ];
    const indent = title ? "   " : " ";
    for (const row of wrap(text, width - indent.length - 1, isError ? "bad" : undefined, pattern)) {
      yield [[indent], ...row];
    }
  }
}

export function rowsToRead(entry: Entry, window: Size): number {
  return rowsNeeded(bodyRows(entry, window.cols, undefined), READER_RULES, window);
}

/** The record up to the playhead, as a list or with one entry open. */
export class RecordPane {
  readonly list = new ScrollingList<Entry>(1);
  private readonly wholeBody = remembering(bodyRows);

  constructor(private readonly scrubber: Scrubber) {}

  rows(size: Size, pattern: RegExp | undefined): Line[] {
    const { player, reader } = this.scrubber;
    const { entries, entry } = player;
    this.list.hide();
    if (entry && reader) return this.readerRows(entry, reader, size, pattern);
    const needed = entries.length + 2;
    const listRows = size.rows < PREVIEW_ROWS ? size.rows : Math.min(needed, Math.ceil(size.rows * 0.6));
    const list = this.listRows({ ...size, rows: listRows }, pattern);
    if (!entry || listRows === size.rows) return list;
    return [...list, ...this.previewRows(entry, { ...size, rows: size.rows - listRows }, pattern)];
  }

  private listRows({ cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const { player } = this.scrubber;
    const { entries, entry: current, moment } = player;
    const begun = entries.filter((entry) => entry.time <= moment.time || entry === current);
    const height = rows - 1;
    const lines = this.list
      .scroll(begun, current ? begun.indexOf(current) : 0, height)
      .map((entry) => selected(entryRow(player, entry, cols - 2, pattern), entry === current));
    const toCome = entries.length - begun.length;
    if (toCome) lines.push([[` ↓ ${toCome} more to come`, "dim"]]);
    return [this.title(cols), ...filled(lines, height)];
  }

  private title(width: number): Line {
    const { entries, entry, source, spent } = this.scrubber.player;
    const failures = entries.filter(isFailure).length;
    const left: Line = [
      ["─ ", "dim"],
      ["Record ", "bold"],
      [entry ? `${turnLabel(entry, source.run.turns.length)} ` : "", "dim"],
      [failures ? `${plural(failures, "error")} ` : "", "bad"],
    ];
    const isScripted = this.scrubber.index.recording.manifest?.settings.scripted;
    return spread(left, [[` ${describeSpend(spent.tokens, spent.cost, width, isScripted)} `]], width, RULE);
  }

  private previewRows(entry: Entry, { cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const { player } = this.scrubber;
    const body = bodyRows(entry, cols, pattern, player.statusOf(entry) === "running");
    return previewRows(heading(player, entry, cols), body, rows);
  }

  private readerRows(entry: Entry, reader: Reader, { cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const { player } = this.scrubber;
    const place = reader.seeksMatch ? player.target?.hit?.place : undefined;
    return pagedRows(
      heading(player, entry, cols),
      this.wholeBody(entry, cols, pattern),
      reader,
      { cols, rows },
      place && rowOfMatch(entry, place, cols),
    );
  }
}
