import { readFile } from "node:fs/promises";
import { inputError, originalByName, refuseToReplace, writeWholeFile } from "@tuicast/base";
import { type EditList, formatEditList } from "@tuicast/scenario/edit-list";

const HEADING = "# An edit list that `--story` chose. Change what you like, and pass this file to `--edit`.\n";

/** The file may have been changed by hand since, so another list is not replaced unasked. */
export async function saveStory(list: EditList, path: string, overwrite: boolean | undefined): Promise<void> {
  if (originalByName(path) !== "scenario")
    throw inputError("bad-option", `${path}: the name must end in .yaml`, { place: "--save-story" });
  const text = HEADING + formatEditList(list);
  if (text === (await readFile(path, "utf8").catch(() => undefined))) return;
  await refuseToReplace(path, overwrite, "edit list");
  await writeWholeFile(path, text);
}
