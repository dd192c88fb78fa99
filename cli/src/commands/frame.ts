import { frameAnsi, frameJson, frameText, locate } from "@tuicast/library/frame";
import { parsePosition } from "@tuicast/library/open";
import { type Command, Option } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput, POSITION_HELP } from "../input.ts";
import { print, printJson, printStyled } from "../output.ts";
import { addSizeFlags } from "../size-flags.ts";
import { withProgress } from "../status-line.ts";

interface FrameFlags {
  at: string;
  format: "text" | "ansi" | "json";
  json?: boolean;
  cols?: number;
  rows?: number;
}

export function define(command: Command): void {
  command
    .description("print one screen")
    .argument("<in>", INPUT_HELP)
    .option("--at <position>", `the moment to print: ${POSITION_HELP}`, "end")
    .addOption(new Option("--format <format>", "how to print it").choices(["text", "ansi", "json"]).default("text"))
    .option("--json", "print it as JSON, as the format json does");
  addSizeFlags(command);
  command
    .addHelpText(
      "after",
      examples("tuicast frame run.tuicast", "tuicast frame run.tuicast --at tool:shell+0.5s --format ansi"),
    )
    .action(async (path: string, { at, format, json, cols, rows }: FrameFlags) => {
      const position = parsePosition(at);
      const recording = await openInput(path);
      const moment = await withProgress("Reading", (onProgress) =>
        locate(recording, position, { cols, rows, onProgress }),
      );
      if (json || format === "json") printJson(frameJson(moment));
      else if (format === "ansi") printStyled(frameAnsi(moment.frame));
      else print(frameText(moment.frame));
    });
}
