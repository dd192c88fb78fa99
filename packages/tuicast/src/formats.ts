// What each format of output is made by, and which options it takes.
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { encodeCast, fileSource } from "@tuicast/asciicast";
import { plural, refuseToReplace, writeAtomically, writeWholeFile } from "@tuicast/base";
import type { TimedOverlay } from "@tuicast/bundle";
import { type EditOptions, hasEdits, planEdits } from "@tuicast/edit";
import type { Shown } from "@tuicast/redact";
import {
  type AnimationResult,
  type GifOptions,
  renderGif,
  renderSvg,
  renderVideo,
  renderWebp,
  type VideoOptions,
} from "@tuicast/render";
import { locate, locateAll, notesAndCaptions, notesOf, outlineOf, printedText, type Recording } from "@tuicast/replay";
import { type Frame, ShownText } from "@tuicast/terminal";
import { exportEmbed, exportPage, type PageContents } from "@tuicast/viewer";
import { renderScreens, type ScreensOptions } from "./pictures.ts";

/** How to export. The edits are for an animation, a video or a page, and the picture options for a picture or a video. */
export interface ExportOptions extends VideoOptions {
  /** For `.html`: whether the record, the patch, the result of `verify` and the notes go into the page. They do by default. */
  record?: boolean;
  /** For `.cast`: asciinema before 3.0 plays v2 only. By default v3. */
  outputFormat?: "asciicast-v3" | "asciicast-v2";
  /** For `.cast`: replaces another cast of that name. Other formats can always be made again, and are replaced unasked. */
  overwrite?: boolean;
  /** For `.svg`: the position to draw as a still. Without it, the SVG is animated. */
  at?: string;
  /** For `.svg` and `.webp`: false plays it once. With `embed`, true plays it again and again. */
  loop?: boolean;
  /** For `.html`: writes a player for a blog, with the screen and a slim bar alone. It also takes `crop` and `title`. */
  embed?: boolean;
  /** With `embed`: plays once it is in view. */
  autoplay?: boolean;
  /** With `embed`: the position that shows before it plays. By default `end`. */
  poster?: string;
}

/** What an export wrote. */
export interface ExportResult {
  /** Whether the file holds the agent's record, and so more than the screen showed. */
  hasRecord: boolean;
  /** For a page: all that it holds beyond the screen, such as `the agent's record` and `2 notes`. Absent if nothing. */
  included?: string[];
  /** For a picture or a video: its `width`, `height`, `frames`, `bytes` and `duration`, as in a `GifResult`. */
  video?: AnimationResult;
  /** With `embed`: the HTML that shows the file, in a page that stands beside it. */
  iframe?: string;
  /** What `story` and `maxDuration` did, in sentences. Absent if they did nothing. */
  report?: string[];
}

export type FormatOptions = ExportOptions &
  GifOptions & { screens?: Pick<ScreensOptions, "at" | "caption" | "perRow" | "full"> };

/** Is told what an output shows of a recording, which after edits is the edited one. */
export type Review = (recording: Recording, shown: Shown) => Promise<void>;

type Writer = (recording: Recording, output: string, options: FormatOptions, review?: Review) => Promise<ExportResult>;

export interface Format {
  write: Writer;
  /** Whole groups of options, and single ones by name. */
  takes: readonly ("picture" | "edits" | keyof FormatOptions | keyof ScreensOptions)[];
  /** Whether it never moves, and sets the screens of several positions side by side. */
  isFigure?: boolean;
}

/** A cast and plain text have all of the screen, and none of a bundle's notes and captions. */
const SCREEN_ALONE: Shown = { screen: "all", texts: [] };

function reportOf({ report = [] }: { report?: string[] } = {}): Pick<ExportResult, "report"> {
  return report.length ? { report } : {};
}

/** Hands `use` the recording as the edits leave it. */
export async function withEdits(
  source: Recording,
  options: EditOptions & Pick<ExportOptions, "embed" | "record">,
  use: (recording: Recording, overlays?: TimedOverlay[], timeOf?: (time: number) => number) => Promise<ExportResult>,
): Promise<ExportResult> {
  if (!hasEdits(options)) return use(source);
  const { onProgress, onWarning } = options;
  const plan = await planEdits(source, options, "recording");
  const { editedRecording } = await import("@tuicast/edit/write");
  const { recording, overlays, timeOf, remove } = await editedRecording(plan, {
    recordOnly: true,
    screenOnly: options.embed || options.record === false,
    onProgress,
    onWarning,
  });
  return { ...(await use(recording, overlays, timeOf).finally(remove)), ...reportOf(plan) };
}

