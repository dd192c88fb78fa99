// The rows of a screen and its cursor, over time.
import { createHash } from "node:crypto";
import type { Frame, Row } from "@tuicast/terminal";
import { spreads } from "../cells.ts";
import type { Area } from "../crop.ts";
import { syllableAt } from "../glyphs/syllables.ts";
import type { Highlights } from "../highlights.ts";
import type { RenderSettings } from "../settings.ts";
import { type Part, REFERENCE_BYTES } from "./parts.ts";
import { type Placed, Pool } from "./pool.ts";
import { RowWriter, type ShownRow, type Stores } from "./rows.ts";
import { Motion, type Slot, type Timeline } from "./timeline.ts";
import { Versions } from "./versions.ts";

/** A distinct row. It is one part, unless its line has many versions: then its pieces stand over its backgrounds. */
interface StoredRow {
  under?: Part;
  over: Part[];
  isSeen: boolean;
}

/** A line of the screen, followed as it scrolls. */
interface Line {
  /** Where it stands in all that has scrolled, in rows. */
  position?: number;
  stored?: StoredRow;
  versions?: Versions;
  waiting: { stored: StoredRow; shown: ShownRow }[];
}

/** Frames wait, since later ones tell where the versions of a line differ, until they have this many cells. */
const MOST_WAITING = 1_000_000;
/** After this many screens the scroll starts again from 0, which keeps coordinates exact. */
const SCROLL_SCREENS = 64;

/** By how many rows to scroll so that the most rows are already in place. */
function bestScroll(before: readonly StoredRow[], after: readonly StoredRow[]): number {
  const rowOf = new Map(before.map((part, row) => [part, row]));
  const scrolls = new Set([0]);
  for (const [row, part] of after.entries()) if (part !== before[row]) scrolls.add((rowOf.get(part) ?? row) - row);
  const kept = (scroll: number): number => after.filter((part, row) => part === before[row + scroll]).length;
  let best = { scroll: 0, kept: -1 };
  for (const scroll of scrolls) if (kept(scroll) > best.kept) best = { scroll, kept: kept(scroll) };
  return best.scroll;
}

export class Screen {
  private readonly writer: RowWriter;
  private readonly lines: Line[];
  private readonly cursor: Slot;
  private readonly scroll: Motion;
  private readonly under: Pool;
  private readonly over: Pool;
  private readonly absent: StoredRow = { over: [], isSeen: true };
  private readonly byDigest = new Map<string, StoredRow>();
  private readonly waiting: { time: number; scrolled: number; rows: StoredRow[] }[] = [];
  private byRow = new WeakMap<Row, StoredRow>();
  private palette = "";
  private shown: StoredRow[] = [];
  private scrolled = 0;

  constructor(
    private readonly settings: RenderSettings,
    private readonly area: Area,
    private readonly stores: Stores,
    private readonly timeline: Timeline,
  ) {
    const { width, height } = settings.metrics;
    const slot = (): Slot => timeline.slot((area.cols + 4) * width, (area.rows + 1) * height);
    this.writer = new RowWriter(settings, stores);
    this.lines = Array.from({ length: area.rows }, () => ({ waiting: [] }));
    this.cursor = slot();
    this.scroll = new Motion(timeline);
    this.under = new Pool(slot);
    this.over = new Pool(slot);
  }

  show(time: number, frame: Frame, background: number, highlights: Highlights | undefined): void {
    const { area, lines } = this;
    const palette = `${background} ${[...frame.colors]}`;
    if (palette !== this.palette) this.byRow = new WeakMap();
    this.palette = palette;
    const { colors, cursor } = frame;
    const rows = lines.map((_, index): ShownRow | undefined => {
      const row = frame.lines[area.row + index];
      return (
        row && {
          row,
          frame: { colors, cursor },
          background,
          marked: highlights && (highlights.get(area.row + index) ?? []),
        }
      );
    });
    this.showCursor(time, frame, rows[cursor.row - area.row]);
    const all = rows.map((shown) => (shown ? this.storedOf(shown) : this.absent));
    const period = area.rows * SCROLL_SCREENS;
    this.scrolled = (this.scrolled + bestScroll(this.shown, all) + period) % period;
    this.shown = all;
    for (const [index, stored] of all.entries()) {
      const position = this.scrolled + index;
      const line = lines[position % area.rows] as Line;
      const shown = rows[index];
      if (shown && (stored !== line.stored || position !== line.position))
        this.addVersion(line, position, stored, shown);
      line.stored = stored;
      line.position = position;
    }
    const waiting = this.waiting.push({ time, scrolled: this.scrolled, rows: all });
    if (waiting * area.rows * frame.cols >= MOST_WAITING) this.flush();
  }

