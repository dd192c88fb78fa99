import { extname, join } from "node:path";
import {
  type Cast,
  type CastEvent,
  type CastHeader,
  encodeCast,
  encodeHeader,
  fileSource,
  memorySource,
} from "@tuicast/asciicast";
import {
  inputError,
  inTemporaryFolder,
  type Progress,
  progressBetween,
  recordingFormatOf,
  refuseToReplace,
  type Warn,
  writeAtomically,
  writeWholeFile,
} from "@tuicast/base";
import { type Manifest, Member } from "@tuicast/bundle";
import { writeBundle } from "@tuicast/bundle/file";
import { openRecording, type Recording, requireScreen } from "@tuicast/replay";
import { detect } from "./detect/detect.ts";
import { type RandomText, RandomTexts } from "./detect/random-texts.ts";
import { patternLabel, type SecretOptions } from "./detect/user-secrets.ts";
import { visitHeader } from "./formats/cast-fields.ts";
import { rawDatabases, visitBundle } from "./formats/members.ts";
import type { Finding } from "./report.ts";
import { maskedEvents } from "./rewrite/cast.ts";
import { Masker } from "./rewrite/masker.ts";

/** What counts as a secret, and who is told of the search. */
export interface FindSecretsOptions extends SecretOptions {
  /** Gets the share of the work done, from 0 to 1. */
  onProgress?: Progress;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
  /** Gets, once, the places of text that looks random but is no secret by any rule. It is not called without `rules`. */
  onRandomText?: (left: RandomText[]) => void;
}

/** What `redact` masks, and whether it may replace a file. */
export interface RedactOptions extends FindSecretsOptions {
  /** Replaces `output` if it exists. It may be the source itself. */
  overwrite?: boolean;
}

async function maskerFor(recording: Recording, options: FindSecretsOptions, onProgress: Progress): Promise<Masker> {
  const randomTexts = options.onRandomText && options.rules !== false ? new RandomTexts() : undefined;
  const masker = new Masker(await detect(recording, options, onProgress, randomTexts));
  if (randomTexts) options.onRandomText?.(randomTexts.leftBy(masker));
  return masker;
}

/** Reports secrets that are in a database's file but in none of its rows. */
async function noteFreePages(recording: Recording, { matcher, report, visit }: Masker): Promise<void> {
  for await (const { member, raw } of rawDatabases(recording, visit)) {
    for (const { secret, from, to, head, tail } of matcher.find(raw)) {
      const isWhole = !secret.wholeWord && head + tail === "" && to - from >= 16;
      if (isWhole && !report.has(secret, member)) report.note(secret, { member, part: "free pages" });
    }
  }
}

/** Notes where the known secrets are, and writes nothing. */
async function locateSecrets(recording: Recording, masker: Masker, onProgress: Progress, warn?: Warn): Promise<void> {
  if (masker.secrets.length) for await (const _events of maskedEvents(recording, masker, false, onProgress));
  visitHeader(recording.cast.header, masker.visit);
  if (recording.manifest) await visitBundle(recording, recording.manifest, masker.visit, warn);
  await noteFreePages(recording, masker);
}

/** A secret that the user named and that is nowhere may have been mistyped. */
function warnOfAbsent(
  { secrets, report }: Masker,
  name: string,
  { patterns = [], onWarning }: FindSecretsOptions,
): void {
  const absent = secrets.filter((secret) => secret.isNamed && !report.has(secret)).map(({ kind }) => kind);
  const matched = new Set(secrets.map(({ patternIndex }) => patternIndex));
  const unmatched = [...patterns.keys()].filter((index) => !matched.has(index)).map(patternLabel);
  for (const kind of [...absent, ...unmatched]) onWarning?.(`${name}: nothing new was found for ${kind}`);
}

/** The secrets in a recording, and where they are. */
export async function findSecrets(recording: Recording, options: FindSecretsOptions = {}): Promise<Finding[]> {
  const masker = await maskerFor(recording, options, progressBetween(options.onProgress, 0, 0.5));
  await locateSecrets(recording, masker, progressBetween(options.onProgress, 0.5, 1), options.onWarning);
  return masker.report.findings();
}

