import { formatSize, type TextMatch } from "@tuicast/base";
import type { MouseButton, MouseTarget, ScrollDirection } from "@tuicast/scenario";
import { cellsOf, type Frame, type RowCells, type ScreenMatch } from "@tuicast/terminal";
import { CutShort, type Waiter } from "./agent.ts";
import { encodeChord } from "./keys.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import { type Cell, encodeClick, encodeWheel, mouseReach, reportsWheel } from "./mouse.ts";
import { AFTER_KEY, steadyPauses } from "./typing.ts";

// All in seconds.
/** A program may turn the mouse on a little after it has drawn its screen. */
const MODE_LIMIT = 2;
const BUTTON_HELD = 0.05;

export function isText(target: MouseTarget): target is TextMatch {
  return typeof target === "string" || !("col" in target);
}

/** The middle of a match's first row. */
export function cellIn(match: ScreenMatch, { cols }: Frame): Cell {
  const { row, col, endCol } = cellsOf(match, cols)[0] as RowCells;
  return { col: Math.floor((col + endCol + 1) / 2), row: row + 1 };
}

/** Works the mouse in the mode and the encoding that the program has set. */
export class Pointer {
  constructor(
    private readonly terminal: LiveTerminal,
    private readonly waiter: Waiter,
  ) {}

  async click(button: MouseButton, cell: Cell): Promise<void> {
    const { terminal, waiter } = this;
    if (!(await waiter.within(MODE_LIMIT, () => terminal.emulator.inputModes.mouse !== undefined)))
      throw new CutShort("failed", "the program has not turned the mouse on, so it cannot be clicked");
    this.checkReach(cell);
    for (const report of encodeClick(button, cell, terminal.emulator.inputModes)) {
      // A program may turn the mouse off at the press, and the release would then be typed into what comes next.
      if (terminal.emulator.inputModes.mouse) terminal.send(report, "");
      await waiter.sleep(BUTTON_HELD);
    }
    await waiter.sleep(AFTER_KEY - BUTTON_HELD);
  }

  /** Returns whether the program takes any notice of the wheel. */
  async scroll(direction: ScrollDirection, times: number, cell: Cell | undefined, pace = AFTER_KEY): Promise<boolean> {
    const { terminal, waiter } = this;
    if (!(await waiter.within(MODE_LIMIT, () => this.wheel(direction, cell) !== undefined))) return false;
    const pause = steadyPauses(terminal, waiter);
    for (let turn = 0; turn < times; turn++) {
      const input = this.wheel(direction, cell);
      if (input) terminal.send(input, "");
      await pause(pace);
    }
    return true;
  }

  private wheel(direction: ScrollDirection, at: Cell | undefined): Buffer | string | undefined {
    const { cols, rows, alternateScreen } = this.terminal.frame;
    const modes = this.terminal.emulator.inputModes;
    if (reportsWheel(modes)) {
      const middle = (count: number): number => Math.min(Math.ceil(count / 2), mouseReach(modes));
      const cell = at ?? { col: middle(cols), row: middle(rows) };
      this.checkReach(cell);
      return encodeWheel(direction, cell, modes);
    }
    const arrow = { key: direction, ctrl: false, alt: false, shift: false };
    return alternateScreen && modes.alternateScroll ? encodeChord(arrow, modes) : undefined;
  }

  private checkReach({ col, row }: Cell): void {
    const { frame } = this.terminal;
    const reach = mouseReach(this.terminal.emulator.inputModes);
    const cell = `column ${col}, row ${row}`;
    if (col > frame.cols || row > frame.rows)
      throw new CutShort("failed", `${cell} is outside the screen of ${formatSize(frame)}`);
    if (Math.max(col, row) > reach)
      throw new CutShort("failed", `${cell} is past ${reach}, where the program's mouse encoding ends`);
  }
}
