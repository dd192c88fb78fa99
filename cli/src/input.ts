import { openRecording, POSITION_FORMS, type Recording } from "@tuicast/library/open";
import { warn } from "./output.ts";

export const INPUT_HELP = "a bundle or a cast; - for standard input";

export const INPUTS_HELP = "bundles, casts or folders of bundles; - for standard input";

export const POSITION_HELP = `${POSITION_FORMS}; add +1s or -1s to move it`;

export function openInput(path: string): Promise<Recording> {
  return openRecording(path, { onWarning: warn });
}
