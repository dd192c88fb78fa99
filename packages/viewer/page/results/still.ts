import type { Frame, Row, Theme } from "@tuicast/terminal";
import type { PackedFrames } from "../../src/packed-frames.ts";
import type { ScreenData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import { Screen } from "../screen.ts";

const FEWEST_ROWS = 3;
const FEWEST_COLUMNS = 100;

function usedColumns(line: Row): number {
  let end = line.cols;
  while (end > 0 && line.chars(end - 1) === " ") end--;
  return end;
}

/** Without the empty rows at its foot, and the empty columns that would only make its text small. */
function trimmed(frame: Frame, marked: readonly number[]): Frame {
  const used = frame.lines.findLastIndex((line: Row) => line.text.trim() !== "") + 1;
  const rows = Math.min(frame.rows, Math.max(FEWEST_ROWS, used, ...marked));
  const cols = Math.min(frame.cols, Math.max(FEWEST_COLUMNS, ...frame.lines.map(usedColumns)));
  const { visible, row, col } = frame.cursor;
  const cursor = { ...frame.cursor, visible: visible && row < rows && col < cols };
  return { ...frame, cols, rows, cursor, lines: frame.lines.slice(0, rows) };
}

function plainScreen({ text = "", rows }: ScreenData): HTMLElement {
  const lines = text
    .split("\n")
    .map((line, index) => make(rows.includes(index + 1) ? "mark" : "span", "", `${line}\n`));
  return make("pre", "plain-screen", ...lines);
}

/** The screen of a fault in its colours, with the rows that matter marked. It is drawn once it is nearly in view. */
export function stillOf(screen: ScreenData, frames: PackedFrames, themes: Theme[], signal: AbortSignal): HTMLElement {
  if (!screen.still) return plainScreen(screen);
  const theme = themes[screen.still.theme] as Theme;
  const frame = trimmed(frames.frame(screen.still.frame), screen.rows);
  const viewport = make("div", "viewport");
  const box = make("div", "still", viewport);
  box.style.setProperty("--cols", String(frame.cols));
  box.style.setProperty("--lines", String(frame.rows));
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const drawn = new Screen(viewport, frame, theme, signal);
      drawn.show(frame);
      drawn.showHighlights(screen.rows.map((row) => ({ row: row - 1, col: 0, endCol: frame.cols })));
      // A screen that is too tall for its box starts at the first marked row, or else at its foot.
      box.scrollTop = ((screen.rows[0] ?? frame.rows) / frame.rows) * box.scrollHeight - box.clientHeight / 2;
    },
    { rootMargin: "100% 0px" },
  );
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());
  return box;
}
