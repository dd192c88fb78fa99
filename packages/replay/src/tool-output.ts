import { stripVTControlCharacters } from "node:util";
import { asSeen } from "@tuicast/base";
import type { AgentInfo } from "@tuicast/bundle";
import type { Frame, Row } from "@tuicast/terminal";

export type OutputMarks = Pick<AgentInfo, "toolOutputGutter" | "toolOutputMark">;

export function marksToolOutput(agent: OutputMarks | undefined): agent is OutputMarks {
  return Boolean(agent?.toolOutputGutter || agent?.toolOutputMark);
}

function columnAfter(row: Row, mark: string): number | undefined {
  const offset = row.text.indexOf(mark);
  return offset < 0 ? undefined : row.columnAt(offset + mark.length);
}

/** For each row that the agent's marks say may hold tool output, the column where that starts. */
export function toolOutputColumns({ lines }: Frame, marks: OutputMarks): (number | undefined)[] {
  const { toolOutputGutter: gutter, toolOutputMark: mark } = marks;
  if (gutter || !mark) return lines.map((row) => (gutter ? columnAfter(row, gutter) : undefined));
  let indent: number | undefined;
  return lines.map((row) => {
    const isIndented = indent !== undefined && row.text.slice(0, indent).trim() === "";
    indent = columnAfter(row, mark) ?? (isIndented ? indent : undefined);
    return indent;
  });
}

/** Without white space, which an interface lays out as it likes. */
export function squeezed(text: string): string {
  return asSeen(text).replace(/\s+/g, "");
}

/** The lines of printed text, squeezed. A long line is wrapped or cut on screen, so it is known by its start. */
export function lineKeys(text: string, length: number): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]/)
    .map((line) => squeezed(line).slice(0, length))
    .filter(Boolean);
}
