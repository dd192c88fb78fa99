import { basename } from "node:path";
import { writeWholeFile } from "@tuicast/base";
import { locateAll, type Moment, type Recording } from "@tuicast/replay";
import { type Frame, frameText } from "@tuicast/terminal";
import { dataBlock } from "../blocks.ts";
import { pageHtml } from "../html.ts";
import { type PageOptions, packRun } from "../pack-run.ts";
import type { PageData } from "../page-data.ts";
import { areaOf, cropper } from "./crop.ts";
import { iframeFor } from "./iframe.ts";
import type { EmbedSettings } from "./layout.ts";

export interface EmbedOptions extends Omit<PageOptions, "record"> {
  autoplay?: boolean;
  loop?: boolean;
  /** The position that shows before it plays. By default `end`. */
  poster?: string;
  crop?: string;
  title?: string;
}

const NO_SCRIPTS = "This is one screen of a recording, which needs JavaScript to play.";

/** Writes a player that has a recording's screen and captions alone, and returns the <iframe> that shows it. */
export async function exportEmbed(recording: Recording, path: string, options: EmbedOptions = {}): Promise<string> {
  const { autoplay = false, loop = false, crop } = options;
  const [end, wanted] = (await locateAll(recording, ["end", options.poster ?? "end"])) as [Moment, Moment];
  // What a program prints as it quits is never played, and may name its session.
  const poster = wanted.frame.number > end.frame.number ? end : wanted;
  const area = await areaOf(recording, crop, end.frame.number);
  const cut = crop === undefined ? (frame: Frame): Frame => frame : cropper(area);
  const view = (frame: Frame): Frame | undefined =>
    frame.number > end.frame.number ? undefined : { ...cut(frame), title: "" };
  const packed = await packRun(recording, { ...options, record: false, view });
  const { theme, outline, overlays, idleTimeLimit } = packed.data;
  const title = options.title ?? packed.data.title;
  const largest = { cols: area.cols, rows: area.rows };
  // A note that was left out is a marker with no label.
  const markers = outline.markers.filter((marker) => marker.time <= end.time && marker.label !== "");
  // Field by field, so that nothing that the full page gains reaches this one.
  const data: PageData = {
    title,
    name: title,
    theme,
    overlays,
    idleTimeLimit,
    end: packed.data.end,
    outline: { duration: end.time, largest, markers },
    details: [],
    sources: {},
    events: [],
    notes: [],
    answers: [],
  };
  const settings: EmbedSettings = {
    autoplay,
    loop,
    poster: { time: Math.min(poster.time, end.time), frame: poster.frame.number },
  };
  const frames = packed.blocks.filter(({ name }) => name === "run-frames");
  const blocks = [dataBlock("run", JSON.stringify(data)), dataBlock("embed", JSON.stringify(settings)), ...frames];
  const still = frameText(cut(poster.frame));
  await writeWholeFile(
    path,
    await pageHtml({ kind: "embed", title, blocks, glyphs: [packed.glyphs], still, stillHeading: NO_SCRIPTS }),
  );
  return iframeFor(basename(path), title, largest, overlays);
}
