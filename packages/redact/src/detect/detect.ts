import { inputError } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { rawDatabases, visitBundle } from "../formats/members.ts";
import { Masker } from "../rewrite/masker.ts";
import type { Secret } from "../secret.ts";
import { SecretFinder } from "./finder.ts";
import { scanCast } from "./scan-cast.ts";
import { homeSecrets, type SecretOptions, userSecrets } from "./user-secrets.ts";

/** The record comes first: it has secrets whole, which helps to tell where one ends on a screen. */
export async function detect(
  recording: Recording,
  options: SecretOptions = {},
  onProgress?: (share: number) => void,
): Promise<Secret[]> {
  const named = [...userSecrets(options), ...(options.home ? homeSecrets() : [])];
  const finder = new SecretFinder(recording.name, options);
  if (!finder.hasRules && named.length === 0) {
    throw inputError("bad-option", "--no-rules leaves nothing to look for. Add --secret, --env, --pattern or --home");
  }
  if (!finder.hasRules) return named;
  if (recording.manifest) await visitBundle(recording, recording.manifest, finder.visit);
  await scanCast(recording, finder, { onProgress });
  for await (const { member, raw } of rawDatabases(recording, finder.visit)) {
    // Known secrets are masked first, or one would be found again with the next column's text joined to it.
    const strings = raw.replace(/[^ -~]+|\\[nrt]/g, "\n");
    finder.readInexact(new Masker(finder.secrets(named)).mask(strings, () => ({ member, part: "" })));
  }
  return finder.secrets(named);
}
