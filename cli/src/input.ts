import type { Recording } from "@tuicast/replay";
import { warn } from "./output.ts";

export const INPUT_HELP = "a bundle or an asciicast file; - for standard input";

export const POSITION_HELP =
  "12.5, 1m20s, 50%, start, end, last, frame:N, marker:LABEL, turn:N, prompt:N, tool:N or text:WORDS; add +1s or -1s to move it";

export async function openInput(path: string, onWarning: (message: string) => void = warn): Promise<Recording> {
  const { openRecording } = await import("@tuicast/replay");
  return openRecording(path, { onWarning });
}
