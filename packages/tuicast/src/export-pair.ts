import { flagOf, inputError, listOf, type Warn } from "@tuicast/base";
import { type EditOptions, hasEdits } from "@tuicast/edit";
import type { Recording } from "@tuicast/replay";
import { exportPairPage } from "@tuicast/viewer";
import { type ExportOptions, type ExportResult, type Review, reviewPage, withEdits } from "./formats.ts";
import { pairFrom } from "./open.ts";
import { warnOfSecrets } from "./secrets.ts";

/** These edits name no position, so they mean the same for both runs. */
const EDITS_OF_BOTH = ["replace", "showKeys", "idleTimeLimit"] as const;

/** The options of `exportRecording` that mean the same for two runs. */
export type PairOptions = Pick<
  ExportOptions,
  (typeof EDITS_OF_BOTH)[number] | "keepWaits" | "record" | "onProgress" | "onWarning"
>;

/** The extension of an output of two runs, which can only be a page. */
export function pairFormatOf(output: string): ".html" {
  if (/\.html$/i.test(output)) return ".html";
  const advice = "Export each by itself, or put their screens side by side with png";
  throw inputError("bad-option", "two runs go into a web page only, whose name ends in .html", {
    place: output,
    advice,
  });
}

function refuseEditsOfOne(options: EditOptions, output: string): void {
  const allowed: readonly string[] = EDITS_OF_BOTH;
  const refused = Object.entries(options).find(([key, value]) => !allowed.includes(key) && hasEdits({ [key]: value }));
  if (!refused) return;
  throw inputError("bad-option", `${flagOf(refused[0])} is for one run; two take only ${listOf(allowed.map(flagOf))}`, {
    place: output,
    advice: "Edit each run with edit first",
  });
}

/** As `exportPair`, and tells `warn` if the page seems to hold a secret. */
export async function exportPairAndReview(
  sources: readonly (Recording | string)[],
  output: string,
  options: PairOptions,
  warn?: Warn,
): Promise<ExportResult> {
  pairFormatOf(output);
  refuseEditsOfOne(options, output);
  const { record = true, onProgress, onWarning } = options;
  const review: Review | undefined = warn && ((recording, shown) => warnOfSecrets(recording, shown, warn, output));
  const [first, second] = await pairFrom(sources, onWarning);
  return withEdits(first, options, (a, overlaysOfA) =>
    withEdits(second, options, async (b, overlaysOfB) => {
      const runs = [
        { recording: a, overlays: overlaysOfA },
        { recording: b, overlays: overlaysOfB },
      ] as const;
      const contents = await exportPairPage(runs, output, { record, onProgress, onWarning });
      for (const [side, ofSide] of contents.entries()) await reviewPage(side ? b : a, ofSide, review);
      const included = contents.flatMap(({ included }, side) =>
        included.map((what) => `${what} of ${side ? "B" : "A"}`),
      );
      return { hasRecord: contents.some(({ hasRecord }) => hasRecord), ...(included.length && { included }) };
    }),
  );
}

/** Writes a web page that plays two runs side by side, in step. */
export function exportPair(
  a: Recording | string,
  b: Recording | string,
  output: string,
  options: PairOptions = {},
): Promise<ExportResult> {
  return exportPairAndReview([a, b], output, options);
}
