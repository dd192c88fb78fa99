import type { Size } from "@tuicast/base";
import type { Terminal } from "@xterm/headless";
import type { Row } from "./row.ts";
import type { Xterm } from "./xterm/index.ts";

/** The rows from `top` up to `end` move, and so leave by one of those edges. */
export interface Shift {
  top: number;
  end: number;
  direction: "up" | "down";
}

/** Rows that are about to leave the screen, or to be hidden. */
export interface Departure {
  /**
   * `scroll` takes them off the top, and `push` out of the way of other rows. `clear` wipes the screen. `hide` is a switch
   * to the other screen. All but `scroll` and `push` have every row.
   */
  how: "scroll" | "push" | "clear" | "hide" | "resize";
  rows: Row[];
  /** Set for `scroll` and `push`. */
  shift?: Shift;
  time: number;
  /** Of the screen that they leave. */
  size: Size;
  alternateScreen: boolean;
  cursorRow: number;
  /** Whether a synchronized update is open, so that the rows may be half drawn. */
  isInUpdate: boolean;
  /** When that update began, or else `time`. The rows may hold anything that was drawn since. */
  since: number;
}

export function isDeparture(item: object): item is Departure {
  return "how" in item;
}

type Leave = (how: Departure["how"], from?: number, to?: number, shift?: Shift) => void;

const ALTERNATE_SCREEN_MODES = [47, 1047, 1049];

function watchWholeScreen({ parser, buffer }: Terminal, leave: Leave): void {
  const passOn = (how: Departure["how"], isLeaving: boolean): boolean => {
    if (isLeaving) leave(how);
    return false;
  };
  parser.registerCsiHandler({ final: "J" }, ([mode]) =>
    passOn("clear", mode === 2 || (!mode && buffer.active.cursorX + buffer.active.cursorY === 0)),
  );
  parser.registerEscHandler({ final: "c" }, () => passOn("clear", true));
  for (const [final, from] of [
    ["h", "normal"],
    ["l", "alternate"],
  ] as const) {
    parser.registerCsiHandler({ prefix: "?", final }, (modes) =>
      passOn("hide", buffer.active.type === from && ALTERNATE_SCREEN_MODES.some((mode) => modes.includes(mode))),
    );
  }
}

/** Calls `leave` before each sequence that takes rows off the screen, with the rows from `from` up to `to`. */
export function watchDepartures(xterm: Xterm, leave: Leave): void {
  const { parser, buffer } = xterm.api;
  const shift = (
    how: "scroll" | "push",
    direction: Shift["direction"],
    count: unknown,
    first = xterm.scrollRegion.top,
  ): boolean => {
    const { top, end } = xterm.scrollRegion;
    const rows = first < top ? 0 : Math.min(Number(count) || 1, end - first);
    const from = direction === "up" ? first : end - rows;
    if (rows > 0) leave(how, from, from + rows, { top: first, end, direction });
    return false;
  };
  xterm.beforeScroll(() => shift("scroll", "up", 1));
  parser.registerCsiHandler({ final: "S" }, ([count]) => shift("scroll", "up", count));
  parser.registerCsiHandler({ final: "T" }, ([count]) => shift("push", "down", count));
  parser.registerCsiHandler({ final: "M" }, ([count]) => shift("push", "up", count, buffer.active.cursorY));
  parser.registerCsiHandler({ final: "L" }, ([count]) => shift("push", "down", count, buffer.active.cursorY));
  parser.registerEscHandler(
    { final: "M" },
    () => buffer.active.cursorY === xterm.scrollRegion.top && shift("push", "down", 1),
  );
  watchWholeScreen(xterm.api, leave);
}
