import { safeLine, shellQuote, type Warn } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";

interface WarningOptions {
  /** The file that was made from the recording, if it is not the recording itself. */
  written?: string;
  /** Whether that file has the screen alone, and not the record. */
  screenOnly?: boolean;
}

/** Gives one warning if a recording, or the bundle just written to a path, seems to hold a secret. It never throws. */
export async function warnOfSecrets(
  source: Recording | string,
  warn: Warn,
  { written, screenOnly }: WarningOptions = {},
): Promise<void> {
  try {
    const { quickScanForSecrets } = await import("@tuicast/redact");
    const recording = await recordingFrom(source);
    const kinds = await quickScanForSecrets(recording, { record: !screenOnly, screen: "all" });
    if (kinds.length === 0) return;
    const input = recording.name === "standard input" ? "-" : shellQuote(recording.name);
    const command = `tuicast redact ${input} -o redacted.${recording.manifest ? "tuicast" : "cast"}`;
    const advice = written ? "Before you share it, export it again from a masked copy" : "Before you share it, mask it";
    warn(
      `${written ?? recording.name} seems to hold a secret (${safeLine(kinds.join(", "), 80)}). ${advice}: ${command}`,
    );
  } catch {
    // The file is written and sound; a search that could not finish is no reason to say otherwise.
  }
}
