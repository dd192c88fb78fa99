import { formatDuration, type Size, safeLine } from "@tuicast/base";
import { themeOf } from "@tuicast/replay";
import type { Scrubber } from "../model/scrubber.ts";
import type { ColorDepth } from "./colors.ts";
import { type Hint, playerHints, when } from "./hints.ts";
import { type Layout, layOut, type Rect } from "./layout.ts";
import { PlayerView, type Stage } from "./player-view.ts";
import { RecordPane, rowsToRead } from "./record-pane.ts";
import { ScreenView } from "./screen-view.ts";
import { type Line, percentDone } from "./text.ts";

/** One run: its screen and its record. */
export class RunView extends PlayerView {
  private readonly pane: RecordPane;
  private readonly screen: ScreenView;

  constructor(
    private readonly scrubber: Scrubber,
    depth: ColorDepth,
    window: Size,
  ) {
    super(scrubber, depth);
    this.screen = new ScreenView(scrubber.player, scrubber.viewport, themeOf(scrubber.index.recording), depth);
    this.pane = new RecordPane(scrubber);
    this.layout = this.layOut(window);
  }

  get positions(): string {
    return "1:20, 50%, frame:12, turn:2, tool:3, error:1, marker:NAME, text:WORDS";
  }

  get hints(): Hint[] {
    const { player } = this.scrubber;
    const {
      entries,
      frames,
      playhead: { range },
    } = player;
    const length = formatDuration(Math.max(0, (range.out?.time ?? frames.duration) - (range.in?.time ?? 0)));
    return [
      ...when(range.in && !range.out, ["o", "mark out"]),
      ...when(range.in || range.out, ["g", `save ${length} as GIF`], ["x", "unmark"]),
      ...playerHints(player, entries.length ? "record" : undefined, this.hiddenSides),
      ["m", "add note"],
      ["s", "PNG"],
      ...when(!range.in && !range.out, ["i o g", "GIF"]),
      ...when(entries.length, ["tab", "pane"]),
      ["+ -", "speed"],
    ];
  }

  get isEdited(): boolean {
    return this.scrubber.index.recording.manifest?.edited !== undefined;
  }

  override get busy(): string | undefined {
    const { index, exporting, player } = this.scrubber;
    if (exporting) return `saving ${safeLine(exporting.output)} ${percentDone(exporting.share)}`;
    if (index.isComplete) return undefined;
    return `indexing ${percentDone(index.progress)}${player.awaited ? `, going to ${safeLine(player.awaited)}` : ""}`;
  }

  openRow(row: number): void {
    const entry = this.pane.list.itemAt(row);
    if (entry) this.scrubber.read(entry);
  }

  protected layOut(window: Size, bandRows = 0): Layout {
    const { index, player, reader, pane } = this.scrubber;
    const { entries, entry, frames } = player;
    const recorded = index.outline?.largest ?? index.frame(frames.last);
    if (!reader || !entry) return layOut(window, recorded, entries.length ? pane : "hidden", 0, bandRows);
    return layOut(window, recorded, pane === "large" ? pane : "shown", rowsToRead(entry, window), bandRows);
  }

  protected stage(room: Rect): Stage {
    return { screens: [[this.screen, room]] };
  }

  protected paneRows(size: Size, pattern: RegExp | undefined): Line[] {
    return this.pane.rows(size, pattern);
  }
}
