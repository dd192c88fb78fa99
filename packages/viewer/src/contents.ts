import { plural } from "@tuicast/base";
import { notesOf } from "@tuicast/replay";
import type { PageData } from "./page-data.ts";

/** What a page holds of a run beyond its screen. */
export interface PageContents {
  hasRecord: boolean;
  /** Whether it has the patch or the result of `verify`. */
  hasWork: boolean;
  /** Each kind of thing that `--no-record` would leave out, as words for a sentence. */
  included: string[];
  /** Its texts that are neither on screen nor in the record, the patch or the result of `verify`. */
  texts: string[];
}

export function contentsOf({ sources, work, notes, outline, overlays }: PageData): PageContents {
  const { verification, diffs = [] } = work ?? {};
  const { dialogs = [], retries = [], reason = "" } = sources.manifest ?? {};
  const words = { dialogs: dialogs.map(({ text }) => text), retries: retries.map(({ message }) => message) };
  const noteCount = notesOf({ notes }, outline.markers).length;
  const included = [
    sources.record && "the agent's record",
    diffs.length && `the changes to ${plural(diffs.length, "file")}`,
    verification && "the output of verify",
    words.dialogs.some(Boolean) && plural(dialogs.length, "dialog"),
    words.retries.some(Boolean) && plural(retries.length, "retry", "retries"),
    noteCount && plural(noteCount, "note"),
  ];
  const texts = [
    ...notes.map(({ text }) => text),
    ...overlays.map(({ caption = "" }) => caption),
    ...diffs.map(({ path }) => path),
    ...words.dialogs,
    ...words.retries,
    reason,
  ];
  return {
    hasRecord: sources.record !== undefined,
    hasWork: diffs.length > 0 || verification !== undefined,
    included: included.flatMap((phrase) => phrase || []),
    texts: [...new Set(texts)].filter(Boolean),
  };
}
