import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { checkJsonShape, checkSource, fileSource, readLines } from "@tuicast/asciicast";
import { inputError, plural, type Warn } from "@tuicast/base";
import type { NativeEditor, RecordEdit } from "@tuicast/bundle";
import { type Fields, parseFields } from "./fields.ts";

// Transcripts that an agent appends to, with one JSON object a line.

/** Streams a plain or compressed transcript. A line that is not whole costs a warning, which names the file `name`. */
export async function* readJsonLines(path: string, warn: Warn, name: string = path): AsyncGenerator<Fields> {
  const source = await fileSource(path, name);
  await checkSource(source);
  const broken: number[] = [];
  let [number, lastFilled] = [0, 0];
  for await (const batch of readLines(source, warn)) {
    for (const line of batch) {
      number++;
      if (!line.trim()) continue;
      lastFilled = number;
      checkJsonShape(line, `${name}:${number}`);
      const parsed = parseFields(line);
      if (parsed) yield parsed;
      else broken.push(number);
    }
  }
  const isCutOff = broken.at(-1) === lastFilled && broken.pop();
  if (broken.length)
    warn(`${name}: left out ${plural(broken.length, "line")} of broken JSON, from line ${broken[0]} on`);
  if (isCutOff)
    warn(`${name}:${lastFilled}: the transcript is cut off, or still being written. It is read up to there`);
}

export function writeJsonLines(path: string, lines: readonly Fields[]): string {
  const file = openSync(path, "w");
  try {
    // A line at a time, since all of them as one string would double the memory of a large session.
    for (const line of lines) writeFileSync(file, `${JSON.stringify(line)}\n`);
  } finally {
    closeSync(file);
  }
  return path;
}

/** For `Adapter.editNative`, where the one native member is JSON Lines. A broken line makes the whole member damaged. */
export function jsonLinesEditor(
  member: string,
  editedLines: (path: string, edit: RecordEdit, warn: Warn) => Promise<Fields[]>,
): NativeEditor {
  const damaged = (cause: string): never => {
    throw inputError("damaged", cause);
  };
  return async (sources, folder) => {
    const lines = await Promise.all(
      sources.map(({ files, edit }) => editedLines(files[member] ?? damaged(`there is no ${member}`), edit, damaged)),
    );
    return { [member]: writeJsonLines(join(folder, member), lines.flat()) };
  };
}

/** Follows a transcript while the agent writes it. The file need not exist yet. */
export class JsonLinesTail {
  private readonly decoder = new StringDecoder();
  private pending = "";

  /** `offset` is where to start, such as the size of a continued session's file before the run. */
  constructor(
    readonly path: string,
    private offset = 0,
  ) {}

  /** The whole lines that were added since the last call. */
  read(): Fields[] {
    const added = this.decoder.write(this.newBytes());
    if (!added) return [];
    const lines = (this.pending + added).split("\n");
    this.pending = lines.pop() as string;
    return lines.map(parseFields).filter((line) => line !== undefined);
  }

  private newBytes(): Buffer {
    let file: number | undefined;
    try {
      file = openSync(this.path, "r");
      const bytes = Buffer.alloc(Math.max(0, fstatSync(file).size - this.offset));
      const count = readSync(file, bytes, 0, bytes.length, this.offset);
      this.offset += count;
      return bytes.subarray(0, count);
    } catch {
      return Buffer.alloc(0);
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }
}