const writeCast: Writer = async (recording, output, { outputFormat, overwrite, onProgress }, review) => {
  const { cast } = recording;
  await writeAtomically(output, async (draft) => {
    await writeFile(draft, encodeCast(cast.header, cast.events(onProgress), outputFormat === "asciicast-v2" ? 2 : 3));
    // Exporting the same recording again loses nothing.
    const digestOf = async (path: string): Promise<string> =>
      (await import("@tuicast/bundle/file")).sha256(await fileSource(path));
    if (!overwrite && existsSync(output) && (await digestOf(output)) !== (await digestOf(draft))) {
      await refuseToReplace(output, overwrite);
    }
  });
  await review?.(recording, SCREEN_ALONE);
  return { hasRecord: false };
};

const writeText: Writer = async (recording, output, options, review) => {
  await writeWholeFile(output, printedText(recording, options));
  await review?.(recording, SCREEN_ALONE);
  return { hasRecord: false };
};

/** Tells `review` what a page shows of a run. */
export async function reviewPage(recording: Recording, contents: PageContents, review?: Review): Promise<ExportResult> {
  const { hasRecord, hasWork, included, texts } = contents;
  await review?.(recording, { screen: "all", record: hasRecord || hasWork, texts });
  return included.length ? { hasRecord, included } : { hasRecord };
}

const writeEmbed: Writer = async (source, output, options, review) => {
  const { autoplay, loop, crop, title, onProgress, onWarning } = options;
  if (options.note !== undefined)
    onWarning?.("an embedded player shows no notes. For words under the screen, use --caption");
  return withEdits(source, options, async (recording, overlays, timeOf) => {
    // As in the edit list, the position is one of the recording as it was.
    const moved = timeOf && options.poster !== undefined && timeOf((await locate(source, options.poster)).time);
    const poster = typeof moved === "number" ? moved.toFixed(3) : options.poster;
    const iframe = await exportEmbed(recording, output, {
      autoplay,
      loop,
      poster,
      crop,
      title,
      overlays,
      onProgress,
      onWarning,
    });
    await review?.(recording, { screen: "all", texts: notesAndCaptions(recording.manifest, overlays) });
    return { hasRecord: false, iframe };
  });
};

const writePage: Writer = (source, output, options, review) =>
  withEdits(source, options, async (recording, overlays) => {
    const { record = true, onProgress, onWarning } = options;
    const contents = await exportPage(recording, output, { record, overlays, onProgress, onWarning });
    const { length } = record ? [] : notesOf(recording.manifest, (await outlineOf(recording)).markers);
    if (length) onWarning?.(`--no-record also leaves out the recording's ${plural(length, "note")}`);
    return reviewPage(recording, contents, review);
  });

const writePng: Writer = async (source, output, { screens, edit, replace, ...options }, review) => {
  const { at: positions = ["end"], caption = positions.length > 1 ? positions : undefined, ...figure } = screens ?? {};
  // Positions are those of the recording as it was, whose text a replacement changes.
  const moments = hasEdits({ edit, replace }) ? await locateAll(source, positions) : undefined;
  const times = moments?.map(({ time }) => time.toFixed(3));
  return withEdits(source, { edit, replace, onWarning: options.onWarning }, async (recording) => {
    const drawn = new ShownText();
    const onScreen = (_: Recording, frame: Frame): void => drawn.see(frame);
    await writeWholeFile(
      output,
      await renderScreens(recording, { ...options, ...figure, at: times ?? positions, caption, onScreen }),
    );
    await review?.(recording, { screen: drawn.screens() });
    return { hasRecord: false };
  });
};

function animation(
  render: (recording: Recording, output: string, options: FormatOptions) => Promise<AnimationResult>,
): Writer {
  return async (recording, output, options, review) => {
    const drawn = review && new ShownText();
    const video = await render(recording, output, { ...options, onFrame: drawn?.see ?? options.onFrame });
    await review?.(recording, { screen: drawn?.screens() });
    return { hasRecord: false, video, ...reportOf(video) };
  };
}

const ANIMATION = ["picture", "edits", "fpsCap", "loopOffset", "keepPauses", "lastFrameDuration"] as const;
const VIDEO: Format = { write: animation(renderVideo), takes: [...ANIMATION, "ffmpeg"] };

/** What `.html` takes only with `embed`. */
export const EMBED_OPTIONS: readonly string[] = ["autoplay", "poster", "loop", "crop", "title"];

export const FORMATS: Record<string, Format> = {
  ".cast": { write: writeCast, takes: ["outputFormat"] },
  ".html": {
    write: (source, output, options, review) =>
      (options.embed ? writeEmbed : writePage)(source, output, options, review),
    takes: ["edits", "record", "embed"],
  },
  ".txt": { write: writeText, takes: [] },
  ".png": { write: writePng, takes: ["picture", "at", "caption", "perRow", "full", "replace"], isFigure: true },
  ".gif": { write: animation(renderGif), takes: [...ANIMATION, "loop", "maxSize"] },
  ".svg": { write: animation(renderSvg), takes: [...ANIMATION, "loop", "at"] },
  ".webp": { write: animation(renderWebp), takes: [...ANIMATION, "loop"] },
  ".mp4": VIDEO,
  ".webm": VIDEO,
};
