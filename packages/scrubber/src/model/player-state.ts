import type { InputError } from "@tuicast/base";
import type { Notice, Player, PlayOptions, ViewActions } from "@tuicast/player";
import type { Position } from "@tuicast/replay";
import type { Viewport } from "./viewport.ts";

export interface OpeningOptions extends PlayOptions {
  at: Position | string;
  /** Whether to open at `end`, and say why, if there is no such position. Otherwise that is an error. */
  fallsBackToEnd?: boolean;
  /** Whether quitting goes back to a list of runs. */
  hasList?: boolean;
}

/** It stays until the next key. */
export interface ScrubberNotice extends Notice {
  /** The command line that makes a file that was saved. */
  command?: string;
}

/** The whole text of the current entry, open for reading. */
export interface Reader {
  top: number;
  /** Asks the view to scroll to the match that the search is at. */
  seeksMatch?: boolean;
}

export interface Prompt {
  kind: "/" | ":" | "note";
  text: string;
  /** Whether the keys that come now were pasted, and so are all text. */
  isPasting?: boolean;
}

/** A player of one run or of two, and what only the terminal's view of it has: panes and a prompt. It draws nothing. */
export abstract class PlayerState {
  abstract readonly player: Player;
  /** One for each recorded screen. They pan together. */
  abstract readonly viewports: readonly Viewport[];
  /** What the keys do that only this kind of player has. */
  abstract readonly ownActions: Partial<ViewActions>;
  pane: "shown" | "large" | "hidden" = "shown";
  reader: Reader | undefined;
  help: { top: number } | undefined;
  prompt: Prompt | undefined;
  notice: ScrubberNotice | undefined;
  onChange: () => void = () => {};

  constructor(private readonly opening: OpeningOptions) {}

  get hasList(): boolean {
    return this.opening.hasList ?? false;
  }

  /** Opens the current entry or step. */
  abstract read(): void;

  resizePane(): void {
    this.pane = ({ shown: "large", large: "hidden", hidden: "shown" } as const)[this.pane];
  }

  pan(cols: number, rows: number): void {
    for (const viewport of this.viewports) viewport.pan(cols, rows);
  }

  /** Acts on what was typed into a prompt. */
  submit({ kind, text }: Prompt): void {
    if (kind === ":") this.player.goTo(text);
    else if (this.player.find(text)) this.player.jumpToHit(1);
  }

  protected readonly tell = (notice: Notice): void => {
    this.notice = notice;
  };

  protected open(): void {
    this.player.goTo(this.opening.at, (error: InputError) => {
      if (!this.opening.fallsBackToEnd) throw error;
      this.tell({ tone: "bad", text: error.reason });
      this.player.goTo("end");
    });
  }
}
