import { basename } from "node:path";
import { formatBytes, inputError, plural, writeWholeFile } from "@tuicast/base";
import { type FigureOptions, type Panel, renderFigure, renderPng } from "@tuicast/render";
import { locate, parsePosition, type Recording } from "@tuicast/replay";
import type { Command } from "commander";
import { collect, examples } from "../help.ts";
import { INPUT_HELP, openInput, POSITION_HELP } from "../input.ts";
import { note, warn } from "../output.ts";
import { addPictureFlags, numberIn, requireExtension } from "../picture-flags.ts";
import { withProgress } from "../status-line.ts";

interface PngFlags extends FigureOptions {
  output: string;
  at?: string[];
  caption?: string[];
}

/** What tells the runs apart: their settings if those do, else their file names, else their paths. */
function captionsOf(recordings: Recording[]): string[] {
  const keys = (["model", "verbosity", "size"] as const).filter(
    (key) => new Set(recordings.map(({ manifest }) => manifest?.settings[key])).size > 1,
  );
  const bySettings = ({ manifest }: Recording): string =>
    keys.map((key) => (manifest ? `${key}: ${manifest.settings[key] ?? "default"}` : "")).join(", ");
  const byName = ({ name }: Recording): string => basename(name).replace(/\.(tuicast|cast|json)(\.gz)?$/i, "");
  const allBundles = recordings.every(({ manifest }) => manifest);
  const choices = (allBundles && keys.length ? [bySettings, byName] : [byName]).map((caption) =>
    recordings.map(caption),
  );
  return choices.find((captions) => new Set(captions).size === captions.length) ?? recordings.map(({ name }) => name);
}

export function define(command: Command): void {
  command
    .description("draw one screen as a PNG, or several side by side")
    .argument("<in...>", INPUT_HELP)
    .requiredOption("-o, --output <file>", "the PNG to write")
    .option(
      "--at <position>",
      `${POSITION_HELP}. Repeat it for several moments, or one for each input (default: end)`,
      collect,
    )
    .option("--caption <text>", "one for each screen, in order (default: what tells them apart)", collect)
    .option("--per-row <count>", "how many screens stand in a row (default: all)", numberIn());
  addPictureFlags(command);
  command
    .addHelpText(
      "after",
      examples(
        "tuicast png run.tuicast --window --scale 2 -o run.png",
        "tuicast png low.tuicast medium.tuicast --at turn:1 -o compare.png",
      ),
    )
    .action(async (paths: string[], { output, at = ["end"], caption, ...flags }: PngFlags) => {
      requireExtension(output, ".png");
      const count = Math.max(paths.length, at.length);
      if (paths.length > 1 && at.length > 1 && at.length !== paths.length) {
        throw inputError(
          "bad-option",
          `${plural(paths.length, "input")} need one --at for all or one each, not ${at.length}`,
        );
      }
      if (caption && caption.length !== count) {
        throw inputError("bad-option", `give one --caption for each screen: ${count}, not ${caption.length}`);
      }
      const positions = at.map(parsePosition);
      const opened = new Map<string, Recording>();
      for (const path of paths) opened.set(path, opened.get(path) ?? (await openInput(path)));
      const recordings = paths.map((path) => opened.get(path) as Recording);
      const captions = caption ?? (opened.size === 1 && at.length > 1 ? at : captionsOf(recordings));
      const panels: Panel[] = [];
      await withProgress("Replaying", async (onProgress) => {
        for (let index = 0; index < count; index++) {
          const recording = recordings[index % recordings.length] as Recording;
          const { frame } = await locate(recording, positions[index % positions.length] ?? "end", {
            onProgress: (share) => onProgress((index + share) / count),
          });
          panels.push({ frame, recording, caption: captions[index] as string });
        }
      });
      const options = { ...flags, onWarning: warn };
      const [{ frame, recording }] = panels as [Panel];
      const png = await (count > 1 || caption
        ? renderFigure(panels, options)
        : renderPng(frame, { ...options, recording }));
      await writeWholeFile(output, png);
      note(`Wrote ${output} (${png.readUInt32BE(16)}x${png.readUInt32BE(20)}, ${formatBytes(png.length)})`);
    });
}
