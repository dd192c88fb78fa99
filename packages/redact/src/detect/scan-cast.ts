import type { Progress } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import type { Row } from "@tuicast/terminal";
import { inCast, visitHeader, visitLabels } from "../formats/cast-fields.ts";
import { type Step, stepsOf } from "../formats/steps.ts";
import { printedBy } from "../formats/tokens.ts";
import type { PrintedLine, SecretFinder } from "./finder.ts";

/** Text that arrives in bits is read in blocks of this size, which overlap by more than a private key's length. */
const BLOCK = 2 ** 17;
const OVERLAP = 2 ** 13;
/** The work of reading a cell and an event, in units of one character of output. */
const CELL_COST = 1 / 8;
const EVENT_COST = 32;
/** A line that scrolls makes every row new, and is read again with its neighbours. */
const LINE_COST = 8192;

/** Give it `undefined` at the end. */
export function inBlocks(read: (text: string) => void): (bit: string | undefined) => void {
  let text = "";
  return (bit) => {
    text += bit ?? "";
    if (bit !== undefined && text.length < BLOCK) return;
    read(text);
    text = text.slice(-OVERLAP);
  };
}

/** Marks a piece of text that a move of the cursor ended. No text token holds it. */
const CUT = "\0";

/** Empty lines between pieces keep them from being read as one wrapped word, or as a name and its value. */
const MOVE = `${CUT}\n\n\n`;

function printedLines(text: string): PrintedLine[] {
  const lines = text.replace(/\r+\n?/g, (end) => (end.endsWith("\n") ? "\n" : MOVE)).split("\n");
  return lines.map((line) => (line.endsWith(CUT) ? { text: line.slice(0, -1), isCut: true } : { text: line }));
}

export interface ScanOptions {
  onProgress?: Progress;
  onStep?: (step: Step) => void;
  /** Asked after each step, with the characters and cells read so far. */
  isEnough?: (work: number) => boolean;
}

/** Gives the finder every text in a cast: header, screens, printed text, input, markers and titles. */
export async function scanCast(recording: Recording, finder: SecretFinder, options: ScanOptions = {}): Promise<void> {
  visitHeader(recording.cast.header, finder.visit);
  const print = inBlocks((text) => finder.readLines(printedLines(text)));
  const type = inBlocks((text) => finder.visit(text.replaceAll("\r", "\n"), inCast("input")));
  let shown: readonly Row[] = [];
  let work = 0;
  for await (const step of stepsOf(recording, options.onProgress)) {
    if (step.lines !== shown) {
      finder.readLines(step.lines);
      work += step.lines.length * (step.lines[0] as Row).cols * CELL_COST;
    }
    shown = step.lines;
    options.onStep?.(step);
    visitLabels(step, finder.visit);
    for (const token of step.tokens) {
      print(token.data === "\r" ? token.data : printedBy(token, MOVE));
      work += token.data.length + (token.data.includes("\n") ? LINE_COST : 0);
    }
    for (const { code, data } of step.events) {
      if (code === "i") type(data);
      work += data.length + EVENT_COST;
    }
    if (options.isEnough?.(work)) break;
  }
  print(undefined);
  type(undefined);
}
