import type { Recording } from "@tuicast/replay";
import { visitHeader } from "../formats/cast-fields.ts";
import { mayHoldKey } from "../randomness.ts";
import { hasSecretWord } from "../rules/names.ts";
import { inBlocks } from "./scan-cast.ts";

/** The start of a cast, in characters of output: about a second's work. */
export const BUDGET = 4 * 2 ** 20;
/** Past this, only the lines that have a sign of a secret are read, without the lines around them. */
const READ_WHOLE = BUDGET / 8;

const STYLE = /\x1b\[(?:[\d;:]*m|0?K)/g;
const LINE_END = /\r+\n/g;
const MOVE = /(?:\x1b\[[0-?]*[ -/]*[@-~]|[\0-\b\v-\x1f])+/g;

function plainText(output: string): string {
  // A TUI paints the same pieces over and over. Empty lines keep two of them from being read as a name and its value.
  const pieces = new Set(output.replace(STYLE, "").replace(LINE_END, "\n").split(MOVE));
  return [...pieces].join("\n\n\n");
}

function tellingLines(text: string): string {
  const isTelling = (line: string): boolean => line.includes("@") || mayHoldKey(line) || hasSecretWord(line);
  return text.split("\n").filter(isTelling).join("\n");
}

/** Reads a cast without a terminal, which is many times faster, and enough for a secret printed in one piece. */
export async function readRawCast(
  { cast }: Recording,
  extent: "start" | "all",
  read: (text: string) => void,
): Promise<void> {
  let length = 0;
  const readBlock = (output: string): void => {
    if (length <= READ_WHOLE) read(plainText(output));
    else if (length <= BUDGET || extent === "all") read(tellingLines(plainText(output)));
    length += output.length;
  };
  const [print, type] = [inBlocks(readBlock), inBlocks((text) => read(plainText(text)))];
  visitHeader(cast.header, (text) => {
    read(text);
    return text;
  });
  for await (const batch of cast.events()) {
    for (const { code, data } of batch) {
      if (code === "o") print(data);
      else type(code === "i" ? data : `\n${data}\n`);
    }
    if (extent === "start" && length > BUDGET) break;
  }
  print(undefined);
  type(undefined);
}
