import { extname } from "node:path";
import { inputError, listOf, type Warn } from "@tuicast/base";
import { hasEdits } from "@tuicast/edit";
import { type Recording, requireScreen } from "@tuicast/replay";
import { type ExportOptions, type ExportResult, FORMATS, type Format, type Review } from "./formats.ts";
import { recordingFrom } from "./open.ts";
import { warnOfSecrets } from "./secrets.ts";

export { EMBED_OPTIONS } from "./formats.ts";
export type { ExportOptions, ExportResult };

/** PNG and GIF have commands of their own. */
export const EXPORT_EXTENSIONS = Object.keys(FORMATS).filter((extension) => !/png|gif/.test(extension));

/** The extensions that take an option, or a group of them, as in `.mp4 and .webm`. */
export function extensionsTaking(option: Format["takes"][number]): string {
  return listOf(EXPORT_EXTENSIONS.filter((extension) => FORMATS[extension]?.takes.includes(option)));
}

/** The extension that decides an output's format. */
export function exportFormatOf(output: string): string {
  const extension = extname(output).toLowerCase();
  if (EXPORT_EXTENSIONS.includes(extension)) return extension;
  throw inputError(
    "bad-option",
    `${output}: export writes ${EXPORT_EXTENSIONS.join(", ")}. For pictures, use png or gif`,
  );
}

async function exported(
  source: Recording | string,
  output: string,
  options: ExportOptions,
  review?: Review,
): Promise<ExportResult> {
  const extension = exportFormatOf(output);
  const { write, takes } = FORMATS[extension] as Format;
  // Ignoring a cut would share more than was meant. Ignoring the pace shares nothing.
  if (!takes.includes("edits") && hasEdits({ ...options, speed: undefined, idleTimeLimit: undefined })) {
    throw inputError(
      "bad-option",
      `select and other edits are for ${extensionsTaking("edits")}, not for ${extension}`,
      {
        place: output,
        advice: "Make an edited recording with edit first",
      },
    );
  }
  const recording = await recordingFrom(source, options.onWarning);
  requireScreen(recording);
  return write(recording, output, options, review);
}

/** Converts a recording to a web page, a picture, a video, a cast or plain text, by the extension of `output`. */
export function exportRecording(
  source: Recording | string,
  output: string,
  options: ExportOptions = {},
): Promise<ExportResult> {
  return exported(source, output, options);
}

/** As `exportRecording`, and tells `warn` if the output seems to hold a secret. */
export function exportAndReview(
  source: Recording,
  output: string,
  options: ExportOptions,
  warn: Warn,
): Promise<ExportResult> {
  return exported(source, output, options, (recording, shown) => warnOfSecrets(recording, shown, warn, output));
}
