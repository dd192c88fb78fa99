import { inputError, type Warn } from "@tuicast/base";
import { openRecording, type Recording, recordingOf } from "@tuicast/replay";

export { openRecording, POSITION_FORMS, parsePosition, type Recording } from "@tuicast/replay";

/** Opens a path. An open recording is joined again, since its caller may have replaced its record. */
export async function recordingFrom(source: Recording | string, onWarning?: Warn): Promise<Recording> {
  return typeof source === "string" ? openRecording(source, { onWarning }) : recordingOf(source);
}

/** Opens two runs that are to be compared. */
export async function pairFrom(
  sources: readonly (Recording | string)[],
  onWarning?: Warn,
): Promise<[Recording, Recording]> {
  const [a, b, ...more] = sources;
  if (a === undefined || b === undefined || more.length) {
    throw inputError("bad-option", `two runs can be compared, not ${sources.length}`);
  }
  if (a === "-" && b === "-") throw inputError("bad-option", "only one of the two runs can come from standard input");
  return [await recordingFrom(a, onWarning), await recordingFrom(b, onWarning)];
}
