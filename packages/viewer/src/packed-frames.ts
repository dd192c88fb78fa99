import type { Cursor, Frame, Row } from "@tuicast/terminal";
import { ByteReader, ByteWriter } from "./bytes.ts";
import { decodeRow, encodeRow } from "./row-codec.ts";

// The page carries finished frames and no emulator. So it shows what the other tools show, and holds nothing of the
// cast that never reached the screen, such as typed input.
//
// A frame is: microseconds since the one before, its `ScreenState` if that changed, its cursor, and the rows that
// changed. A row that was stored before is given as the offset of its bytes. A new one is a 0 and then its bytes.

/** What seldom changes from frame to frame. */
type ScreenState = Pick<Frame, "cols" | "rows" | "alternateScreen" | "title" | "colors">;
type StoredState = Omit<ScreenState, "colors"> & { colors: [number, number][] };

const STATE_KEYS = ["cols", "rows", "alternateScreen", "title", "colors"] as const;
const SHAPES: Cursor["shape"][] = ["block", "underline", "bar"];
/** The most rows that the packer and the page cache. A full cache is emptied, which keeps memory flat. */
const CACHED_ROWS = 20_000;
/** What a frame takes in a browser, apart from its rows. */
const FRAME_BYTES = 300;

export class FramePacker {
  private readonly out = new ByteWriter();
  private readonly offsetOfRow = new WeakMap<Row, number>();
  private readonly offsetOfContent = new Map<string, number>();
  private before: Frame | undefined;
  private microseconds = 0;
  private indexBytes = 0;

  /** About how many bytes a browser needs to hold the frames so far. */
  get memory(): number {
    return this.out.length + this.indexBytes;
  }

  add(frame: Frame): void {
    const { out, before } = this;
    const { cols, rows, alternateScreen, title, cursor, lines } = frame;
    const elapsed = Math.max(0, Math.round(frame.time * 1e6) - this.microseconds);
    this.microseconds += elapsed;
    out.number(elapsed);
    const isSameState = STATE_KEYS.every((key) => frame[key] === before?.[key]);
    out.json(isSameState ? undefined : { cols, rows, alternateScreen, title, colors: [...frame.colors] });
    for (const field of [cursor.col, cursor.row, Number(cursor.visible), SHAPES.indexOf(cursor.shape)])
      out.number(field);
    for (const [y, row] of lines.entries()) {
      if (row === before?.lines[y]) continue;
      out.number(y + 1);
      const offset = this.offsetOfRow.get(row);
      if (offset === undefined) this.addRow(row);
      else out.number(offset);
    }
    out.number(0);
    this.indexBytes += FRAME_BYTES + 4 * rows;
    this.before = frame;
  }

  bytes(): Uint8Array {
    return this.out.bytes();
  }

  private addRow(row: Row): void {
    // A TUI scrolls by painting every row again, which makes new rows of old content.
    const bytes = encodeRow(row);
    const content = Buffer.from(bytes).toString("latin1");
    let offset = this.offsetOfContent.get(content);
    this.out.number(offset ?? 0);
    if (offset === undefined) {
      this.out.block(bytes);
      offset = this.out.length - bytes.length;
      if (this.offsetOfContent.size >= CACHED_ROWS) this.offsetOfContent.clear();
      this.offsetOfContent.set(content, offset);
    }
    this.offsetOfRow.set(row, offset);
  }
}

interface IndexedFrame {
  time: number;
  state: ScreenState;
  cursor: Cursor;
  rowOffsets: Uint32Array;
}

/** Gives any frame without unpacking those before it. Rows stay packed until they are looked at. */
export class PackedFrames {
  private readonly index: IndexedFrame[] = [];
  private readonly rows = new Map<number, Row>();

  constructor(private readonly bytes: Uint8Array) {
    const reader = new ByteReader(bytes);
    let microseconds = 0;
    while (!reader.done) {
      const before = this.index.at(-1);
      microseconds += reader.number();
      const stored = reader.json<StoredState>();
      const state = stored ? { ...stored, colors: new Map(stored.colors) } : (before as IndexedFrame).state;
      const [col, row, visible] = [reader.number(), reader.number(), reader.number() === 1];
      const cursor = { col, row, visible, shape: SHAPES[reader.number()] ?? "block" };
      const rowOffsets = new Uint32Array(state.rows);
      rowOffsets.set(before?.rowOffsets.subarray(0, state.rows) ?? []);
      for (let y = reader.number(); y > 0; y = reader.number()) {
        rowOffsets[y - 1] = reader.number() || reader.block().byteOffset - bytes.byteOffset;
      }
      this.index.push({ time: microseconds / 1e6, state, cursor, rowOffsets });
    }
  }

  get length(): number {
    return this.index.length;
  }

  timeOf(number: number): number {
    return (this.index[number] as IndexedFrame).time;
  }

  frame(number: number): Frame {
    const { time, state, cursor, rowOffsets } = this.index[number] as IndexedFrame;
    const lines: Row[] = [];
    for (const offset of rowOffsets) lines.push(this.row(offset));
    return { number, time, cursor, lines, ...state };
  }

  private row(offset: number): Row {
    const known = this.rows.get(offset);
    if (known) return known;
    if (this.rows.size >= CACHED_ROWS) this.rows.clear();
    const row = decodeRow(new ByteReader(this.bytes, offset));
    this.rows.set(offset, row);
    return row;
  }
}
