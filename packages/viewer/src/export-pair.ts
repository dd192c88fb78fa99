import { writeFile } from "node:fs/promises";
import { distinctNames, writeAtomically } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { dataBlock } from "./blocks.ts";
import { contentsOf, type PageContents } from "./contents.ts";
import { pageHtml } from "./html.ts";
import { type PackedRun, type PageOptions, packRun } from "./pack-run.ts";

const STILL_HEADING = "These are the last screens. To play the runs, open the file in a browser with JavaScript.";

export interface PageRun extends Pick<PageOptions, "overlays"> {
  recording: Recording;
}

/** Writes two recordings as one web page that plays them in step. */
export function exportPairPage(
  pair: readonly [PageRun, PageRun],
  path: string,
  { onProgress, ...options }: Omit<PageOptions, "overlays"> = {},
): Promise<PageContents[]> {
  return writeAtomically(path, async (draft) => {
    const runs: PackedRun[] = [];
    const names = distinctNames(pair.map(({ recording }) => recording.name));
    for (const [side, { recording, overlays }] of pair.entries()) {
      const own = { overlays, name: `run-${side}`, onProgress: (share: number) => onProgress?.((side + share) / 2) };
      runs.push(await packRun(recording, { ...options, ...own, work: false }));
    }
    const html = await pageHtml({
      kind: "pair",
      title: names.join(" and "),
      blocks: [dataBlock("names", JSON.stringify(names)), ...runs.flatMap(({ blocks }) => blocks)],
      glyphs: runs.map(({ glyphs }) => glyphs),
      still: runs.map(({ still }, side) => `${names[side]}\n\n${still}`).join("\n\n"),
      stillHeading: STILL_HEADING,
    });
    await writeFile(draft, html);
    return runs.map(({ data }) => contentsOf(data));
  });
}
