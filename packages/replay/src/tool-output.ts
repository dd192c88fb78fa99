import { asSeen } from "@tuicast/base";
import type { AgentInfo } from "@tuicast/bundle";
import type { Frame, Row } from "@tuicast/terminal";

export type OutputMarks = Pick<AgentInfo, "toolOutputGutter" | "toolOutputMark" | "undrawnTools">;

/** CSI, OSC and the short sequences. Node has a function for this, but the web page loads this file too. */
export const ESCAPE_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\x9c]*(?:[\x07\x9c]|\x1b\\)|\x1b[ -/]*[0-~]/g;

export function marksToolOutput(agent: OutputMarks | undefined): agent is OutputMarks {
  return agent?.toolOutputGutter !== undefined || Boolean(agent?.toolOutputMark);
}

/** At the top of the screen, rows that are indented this far may be output whose mark has scrolled away. */
const UNMARKED_INDENT = 4;

function columnAfter(row: Row, mark: string): number | undefined {
  const offset = row.text.indexOf(mark);
  return offset < 0 ? undefined : row.columnAt(offset + mark.length);
}

/** For each row that the agent's marks say may hold tool output, the column where that starts. */
export function toolOutputColumns({ lines }: Frame, marks: OutputMarks): (number | undefined)[] {
  const { toolOutputGutter: gutter, toolOutputMark: mark } = marks;
  if (gutter !== undefined) return lines.map((row) => (gutter ? columnAfter(row, gutter) : 0));
  if (!mark) return lines.map(() => undefined);
  let indent: number | undefined = UNMARKED_INDENT;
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
  return text
    .replace(ESCAPE_SEQUENCE, "")
    .split(/[\r\n]/)
    .map((line) => squeezed(line).slice(0, length))
    .filter(Boolean);
}
