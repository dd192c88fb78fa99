import { flagOf, type Progress, type Warn, warnOnce } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import type { EditList } from "@tuicast/scenario";
import { Bounds } from "./bounds.ts";
import { EDIT_KEYS, type Edits, type GivenList, IS_EDIT, type ListKey, parseEdits } from "./edits.ts";
import { fitted } from "./fit.ts";
import { combineEdits, Layer } from "./layers.ts";
import { type EditPlan, type PlanContext, type Product, planOf } from "./plan.ts";

/** The edits to make. The keys of an edit list go on top of `edit`, which goes on top of `story`. */
export interface EditOptions extends GivenList {
  /** An edit list; or the path of one in YAML, or of a scenario with an `edit` key. */
  edit?: EditList | string;
  /** Makes an edit list from the record, or from markers and pauses. */
  story?: boolean;
  /** A YAML file to which that list is written, for `edit` to read. Implies `story`. */
  saveStory?: string;
  /** Lets an output replace a file that could not be made again, such as another list under the name `saveStory`. */
  overwrite?: boolean;
  /** Gets the share of the work done, from 0 to 1. */
  onProgress?: Progress;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

/** Whether the options ask for any edit. */
export function hasEdits(options: EditOptions): boolean {
  const listKeys = EDIT_KEYS.filter((key) => IS_EDIT[key as ListKey]);
  return [...listKeys, "edit", "story", "saveStory"].some((key) => {
    const value = options[key as keyof EditOptions];
    return value !== undefined && value !== false && [value].flat().length > 0;
  });
}

/** Reads a list. `placeOf` names an item by its path, such as `["hold", 2]`. */
export function parseEditList(list: EditList, placeOf: (path: PropertyKey[]) => string): Edits {
  const placeOfItem = (key: ListKey, index: number): string => placeOf(Array.isArray(list[key]) ? [key, index] : [key]);
  return combineEdits([parseEdits(list, Layer.file, placeOfItem)]);
}

async function editsIn(edit: EditList | string): Promise<Edits> {
  // YAML and the schema are loaded only for a list that needs them.
  const { conformEditList, loadEditList } = await import("@tuicast/scenario/edit-list");
  if (typeof edit !== "string")
    return parseEditList(
      conformEditList(edit),
      ([key, index]) => `edit.${String(key)}${index === undefined ? "" : `[${String(index)}]`}`,
    );
  const { value, lineOf } = await loadEditList(edit);
  return parseEditList(value, (path) => `${edit}:${lineOf(path)}`);
}

/** Lays the user's lists on the story that is told within them. */
async function withStory(
  context: PlanContext,
  lists: Edits[],
  options: EditOptions,
): Promise<{ edits: Edits; report: string[] }> {
  const { storyFrame, storyOf } = await import("./story/story.ts");
  const under = (list: EditList): Edits => combineEdits([parseEdits(list, Layer.story, () => "--story"), ...lists]);
  const maxDuration = combineEdits(lists).settings.maxDuration?.seconds;
  const framed = under(storyFrame(context.recording, maxDuration));
  const { list, report } = await storyOf(await planOf(context, framed), maxDuration);
  if (options.saveStory !== undefined) {
    await (await import("./story/save.ts")).saveStory(list, options.saveStory, options.overwrite);
    report.push(`Its edit list is in ${options.saveStory}`);
  }
  return { edits: under(list), report };
}

/** Reads the edit list that the options give, and resolves it against a recording. */
export async function planEdits(recording: Recording, options: EditOptions, product: Product): Promise<EditPlan> {
  const { edit, story, saveStory, onProgress, onWarning } = options;
  const flags = parseEdits(options, Layer.flags, flagOf);
  const lists = edit === undefined ? [flags] : [await editsIn(edit), flags];
  const warn = warnOnce(onWarning);
  const context = { recording, product, bounds: new Bounds(recording, onProgress), warn };
  const { edits, report } =
    story || saveStory !== undefined
      ? await withStory(context, lists, options)
      : { edits: combineEdits(lists), report: [] };
  const plan = await planOf(context, edits);
  if (product === "animation" && flags.note.length > 0)
    onWarning?.("--note is left out, since only a bundle, a cast or a page shows notes. Use --caption for a picture");
  if (edits.settings.showKeys && plan.keys.length === 0) {
    onWarning?.(
      `${recording.name} has no keys to show. They come from a scenario's steps, or from input that was recorded with --capture-input`,
    );
  }
  return fitted({ ...plan, report }, edits.settings, onProgress);
}
