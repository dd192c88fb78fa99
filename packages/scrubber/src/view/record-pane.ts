import { formatCost, formatDuration, plural, type Size, safeLine } from "@tuicast/base";
import { type Entry, spentBy, statusAt } from "@tuicast/replay";
import { isFailure, type Reader, type Scrubber } from "../model/scrubber.ts";
import { sectionsOf } from "../model/sections.ts";
import { clock, fit, highlight, type Line, type Piece, spread, type Tone, wrap } from "./text.ts";

type Status = ReturnType<typeof statusAt>;

const RULE: Piece = ["─", "dim"];
/** A pane with this many rows has room for the start of the current entry under the list. */
const PREVIEW_ROWS = 16;
/** A pane with this many columns lists tokens and cost. */
const WIDE = 72;
/** With fewer than this, headings are shortened. */
const ROOMY = 52;
/** The rows above and below an open entry. */
const READER_RULES = 2;

const KIND_LOOKS: Record<Entry["kind"], { glyph: Piece; title: string; tone?: Tone }> = {
  prompt: { glyph: ["▼", "turn"], title: "Prompt", tone: "bold" },
  thought: { glyph: ["~", "dim"], title: "Thought", tone: "thought" },
  tool: { glyph: ["✓", "good"], title: "Call" },
  answer: { glyph: ["»", "accent"], title: "Answer" },
  error: { glyph: ["✗", "bad"], title: "Error", tone: "bad" },
};

function shortCount(count: number): string {
  return count < 1000 ? String(count) : `${(count / (count < 1e6 ? 1e3 : 1e6)).toFixed(1)}${count < 1e6 ? "k" : "M"}`;
}

function shortDuration(seconds: number): string {
  return seconds < 0.9995 ? `${Math.round(seconds * 1000)}ms` : formatDuration(seconds);
}

function describeSpend(tokens: number, cost: number, width: number): string {
  return `${shortCount(tokens)}${width < ROOMY ? "" : " tokens"} · ${formatCost(cost)}`;
}

function statusNow({ moment }: Scrubber, entry: Entry): Status {
  return statusAt(entry, moment.time);
}

/** What went wrong, in a word or two. */
function faultOf({ call, kind }: Entry, status: Status): string | undefined {
  if (kind === "error" || status === "succeeded" || status === "running") return undefined;
  return call?.exitCode ? `exit ${call.exitCode}` : status;
}

function glyphOf(entry: Entry, status: Status): Piece {
  if (!entry.call || status === "succeeded") return KIND_LOOKS[entry.kind].glyph;
  return status === "failed" ? ["✗", "bad"] : ["…", "warning"];
}

function entryRow(scrubber: Scrubber, entry: Entry, width: number, pattern: RegExp | undefined): Line {
  const { moment, index } = scrubber;
  const status = statusNow(scrubber, entry);
  const fault = faultOf(entry, status);
  const isRunning = status === "running";
  const seconds = isRunning ? moment.time - entry.time : entry.duration;
  const { tokens, cost = 0 } = isRunning ? ({} as Partial<Entry>) : entry;
  const spend = tokens ? `${shortCount(tokens).padStart(7)} ${formatCost(cost).padStart(7)}` : "";
  const left: Line = [
    [`${entry.time > 0 ? clock(entry.time, index.duration) : ""} ${"  ".repeat(entry.depth)}`, "dim"],
    glyphOf(entry, status),
    [entry.call ? ` ${safeLine(entry.call.name, 40)} ` : " ", "bold"],
    ...highlight(safeLine(entry.text.slice(0, 2 * width)), KIND_LOOKS[entry.kind].tone, pattern),
  ];
  const right: Line = [
    [fault ? ` ${fault}` : "", "bad"],
    [(seconds === undefined ? "" : shortDuration(seconds)).padStart(7), isRunning ? "warning" : "dim"],
    [width >= WIDE ? spend.padStart(15) : "", "dim"],
  ];
  return spread(left, right, width);
}

/** The first line of an entry that is open: what it is, how it went and what its reply used. */
function heading(scrubber: Scrubber, entry: Entry, width: number): Line {
  const { call, duration, tokens, cost = 0 } = entry;
  const status = statusNow(scrubber, entry);
  const fault = faultOf(entry, status);
  const facts = [
    call?.number ? `tool:${call.number}` : `turn ${entry.turn}`,
    ...(status === "running" ? [status] : duration === undefined ? [] : [shortDuration(duration)]),
    ...(tokens && status !== "running" ? [describeSpend(tokens, cost, width)] : []),
  ];
  const title = call ? safeLine(call.name, 40) : KIND_LOOKS[entry.kind].title;
  return fit(
    [
      ["─ ", "dim"],
      [`${title} `, "bold"],
      [fault ? `${fault} ` : "", "bad"],
      [`${facts.join(" · ")} `, "dim"],
    ],
    width,
    RULE,
  );
}

