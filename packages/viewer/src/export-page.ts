import { writeWholeFile } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { contentsOf, type PageContents } from "./contents.ts";
import { pageHtml } from "./html.ts";
import { type PageOptions, packRun } from "./pack-run.ts";

/** Writes a recording as one web page that needs no network. */
export async function exportPage(recording: Recording, path: string, options: PageOptions = {}): Promise<PageContents> {
  let contents: PageContents | undefined;
  async function* page(): AsyncGenerator<string> {
    const { data, blocks, glyphs, still } = await packRun(recording, options);
    contents = contentsOf(data);
    yield await pageHtml({ kind: "run", title: data.title, blocks, glyphs: [glyphs], still });
  }
  await writeWholeFile(path, page());
  return contents as PageContents;
}
