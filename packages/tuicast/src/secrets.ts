import { causeOf, safeLine, type Warn } from "@tuicast/base";
import type { KnownSecrets, KnownSecretsOptions, Shown } from "@tuicast/redact";
import { argumentFor, type Recording } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";

// The rules for secrets are large, so they are loaded on first use.

export { ShownText } from "@tuicast/terminal";

/** What keeps a recording's secrets out of messages. Without one that can be searched, each text is searched by itself. */
export async function secretsOf(source?: Recording | string, options?: KnownSecretsOptions): Promise<KnownSecrets> {
  const { knownSecrets, maskSecretsInText } = await import("@tuicast/redact");
  const alone: KnownSecrets = { maskText: maskSecretsInText, maskFrame: (frame) => ({ ...frame, lines: [] }) };
  return source === undefined
    ? alone
    : recordingFrom(source)
        .then((recording) => knownSecrets(recording, options))
        .catch(() => alone);
}

/**
 * Gives one warning if what is shown of a recording seems to hold a secret. `output` names what was made from it, if that
 * is not the recording itself. It never throws.
 */
export async function warnOfSecrets(
  source: Recording | string,
  shown: Shown,
  warn: Warn,
  output?: string,
): Promise<void> {
  try {
    const { quickScanForSecrets } = await import("@tuicast/redact/quick-scan");
    const recording = await recordingFrom(source);
    const kinds = await quickScanForSecrets(recording, shown);
    if (kinds.length === 0) return;
    const command = `tuicast redact ${argumentFor(recording)} -o redacted.${recording.manifest ? "tuicast" : "cast"}`;
    const advice = output ? "Before you share it, make it again from a masked copy" : "Before you share it, mask it";
    warn(
      `${output ?? recording.name} seems to hold a secret (${safeLine(kinds.join(", "), 80)}). ${advice}: ${command}`,
    );
  } catch (error) {
    // The file is written and sound, so this is no failure of the command.
    warn(`${output ?? "the recording"} could not be searched for secrets: ${causeOf(error)}`);
  }
}
