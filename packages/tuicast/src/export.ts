import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { encodeCast, fileSource } from "@tuicast/asciicast";
import { inputError, refuseToReplace, writeAtomically, writeWholeFile } from "@tuicast/base";
import { type AnimationResult, renderVideo, type VideoOptions } from "@tuicast/render";
import { printedText, type Recording } from "@tuicast/replay";
import { exportPage } from "@tuicast/viewer";
import { recordingFrom } from "./open.ts";

/** The picture and timing options are for video. */
export interface ExportOptions extends VideoOptions {
  /** For `.html`: whether the agent's record goes into the page. It does by default. */
  record?: boolean;
  /** For `.cast`: asciinema before 3.0 plays v2 only. By default v3. */
  outputFormat?: "asciicast-v3" | "asciicast-v2";
  /** For `.cast`: replaces another cast of that name. Other formats can always be made again, and are replaced unasked. */
  overwrite?: boolean;
}

export interface ExportResult {
  /** Whether the file holds the agent's record, and so more than the screen showed. */
  hasRecord: boolean;
  /** For `.mp4` and `.webm`. */
  video?: AnimationResult;
}

type Exporter = (recording: Recording, output: string, options: ExportOptions) => Promise<ExportResult>;

const exportCast: Exporter = async ({ cast }, output, { outputFormat, overwrite, onProgress }) => {
  await writeAtomically(output, async (draft) => {
    await writeFile(draft, encodeCast(cast.header, cast.events(onProgress), outputFormat === "asciicast-v2" ? 2 : 3));
    // Exporting the same recording again loses nothing.
    const digestOf = async (path: string): Promise<string> =>
      (await import("@tuicast/bundle/file")).sha256(await fileSource(path));
    if (!overwrite && existsSync(output) && (await digestOf(output)) !== (await digestOf(draft))) {
      await refuseToReplace(output, overwrite);
    }
  });
  return { hasRecord: false };
};

const exportText: Exporter = async (recording, output, options) => {
  await writeWholeFile(output, printedText(recording, options));
  return { hasRecord: false };
};

const exportHtml: Exporter = async (recording, output, { record = true, onProgress }) => {
  await exportPage(recording, output, { record, onProgress });
  return { hasRecord: record && recording.record !== undefined };
};

const exportVideo: Exporter = async (recording, output, options) => ({
  hasRecord: false,
  video: await renderVideo(recording, output, options),
});

const EXPORTERS: Record<string, Exporter> = {
  ".cast": exportCast,
  ".html": exportHtml,
  ".txt": exportText,
  ".mp4": exportVideo,
  ".webm": exportVideo,
};

export const EXPORT_EXTENSIONS = Object.keys(EXPORTERS);

/** The extension that decides an output's format. */
export function exportFormatOf(output: string): string {
  const extension = extname(output).toLowerCase();
  if (EXPORT_EXTENSIONS.includes(extension)) return extension;
  throw inputError(
    "bad-option",
    `${output}: export writes ${EXPORT_EXTENSIONS.join(", ")}. For pictures, use png or gif`,
  );
}

/** Converts a recording to an asciicast, a web page, plain text or a video, by the extension of `output`. */
export async function exportRecording(
  source: Recording | string,
  output: string,
  options: ExportOptions = {},
): Promise<ExportResult> {
  const format = exportFormatOf(output);
  // Ignoring it would share more than was meant.
  if (options.select !== undefined && EXPORTERS[format] !== exportVideo) {
    throw inputError("bad-option", `${output}: select is for .mp4 and .webm, not for ${format}`);
  }
  return (EXPORTERS[format] as Exporter)(await recordingFrom(source, options.onWarning), output, options);
}
