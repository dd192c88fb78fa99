import { existsSync } from "node:fs";
import { basename } from "node:path";
import { shellQuote } from "@tuicast/base";
import type { Moment } from "@tuicast/replay";

/** The scrubber draws no pixels itself. Each of these does what the command of the same name does. */
export interface Exporters {
  png(moment: Moment, output: string): Promise<unknown>;
  gif(
    options: { select: string; speed: number },
    output: string,
    onProgress: (share: number) => void,
  ): Promise<unknown>;
}

export interface Export {
  output: string;
  /** The command line that makes the same file. */
  command: string;
  run(exporters: Exporters, onProgress: (share: number) => void): Promise<unknown>;
}

/** The position of a moment. Only a number tells apart frames that share a time. */
export function positionOf({ time, frame }: Moment): string {
  return time === frame.time && frame.number > 0 ? `frame:${frame.number}` : String(time);
}

/** A name in the current folder that replaces nothing. */
function freeName(input: string, suffix: string, extension: string): string {
  const name = basename(input).replace(/(\.(tuicast|cast|json|gz))+$/i, "");
  const stem = `${name.replace(/^[-.]+/, "") || "recording"}-${suffix}`;
  let output = `${stem}.${extension}`;
  for (let copy = 2; existsSync(output); copy++) output = `${stem}-${copy}.${extension}`;
  return output;
}

function commandLine(verb: string, input: string, flags: string[], output: string): string {
  const path = input.startsWith("-") && input !== "-" ? `./${input}` : input;
  return ["tuicast", verb, path, ...flags, "-o", output].map(shellQuote).join(" ");
}

export function pngExport(input: string, moment: Moment): Export {
  const output = freeName(input, `frame${moment.frame.number}`, "png");
  const command = commandLine("png", input, ["--at", positionOf(moment)], output);
  return { output, command, run: (exporters) => exporters.png(moment, output) };
}

/** A side that is not marked is the `start` or the `end`. */
export function gifExport(input: string, range: { in?: Moment; out?: Moment }, speed: number): Export {
  const select = `${range.in ? positionOf(range.in) : "start"}..${range.out ? positionOf(range.out) : "end"}`;
  const output = freeName(input, `${range.in?.frame.number ?? "start"}-${range.out?.frame.number ?? "end"}`, "gif");
  const flags = ["--select", select, ...(speed === 1 ? [] : ["--speed", String(speed)])];
  const command = commandLine("gif", input, flags, output);
  return { output, command, run: (exporters, onProgress) => exporters.gif({ select, speed }, output, onProgress) };
}