function* bodyRows(entry: Entry, width: number, pattern: RegExp | undefined, isRunning = false): Generator<Line> {
  for (const { title, text, isError } of sectionsOf(entry).slice(0, isRunning ? 1 : undefined)) {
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

/** The rows that an open entry needs, or those of the window if it needs more. */
export function rowsToRead(entry: Entry, window: Size): number {
  let rows = READER_RULES;
  for (const _row of bodyRows(entry, window.cols, undefined)) if (++rows >= window.rows) break;
  return rows;
}

/** The record up to the playhead, as a list or with one entry open. */
export class RecordPane {
  /** The entry on each row as last drawn, for clicks. */
  entryOfRow: (Entry | undefined)[] = [];
  private listTop = 0;
  private wrapped: { entry: Entry; key: string; rows: Line[] } | undefined;

  constructor(private readonly scrubber: Scrubber) {}

  rows(size: Size, pattern: RegExp | undefined): Line[] {
    const { entry, reader } = this.scrubber;
    this.entryOfRow = [];
    if (entry && reader) return this.readerRows(entry, reader, size, pattern);
    const needed = this.scrubber.entries.length + 2;
    const listRows = size.rows < PREVIEW_ROWS ? size.rows : Math.min(needed, Math.ceil(size.rows * 0.6));
    const list = this.listRows({ ...size, rows: listRows }, pattern);
    if (!entry || listRows === size.rows) return list;
    return [...list, ...this.previewRows(entry, { ...size, rows: size.rows - listRows }, pattern)];
  }

  private listRows({ cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const { scrubber } = this;
    const { entries, entry: current, moment } = scrubber;
    const begun = entries.filter((entry) => entry.time <= moment.time || entry === current);
    const height = rows - 1;
    const at = current ? begun.indexOf(current) : 0;
    this.listTop = Math.max(0, at + 1 - height, Math.min(this.listTop, at, begun.length - height));
    const shown = begun.slice(this.listTop, this.listTop + height);
    this.entryOfRow = [undefined, ...shown];
    const lines = shown.map((entry): Line => {
      const row = entryRow(scrubber, entry, cols - 2, pattern);
      if (entry !== current) return [[" "], ...row];
      return [["▌", "accent"], ...row.map(([text, tone]): Piece => [text, tone === "dim" ? "accent" : tone])];
    });
    const toCome = entries.length - begun.length;
    if (toCome) lines.push([[` ↓ ${toCome} more to come`, "dim"]]);
    return [this.title(cols), ...Array.from({ length: height }, (_, row) => lines[row] ?? [])];
  }

  private title(width: number): Line {
    const { entries, entry, moment } = this.scrubber;
    const { tokens, cost = 0 } = spentBy(entries, moment.time);
    const failures = entries.filter(isFailure).length;
    const left: Line = [
      ["─ ", "dim"],
      ["Record ", "bold"],
      [entry ? `turn ${entry.turn}/${entries.at(-1)?.turn} ` : "", "dim"],
      [failures ? `${plural(failures, "error")} ` : "", "bad"],
    ];
    return spread(left, [[` ${describeSpend(tokens, cost, width)} `]], width, RULE);
  }

  private previewRows(entry: Entry, { cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const lines = [heading(this.scrubber, entry, cols)];
    for (const row of bodyRows(entry, cols, pattern, statusNow(this.scrubber, entry) === "running")) {
      if (lines.push(row) > rows) return [...lines.slice(0, rows - 1), [[" … enter shows all of it", "dim"]]];
    }
    return lines;
  }

  private readerRows(entry: Entry, reader: Reader, { cols, rows }: Size, pattern: RegExp | undefined): Line[] {
    const key = `${cols} ${pattern}`;
    if (this.wrapped?.entry !== entry || this.wrapped.key !== key) {
      this.wrapped = { entry, key, rows: [...bodyRows(entry, cols, pattern)] };
    }
    const body = this.wrapped.rows;
    const height = rows - READER_RULES;
    if (reader.seeksMatch) {
      reader.top = body.findIndex((row) => row.some(([, tone]) => tone === "match")) - Math.floor(height / 2);
      reader.seeksMatch = false;
    }
    reader.top = Math.max(0, Math.min(reader.top, body.length - height));
    const place = ` lines ${reader.top + 1}-${Math.min(reader.top + height, body.length)} of ${body.length} `;
    return [
      heading(this.scrubber, entry, cols),
      ...Array.from({ length: height }, (_, row) => body[reader.top + row] ?? []),
      spread([], body.length > height ? [[place, "accent"]] : [], cols, RULE),
    ];
  }
}
