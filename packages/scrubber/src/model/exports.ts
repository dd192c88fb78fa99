import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { shellQuote } from "@tuicast/base";
import type { Player } from "@tuicast/player";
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

export interface StartedExport extends Pick<Export, "output" | "command"> {
  status: "saving" | "saved" | "failed";
}

/** A name in a folder, by default the current one, that replaces nothing. */
export function freeName(input: string, suffix: string, extension: string, folder = "."): string {
  const name = basename(input).replace(/(\.(tuicast|cast|json|gz))+$/i, "");
  const stem = join(folder, `${name.replace(/^[-.]+/, "") || "recording"}-${suffix}`);
  let output = `${stem}.${extension}`;
  for (let copy = 2; existsSync(output); copy++) output = `${stem}-${copy}.${extension}`;
  return output;
}

function commandLine(verb: string, input: string, flags: string[], output: string): string {
  const path = input.startsWith("-") && input !== "-" ? `./${input}` : input;
  return ["tuicast", verb, path, ...flags, "-o", output].map(shellQuote).join(" ");
}

export function pngExport(input: string, { moment, position }: Player): Export {
  const output = freeName(input, `frame${moment.frame.number}`, "png");
  const command = commandLine("png", input, ["--at", position], output);
  return { output, command, run: (exporters) => exporters.png(moment, output) };
}

export function gifExport(input: string, { frames, playhead: { range, speed } }: Player): Export {
  const select = `${range.in ? frames.positionOf(range.in) : "start"}..${range.out ? frames.positionOf(range.out) : "end"}`;
  const output = freeName(input, `${range.in?.frame.number ?? "start"}-${range.out?.frame.number ?? "end"}`, "gif");
  const flags = ["--select", select, ...(speed === 1 ? [] : ["--speed", String(speed)])];
  const command = commandLine("gif", input, flags, output);
  return { output, command, run: (exporters, onProgress) => exporters.gif({ select, speed }, output, onProgress) };
}
