import type {
  FindingPlace,
  FindSecretsOptions,
  Finding as FoundSecret,
  RandomText,
  RedactOptions,
} from "@tuicast/redact";
import type { Recording } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";

export { Member } from "@tuicast/bundle";
export type { FindingPlace, FindSecretsOptions, FoundSecret, RandomText, RedactOptions };

// The rules for secrets are large, so they are loaded on first use.

/**
 * Writes a copy of a recording with its secrets masked, and resolves to what was masked. The copy is a bundle for a
 * bundle, unless `output` ends in `.cast`.
 */
export async function redact(
  source: Recording | string,
  output: string,
  options: RedactOptions = {},
): Promise<FoundSecret[]> {
  const recording = await recordingFrom(source, options.onWarning);
  return (await import("@tuicast/redact")).redact(recording, output, options);
}

/** Finds the secrets in a recording and where they are, as `tuicast redact --check` does. It writes nothing. */
export async function findSecrets(
  source: Recording | string,
  options: FindSecretsOptions = {},
): Promise<FoundSecret[]> {
  const recording = await recordingFrom(source, options.onWarning);
  return (await import("@tuicast/redact")).findSecrets(recording, options);
}
