import { inputError } from "@tuicast/base";
import type { AgentRecord } from "@tuicast/bundle";
import { transcript as markdownOf, type Recording } from "@tuicast/replay";

export { totalTokens } from "@tuicast/bundle";
export { isNoteMarker, type Summary, summarize } from "@tuicast/replay";
export { textWidth } from "@tuicast/terminal";

export function recordOf({ name, record, manifest }: Recording): AgentRecord {
  if (record) return record;
  const advice = "Use `tuicast frame` to see its screen";
  throw inputError("missing-evidence", `${manifest ? "this bundle" : "a plain cast"} has no agent record`, {
    place: name,
    advice,
  });
}

/** Gives the agent's record as Markdown, as `tuicast session` prints it. */
export function transcript(recording: Recording): string {
  return markdownOf({ ...recording, record: recordOf(recording) });
}
