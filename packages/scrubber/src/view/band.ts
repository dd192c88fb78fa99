import { safeLine } from "@tuicast/base";
import { clockText, type Note, type Player } from "@tuicast/player";
import { keyCaps } from "@tuicast/replay";
import { firstRows, fit, type Line, lineWidth, widthOf, wrap } from "./text.ts";
import { MARK_SYMBOLS } from "./timeline.ts";

const MOST_CAPTION_ROWS = 3;
/** The keys take at most this share of the caption's row. */
const KEYS_SHARE = 1 / 3;

function keysLine(keys: string): Line {
  return keyCaps(keys).flatMap(
    ({ key, times }): Line => [[" "], [` ${safeLine(key)} `, "selected"], [times ?? "", "dim"]],
  );
}

function* rowsOfNotes(notes: readonly Note[], width: number, pattern: RegExp | undefined): Generator<Line> {
  for (const { time, text } of notes) {
    let head = `${MARK_SYMBOLS.note[0]} ${clockText(time)} `;
    for (const row of wrap(text || " ", width - widthOf(head), undefined, pattern)) {
      yield fit([[head, "note"], ...row], width);
      head = " ".repeat(widthOf(head));
    }
  }
}

/** The rows between the screen and the timeline: the notes at the playhead, and then the caption and the keys. */
export class Band {
  private measured: { width: number; keysWidth: number; rows: number } | undefined;

  constructor(private readonly player: Player) {}

  /** As many rows as the longest caption needs, at every moment, so that the screen above never moves. */
  captionRows(width: number, room: number, pattern: RegExp | undefined): Line[] {
    const { caption = "", keys = "" } = this.player.overlay;
    const { keysWidth, rows: needed } = this.measure(width);
    const count = Math.min(needed, room);
    const textWidth = width - keysWidth;
    const [rows, isCut] = firstRows(wrap(safeLine(caption), textWidth, "bold", pattern), count);
    const caps = keysLine(keys);
    return Array.from({ length: count }, (_, index): Line => {
      const row = [...(rows[index] ?? []), [isCut && index === count - 1 ? "…" : ""] as const];
      const right: Line = index === 0 ? [[" ".repeat(Math.max(0, keysWidth - lineWidth(caps)))], ...caps] : [];
      return [...fit(row, textWidth), ...fit(right, keysWidth)];
    });
  }

  /** Where there is no room for all the current notes, only the foremost shows. */
  noteRows(width: number, room: number, pattern: RegExp | undefined): Line[] {
    const { currentNotes, foremostNote } = this.player;
    if (!foremostNote || room < 1) return [];
    const [all, isCrowded] = firstRows(rowsOfNotes(currentNotes, width, pattern), room);
    if (!isCrowded) return all;
    const [rows, isCut] = firstRows(rowsOfNotes([foremostNote], width, pattern), room);
    return isCut ? rows.with(-1, fit([["… tuicast info prints all of it", "dim"]], width)) : rows;
  }

  private measure(width: number): { keysWidth: number; rows: number } {
    if (this.measured?.width === width) return this.measured;
    const { captions, keys } = this.player.frames.overlays;
    const widest = keys.reduce((most, text) => Math.max(most, lineWidth(keysLine(text))), 0);
    const keysWidth = Math.min(widest, Math.floor(width * (captions.length ? KEYS_SHARE : 1)));
    const rowsOf = (caption: string): number =>
      firstRows(wrap(safeLine(caption), width - keysWidth), MOST_CAPTION_ROWS)[0].length;
    const rows = captions.reduce((most, caption) => Math.max(most, rowsOf(caption)), keys.length ? 1 : 0);
    this.measured = { width, keysWidth, rows };
    return this.measured;
  }
}
