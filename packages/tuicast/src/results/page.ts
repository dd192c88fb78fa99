import { type Report, type RunResult, textReport } from "@tuicast/grade";
import { SharedSecrets } from "@tuicast/redact";
import { dataBlock, pageHtml } from "@tuicast/viewer";
import { environmentOf } from "../mask-results.ts";
import { recordingFrom } from "../open.ts";
import { Description } from "./describe.ts";
import { EmbeddedRuns } from "./embedded-runs.ts";
import { faultGroups } from "./faults.ts";
import { sourcesOf } from "./sources.ts";

/** The page is made as one string, and V8 has none of over 512 MB. */
const LARGEST_PAGE = 400_000_000;

interface Options {
  maxBytes: number;
  environment?: NodeJS.ProcessEnv;
  onProgress?: (share: number) => void;
}

export async function resultsPage(
  report: Report,
  options: Options,
): Promise<{ html: string; bytes: number; runs: number; leftOut: string[] }> {
  const { environment = {}, onProgress } = options;
  const maxBytes = Math.min(options.maxBytes, LARGEST_PAGE);
  const { scenarios = [], recordings } = sourcesOf(report) ?? {};
  const secrets = new SharedSecrets([process.env, environment, ...scenarios.map(environmentOf)]);
  const groups = faultGroups(report);
  const embedded = new EmbeddedRuns(
    maxBytes,
    secrets,
    ({ path }: RunResult) => recordingFrom(recordings?.get(path) ?? path),
    (count) => onProgress?.(Math.min(1, count / report.results.length)),
  );
  await embedded.fill(report, groups);
  const description = new Description(report, groups, embedded, secrets, maxBytes);
  await description.addStills();
  const { stills } = description;
  const stillsBlock = stills.block();
  // The verdict and the rates, without the faults and their screens.
  const still = description.say(textReport({ ...report, results: [] }));
  // What the script, the fonts and the words take is known only once they are there.
  for (;;) {
    const data = description.data();
    const json = JSON.stringify(data);
    stills.glyphs.seeText(json);
    const runs = [...embedded.kept.values()];
    const html = await pageHtml({
      kind: "results",
      title: `${data.title}: ${data.headline}`,
      blocks: [dataBlock("results", json), stillsBlock, ...runs.flatMap(({ blocks }) => blocks)],
      glyphs: [stills.glyphs, ...runs.map(({ glyphs }) => glyphs)],
      still,
      stillHeading: "To see the failures and play the runs, open the file in a browser with JavaScript.",
    });
    const bytes = Buffer.byteLength(html);
    if (bytes <= maxBytes || runs.length === 0) return { html, bytes, runs: runs.length, leftOut: data.leftOut };
    embedded.free(bytes - maxBytes);
  }
}
