import { clamp, type Size } from "@tuicast/base";
import type { KeyGroup } from "@tuicast/player";
import { Box } from "ink";
import type { ReactNode } from "react";
import { fit, type Line } from "./text.ts";
import { MARK_SYMBOLS } from "./timeline.ts";
import { Toned } from "./toned.tsx";

const COLUMN_WIDTH = 38;
const KEYS_WIDTH = 11;

function groupLines({ title, bindings }: KeyGroup): Line[] {
  return [[[title, "bold"]], ...bindings.map(({ label, help }): Line => [[label.padEnd(KEYS_WIDTH), "key"], [help]])];
}

function legend(isPair: boolean): Line[] {
  const kinds = Object.entries(MARK_SYMBOLS).filter(([kind]) => isPair || kind !== "difference");
  const items = kinds.map(([kind, symbol]): Line => [symbol, [` ${kind} `.padEnd(10)]]);
  return [
    [
      ["Timeline", "bold"],
      [" (click or drag it)", "dim"],
    ],
    ...[0, 3, 6].map((from) => items.slice(from, from + 3).flat()),
  ];
}

/** Every key, in two columns where the window has room. */
function columnsFor(keyGroups: KeyGroup[], width: number): Line[][] {
  const isPair = keyGroups.some(({ bindings }) => bindings.some(({ keys }) => keys.d));
  const filled = keyGroups.filter(({ bindings }) => bindings.length);
  const groups = [...filled.map(groupLines), legend(isPair)].map((lines) => [...lines, []]);
  const columns = width >= 2 * COLUMN_WIDTH + 4 ? [groups.slice(0, 2), groups.slice(2)] : [groups];
  return columns.map((column) => column.flat().slice(0, -1));
}

/** `state.top` is how far it is scrolled, and is put back within bounds. */
export function Help({ groups, cols, rows, state }: Size & { groups: KeyGroup[]; state: { top: number } }): ReactNode {
  const columns = columnsFor(groups, cols);
  const length = Math.max(...columns.map((lines) => lines.length));
  const height = Math.min(length, rows - 2);
  state.top = clamp(state.top, 0, length - height);
  return (
    <Box borderStyle="round" justifyContent="center" paddingX={1}>
      {columns.map((lines) => (
        <Box key={lines[0]?.[0]?.[0]} flexDirection="column" height={height}>
          {lines.slice(state.top, state.top + height).map((line, row) => (
            <Toned key={row} line={fit(line, Math.min(COLUMN_WIDTH, cols - 4))} />
          ))}
        </Box>
      ))}
    </Box>
  );
}
