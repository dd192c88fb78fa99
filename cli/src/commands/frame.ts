import { locate, type Moment, parsePosition } from "@tuicast/replay";
import {
  type Color,
  DEFAULT_COLOR,
  frameText,
  hexColor,
  rowAnsi,
  rowSpans,
  type Span,
  Style,
  TRUE_COLOR,
} from "@tuicast/terminal";
import { type Command, Option } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput, POSITION_HELP } from "../input.ts";
import { print, printJson, printStyled } from "../output.ts";
import { withProgress } from "../status-line.ts";

interface FrameFlags {
  at: string;
  format: "text" | "ansi" | "json";
  json?: boolean;
}

/** A palette index, `#rrggbb`, or nothing for the default. */
function colorJson(color: Color): number | string | undefined {
  if (color === DEFAULT_COLOR) return undefined;
  return color >= TRUE_COLOR ? hexColor(color) : color;
}

function spanJson({ col, width, text, fg, bg, style, underline, underlineColor }: Span): object {
  const flags = Object.entries(Style).flatMap(([name, bit]) => (style & bit ? [[name, true]] : []));
  const line = underline === "none" ? {} : { underline, underlineColor: colorJson(underlineColor) };
  return { col, width, text, fg: colorJson(fg), bg: colorJson(bg), ...Object.fromEntries(flags), ...line };
}

function frameJson({ time, frame }: Moment): object {
  const { number, cols, rows, cursor, lines } = frame;
  return {
    frame: number,
    time,
    cols,
    rows,
    cursor,
    text: frameText(frame),
    lines: lines.map((line) => line.text),
    spans: lines.map((line) => rowSpans(line).map(spanJson)),
  };
}

export function define(command: Command): void {
  command
    .description("print one screen")
    .argument("<in>", INPUT_HELP)
    .option("--at <position>", POSITION_HELP, "end")
    .addOption(new Option("--format <format>", "how to print it").choices(["text", "ansi", "json"]).default("text"))
    .option("--json", "the same as --format json")
    .addHelpText(
      "after",
      examples("tuicast frame run.tuicast", "tuicast frame run.tuicast --at tool:shell+0.5s --format ansi"),
    )
    .action(async (path: string, { at, format, json }: FrameFlags) => {
      const position = parsePosition(at);
      const recording = await openInput(path);
      const moment = await withProgress("Replaying", (onProgress) => locate(recording, position, { onProgress }));
      if (json || format === "json") printJson(frameJson(moment));
      else if (format === "ansi") printStyled(moment.frame.lines.map(rowAnsi).join("\n").replace(/\n+$/, ""));
      else print(frameText(moment.frame));
    });
}
