import { formatBytes, formatDuration, plural } from "@tuicast/library/text";
import { note } from "./output.ts";

interface Written {
  bytes: number;
  width?: number;
  height?: number;
  frames?: number;
  duration?: number;
}

/** `Wrote run.gif (700x420, 96 frames, 12s, 310 kB)`, with as much of that as the file has. */
export function noteWritten(file: string, { bytes, width, height, frames, duration }: Written): void {
  const motion = frames && duration ? [plural(frames, "frame"), formatDuration(duration)] : [];
  note(`Wrote ${file} (${[...(width ? [`${width}x${height}`] : []), ...motion, formatBytes(bytes)].join(", ")})`);
}
