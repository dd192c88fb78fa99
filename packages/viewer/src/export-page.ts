import { writeFile } from "node:fs/promises";
import { writeAtomically } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { contentsOf, type PageContents } from "./contents.ts";
import { pageHtml } from "./html.ts";
import { type PageOptions, packRun } from "./pack-run.ts";

/** Writes a recording as one web page that needs no network. */
export function exportPage(recording: Recording, path: string, options: PageOptions = {}): Promise<PageContents> {
  return writeAtomically(path, async (draft) => {
    const { data, blocks, glyphs, still } = await packRun(recording, options);
    await writeFile(draft, await pageHtml({ kind: "run", title: data.title, blocks, glyphs: [glyphs], still }));
    return contentsOf(data);
  });
}