  /** Puts the frames that wait on the timeline. */
  flush(): void {
    const { height } = this.settings.metrics;
    for (const line of this.lines) this.writeWaiting(line);
    for (const { time, scrolled, rows } of this.waiting.splice(0)) {
      const [under, over]: [Placed[], Placed[]] = [[], []];
      for (const [index, row] of rows.entries()) {
        const y = (scrolled + index) * height;
        if (row.under) under.push({ part: row.under, y });
        for (const part of row.over) over.push({ part, y });
      }
      this.scroll.moveTo(time, 0, -scrolled * height);
      this.under.show(time, under);
      this.over.show(time, over);
    }
  }

  write(): string {
    return this.timeline.write(this.scroll, this.under.write() + this.over.write()) + this.cursor.write();
  }

  /** Rows that look the same get the same entry, which `writeWaiting` fills. */
  private storedOf({ row, marked }: ShownRow): StoredRow {
    const known = marked ? undefined : this.byRow.get(row);
    if (known) return known;
    const rest = [
      this.palette,
      marked?.map(({ col, endCol }) => [col, endCol]),
      [...(row.clusters ?? [])],
      [...(row.extended ?? [])],
    ];
    const digest = createHash("sha1").update(row.words).update(JSON.stringify(rest)).digest("base64");
    const stored = this.byDigest.get(digest) ?? { over: [], isSeen: false };
    this.byDigest.set(digest, stored);
    if (!marked) this.byRow.set(row, stored);
    return stored;
  }

  private addVersion(line: Line, position: number, stored: StoredRow, shown: ShownRow): void {
    if (position !== line.position || !line.versions?.add(shown.row)) {
      this.writeWaiting(line);
      line.versions = new Versions(shown.row);
    }
    if (stored.isSeen) return;
    stored.isSeen = true;
    this.settings.glyphs.preloadFonts(shown.row);
    line.waiting.push({ stored, shown });
  }

  private writeWaiting({ waiting, versions }: Line): void {
    if (!versions || waiting.length === 0) return;
    const { col, cols } = this.area;
    const { parts } = this.stores;
    const cuts = versions.cuts(col, col + cols);
    for (const { stored, shown } of waiting.splice(0)) {
      // The crop may cut a wide character in two.
      const [backgrounds, ...pieces] = this.writer.write(shown, cuts.with(0, this.startOf(shown.row, col)), col);
      if (versions.areMany) stored.over = pieces.map((piece) => parts.of(piece));
      const under = [backgrounds, ...(versions.areMany ? [] : pieces)].filter(Boolean);
      if (under.length > 0) stored.under = parts.group(under);
      parts.spend(REFERENCE_BYTES);
    }
  }

  /** The first column of the character or syllable that covers `col`. */
  private startOf(row: Row, col: number): number {
    if (col === 0 || col >= row.cols) return col;
    if (row.width(col - 1) === 2 || spreads(row, col - 1, -1, this.settings)) return col - 1;
    return syllableAt(row, col)?.col ?? col;
  }

  /** The cursor lies over its row, so that moving it makes no new row. */
  private showCursor(time: number, { cursor }: Frame, shown: ShownRow | undefined): void {
    const { settings, area } = this;
    const { col } = cursor;
    const isInside = shown && col >= area.col - 1 && col <= area.col + area.cols && col < shown.row.cols;
    if (!isInside || !cursor.visible || !settings.cursor) {
      this.cursor.hide(time);
      return;
    }
    const { row } = shown;
    // An icon that has spread into the next cell shrinks back when the cursor is on either.
    const from = this.startOf(row, col);
    const to = spreads(row, col, -1, settings) ? col + 2 : col + 1;
    const part = this.stores.parts.of(this.writer.write(shown, [from, to], from, col).join(""));
    this.cursor.show(
      time,
      part,
      (from - area.col) * settings.metrics.width,
      (cursor.row - area.row) * settings.metrics.height,
    );
  }
}
