import { inputError, type Progress } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { rawDatabases, visitBundle } from "../formats/members.ts";
import { Masker } from "../rewrite/masker.ts";
import type { Secret, Visit } from "../secret.ts";
import { distinctSecrets } from "./distinct.ts";
import { environmentSecrets } from "./environment.ts";
import { SecretFinder } from "./finder.ts";
import type { RandomTexts } from "./random-texts.ts";
import { scanCast } from "./scan-cast.ts";
import { homeSecrets, type SecretOptions, userSecrets } from "./user-secrets.ts";

/** The record comes first: it has secrets whole, which helps to tell where one ends on a screen. */
export async function detect(
  recording: Recording,
  options: SecretOptions = {},
  onProgress?: Progress,
  randomTexts?: RandomTexts,
): Promise<Secret[]> {
  const given = [...userSecrets(options), ...(options.home ? homeSecrets() : [])];
  const finder = new SecretFinder(recording.name, options);
  if (!finder.hasRules && given.length === 0) {
    throw inputError("bad-option", "--no-rules leaves nothing to look for. Add --secret, --env, --pattern or --home");
  }
  if (!finder.hasRules) return given;
  const own = options.rules === false ? [] : environmentSecrets(options.environment);
  const named = distinctSecrets(given, own, []);
  const visit: Visit = (text, place, label) =>
    finder.visit(randomTexts?.visit(text, place, label) ?? text, place, label);
  if (recording.manifest) await visitBundle(recording, recording.manifest, visit);
  await scanCast(recording, finder, { onProgress, onStep: (step) => randomTexts?.readStep(step) });
  for await (const { raw } of rawDatabases(recording, finder.visit)) {
    // Known secrets are masked first, or one would be found again with the next column's text joined to it.
    const strings = raw.replace(/[^ -~]+|\\[nrt]/g, "\n");
    finder.readInexact(new Masker(finder.secrets(named)).masked(strings));
  }
  return finder.secrets(named);
}
