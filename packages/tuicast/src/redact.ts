import type { Finding, FindingPlace, FindSecretsOptions, RandomText, RedactOptions } from "@tuicast/redact";
import type { Recording } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";

export { Member } from "@tuicast/bundle";
export type { Finding as FoundSecret, FindingPlace, FindSecretsOptions, RandomText, RedactOptions };

// The rules for secrets are large, so they are loaded on first use.

/**
 * Writes a copy of a recording with its secrets masked, and resolves to what was masked. The copy is a bundle for a
 * bundle, unless `output` ends in `.cast`.
 */
export async function redact(
  source: Recording | string,
  output: string,
  options: RedactOptions = {},
): Promise<Finding[]> {
  const recording = await recordingFrom(source, options.onWarning);
  return (await import("@tuicast/redact")).redact(recording, output, options);
}

/** The secrets in a recording and where they are, as `tuicast redact --check` finds them. It writes nothing. */
export async function findSecrets(source: Recording | string, options: FindSecretsOptions = {}): Promise<Finding[]> {
  const recording = await recordingFrom(source, options.onWarning);
  return (await import("@tuicast/redact")).findSecrets(recording, options);
}
