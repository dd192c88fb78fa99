import fc from "fast-check";
import { expect, test } from "vitest";
import { fewerRuns, outputs, sequences, sizes } from "../../../../test/helpers/output.ts";
import { DEFAULT_COLOR, Style, TRUE_COLOR } from "../index.ts";
import { Xterm } from "./xterm.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const color = (isDefault, isRgb, value) => (isDefault ? DEFAULT_COLOR : isRgb ? TRUE_COLOR | value : value);

/** Every cell, through xterm's public interface alone. */
function fullRead({ api }) {
  const buffer = api.buffer.active;
  return times(api.rows, (y) => {
    const line = buffer.getLine(buffer.baseY + y);
    const cells = times(api.cols, (col) => {
      const cell = line.getCell(col);
      const fg = color(cell.isFgDefault(), cell.isFgRGB(), cell.getFgColor());
      const bg = color(cell.isBgDefault(), cell.isBgRGB(), cell.getBgColor());
      return [cell.getChars().trim(), cell.getWidth(), fg, bg, !!cell.isBold(), !!cell.isInverse()].join();
    });
    return [line.isWrapped, ...cells].join("|");
  });
}

function trackedRead(xterm) {
  return xterm.rows().map((row) => {
    const cells = times(row.cols, (col) => {
      const has = (bit) => !!(row.style(col) & bit);
      return [
        row.chars(col).trim(),
        row.width(col),
        row.fg(col),
        row.bg(col),
        has(Style.bold),
        has(Style.inverse),
      ].join();
    });
    return [row.wrapped, ...cells].join("|");
  });
}

test("reading only the dirty rows gives the same rows as a full read", () => {
  const steps = fc.array(fc.oneof(outputs, sequences, sequences, sequences, sizes), { maxLength: 30, size: "max" });
  fc.assert(
    fc.property(sizes, steps, (size, steps) => {
      const xterm = new Xterm(size);
      for (const step of steps) {
        if (typeof step === "string") xterm.write(step);
        else xterm.resize(step);
        expect(trackedRead(xterm)).toEqual(fullRead(xterm));
      }
    }),
    fewerRuns(2),
  );
});

test("rows stay right once the scrollback is full and its lines are reused", () => {
  const xterm = new Xterm({ cols: 6, rows: 3 });
  for (let line = 0; line < 500; line++) {
    xterm.write(`${line}\r\n`.repeat(line % 50 ? 1 : 203));
    expect(trackedRead(xterm)).toEqual(fullRead(xterm));
  }
});

test("the alternate screen keeps all its rows after the window shrank without it", () => {
  const xterm = new Xterm({ cols: 2, rows: 3 });
  xterm.resize({ cols: 2, rows: 2 });
  xterm.write("\x1b[?1049ha\r\nb\r\nc");
  xterm.resize({ cols: 2, rows: 3 });
  xterm.write("\x1b[2H");
  xterm.resize({ cols: 2, rows: 4 });
  expect(xterm.rows().map((row) => row.text)).toEqual(["b", "c", "", ""]);
});

test("a window can grow again after shrinking cut a wide character in half", () => {
  const xterm = new Xterm({ cols: 6, rows: 1 });
  xterm.write("a中中中中中");
  xterm.resize({ cols: 5, rows: 3 });
  xterm.write("\x1b[3H");
  xterm.resize({ cols: 6, rows: 3 });
  expect(xterm.rows()[0].text).toBe("a中中");
});
