import type { Size } from "@tuicast/base";
import type { KeyName } from "@tuicast/player";
import { Box } from "ink";
import type { ReactNode } from "react";
import type { PlayerState } from "../model/player-state.ts";
import { Bar, NoticeBox } from "../view/bar.tsx";
import { Help } from "../view/help.tsx";
import type { PlayerView } from "../view/player-view.ts";
import type { Content } from "./display.tsx";
import type { MouseEvent } from "./input.ts";
import { Keyboard } from "./keyboard.ts";
import { Mouse } from "./mouse.ts";

/** The rows of `Bar`, which go under the timeline. Whatever Ink draws before them goes over the picture. */
const STATUS_ROWS = 2;

/** A player of one run or two in the window, with its keys and its mouse. */
export class PlayerContent implements Content {
  private readonly keyboard: Keyboard;
  private readonly mouse: Mouse;

  constructor(
    private readonly state: PlayerState,
    private readonly view: PlayerView,
    quit: () => void,
  ) {
    this.keyboard = new Keyboard(state, view, quit);
    this.mouse = new Mouse(state, view);
  }

  get marksPastes(): boolean {
    return this.state.prompt?.kind === "note";
  }

  press(key: KeyName): void {
    this.keyboard.press(key);
  }

  point(event: MouseEvent): void {
    this.mouse.handle(event);
  }

  draw(window: Size, ink: (components: ReactNode) => string[]): string[] {
    const { state, view } = this;
    const { help, notice } = state;
    const rows = view.draw(window);
    const mainRows = view.layout.band.y;
    const inkRows = ink(
      <Box flexDirection="column" width={window.cols}>
        {help ? (
          <Help groups={this.keyboard.table.groups} cols={window.cols} rows={mainRows} state={help} />
        ) : (
          notice && <NoticeBox notice={notice} />
        )}
        <Bar state={state} view={view} width={window.cols - 2} />
      </Box>,
    );
    const overlay = inkRows.slice(0, -STATUS_ROWS).slice(0, mainRows);
    rows.splice(mainRows - overlay.length, overlay.length, ...overlay);
    return [...rows, ...inkRows.slice(-STATUS_ROWS)];
  }
}