/** Before v3, times have microseconds, which rounding would change. */
async function* encodeAs(
  { version }: Cast,
  header: CastHeader,
  batches: AsyncIterable<CastEvent[]>,
): AsyncGenerator<string> {
  if (version === 3) return yield* encodeCast(header, batches);
  yield encodeHeader(header, 2);
  for await (const batch of batches) {
    yield batch.map(({ time, code, data }) => `${JSON.stringify([time, code, data.toWellFormed()])}\n`).join("");
  }
}

async function writeCast(recording: Recording, path: string, masker: Masker, onProgress: Progress): Promise<void> {
  const { cast } = recording;
  await writeWholeFile(
    path,
    encodeAs(cast, visitHeader(cast.header, masker.visit), maskedEvents(recording, masker, true, onProgress)),
  );
}

async function writeMasked(
  recording: Recording,
  manifest: Manifest,
  path: string,
  masker: Masker,
  options: RedactOptions,
): Promise<void> {
  return inTemporaryFolder("redact", async (folder) => {
    const cast = join(folder, Member.cast);
    await writeCast(recording, cast, masker, progressBetween(options.onProgress, 0.25, 0.75));
    const masked = await visitBundle(recording, manifest, masker.visit, options.onWarning);
    await noteFreePages(recording, masker);
    const sources = [...masked.members].map(([name, bytes]) => [name, memorySource(bytes, name)]);
    const draft = { ...masked.manifest, redacted: true };
    await writeBundle(path, draft, { [Member.cast]: await fileSource(cast), ...Object.fromEntries(sources) });
  });
}

/** Opens what was written as any reader would, and searches it again. */
async function verify(
  draft: string,
  output: string,
  { secrets, matcher }: Masker,
  onProgress: Progress,
): Promise<void> {
  const masker = new Masker(secrets, matcher);
  await locateSecrets({ ...(await openRecording(draft)), name: output }, masker, onProgress);
  const [left] = masker.report.findings();
  if (!left) return;
  const { member, part, time } = left.places[0] as Finding["places"][number];
  const place = `${member} (${part}${time === undefined ? "" : ` at ${time} s`})`;
  throw inputError(
    "secret-left",
    `${output} was not written: part of a secret (${left.kind}) would be left in ${place}`,
  );
}

/** Whether any of the masker's secrets is in the recording. */
export async function holdsSecrets(recording: Recording, masker: Masker): Promise<boolean> {
  await locateSecrets(recording, masker, () => {});
  return masker.report.findings().length > 0;
}

/** Writes the masked copy to `draft`, and searches it again. Without a manifest it is a cast. */
export async function writeCopy(
  recording: Recording,
  masker: Masker,
  { draft, output, manifest }: { draft: string; output: string; manifest?: Manifest },
  options: RedactOptions = {},
): Promise<void> {
  if (manifest) await writeMasked(recording, manifest, draft, masker, options);
  else await writeCast(recording, draft, masker, progressBetween(options.onProgress, 0.25, 0.75));
  await verify(draft, output, masker, progressBetween(options.onProgress, 0.75, 1));
}

/** Writes a copy of a recording with its secrets masked: a bundle for a bundle, unless `output` ends in `.cast`. */
export async function redact(recording: Recording, output: string, options: RedactOptions = {}): Promise<Finding[]> {
  const extension = extname(output).toLowerCase();
  const manifest = recordingFormatOf(output) === "cast" ? undefined : recording.manifest;
  if (!manifest && extension === ".tuicast") {
    throw inputError(
      "bad-option",
      `${output}: ${recording.name} is a plain cast, so its copy is one too. Name it *.cast`,
    );
  }
  if (!manifest) requireScreen(recording);
  await refuseToReplace(output, options.overwrite);
  return writeAtomically(output, async (draft) => {
    const masker = await maskerFor(recording, options, progressBetween(options.onProgress, 0, 0.25));
    await writeCopy(recording, masker, { draft, output, manifest }, options);
    warnOfAbsent(masker, recording.name, options);
    return masker.report.findings();
  });
}
