import { openRecording, POSITION_FORMS, type Recording } from "@tuicast/replay";
import { warn } from "./output.ts";

export const INPUT_HELP = "a bundle or an asciicast file; - for standard input";

export const POSITION_HELP = `${POSITION_FORMS}; add +1s or -1s to move it`;

export async function openInput(path: string, onWarning: (message: string) => void = warn): Promise<Recording> {
  return openRecording(path, { onWarning });
}
