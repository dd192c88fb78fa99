import { Member } from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import type { Line } from "@tuicast/terminal";
import { visitHeader } from "../formats/cast-fields.ts";
import { visitJson } from "../formats/json.ts";
import { MANIFEST_LAYOUT, RECORD_LAYOUT } from "../formats/layouts.ts";
import { findInLines } from "../match/lines.ts";
import { isLabelledId, mayBeRandom } from "../randomness.ts";
import { Masker } from "../rewrite/masker.ts";
import { NOWHERE, type Secret, type Visit } from "../secret.ts";
import { environmentSecrets } from "./environment.ts";
import { SecretFinder } from "./finder.ts";
import { inBlocks, scanCast } from "./scan-cast.ts";
import type { SecretOptions } from "./user-secrets.ts";

/** What an output shows. */
export interface Shown {
  record?: boolean;
  /** All of the cast's output, or these screens. */
  screen?: "all" | readonly (readonly Line[])[];
}

/** How much of a cast is followed screen by screen, in characters of output: about a second's work. */
const SCREENS_BUDGET = 4 * 2 ** 20;
const STYLE = /\x1b\[(?:[\d;:]*m|0?K)/g;
const LINE_END = /\r+\n/g;
const MOVE = /(?:\x1b\[[0-?]*[ -/]*[@-~]|[\0-\b\v-\x1f])+/g;

/** The agent's own members are passed over, so SQLite is not loaded. */
async function visitRecord(recording: Recording, visit: Visit): Promise<void> {
  const { manifest, record } = recording;
  if (!manifest) return;
  // Loaded here, so that a picture of a plain cast pays for no zip or schema code.
  const { memberBytes, visitContent } = await import("../formats/members.ts");
  visitJson(manifest, { member: Member.manifest, part: "" }, visit, { layout: MANIFEST_LAYOUT });
  visitJson(record, { member: Member.record, part: "" }, visit, { layout: RECORD_LAYOUT });
  for (const name of [Member.verify, Member.patch]) {
    await visitContent(await memberBytes(recording, name), name, undefined, visit);
  }
}

export async function secretsInRecord(recording: Recording, { environment }: SecretOptions): Promise<Secret[]> {
  const finder = new SecretFinder(recording.name, {});
  await visitRecord(recording, finder.visit);
  return finder.secrets(environmentSecrets(environment));
}

/** Reads all of a cast without a terminal, which is many times faster, and enough for a secret printed in one piece. */
async function readRawCast({ cast }: Recording, read: (text: string) => void): Promise<void> {
  const plain = (text: string): void => {
    // A TUI paints the same pieces over and over. Empty lines keep two of them from being read as a name and its value.
    const pieces = new Set(text.replace(STYLE, "").replace(LINE_END, "\n").split(MOVE));
    read([...pieces].join("\n\n\n"));
  };
  const [print, type] = [inBlocks(plain), inBlocks(plain)];
  visitHeader(cast.header, (text) => {
    read(text);
    return text;
  });
  for await (const batch of cast.events()) {
    for (const { code, data } of batch) {
      if (code === "o") print(data);
      else type(code === "i" ? data : `\n${data}\n`);
    }
  }
  print(undefined);
  type(undefined);
}

/** Whether a screen has a word that could be a piece of a key. */
function mayShowPiece(lines: readonly Line[]): boolean {
  return lines.some(({ text }) => text.match(/[\w+/-]{8,}/g)?.some((word) => !isLabelledId(word) && mayBeRandom(word)));
}

/**
 * The kinds of secret in what is shown. What is not shown is read too, to know a secret of which only a part is. With
 * `"all"`, only the start of a long cast is followed screen by screen.
 */
export async function quickScanForSecrets(recording: Recording, { record, screen }: Shown): Promise<string[]> {
  const finder = new SecretFinder(recording.name, {});
  await visitRecord(recording, finder.visit);
  if (screen === "all" || screen?.some(mayShowPiece)) await readRawCast(recording, (text) => finder.readInexact(text));
  const known = finder.secrets(environmentSecrets());
  const { matcher, report, visit } = new Masker(known);
  if (record && known.length) await visitRecord(recording, visit);
  if (screen === "all") {
    if (known.length) await readRawCast(recording, (text) => visit(text, NOWHERE));
    await scanCast(recording, finder, { isEnough: (work) => work > SCREENS_BUDGET });
  } else if (screen) {
    for (const lines of screen) {
      finder.readLines(lines);
      if (known.length) for (const { secret } of findInLines(lines, matcher)) report.note(secret, NOWHERE);
    }
  }
  const onScreen = finder.secrets(known).slice(known.length);
  const shown: Secret[] = [...known.filter((secret) => report.has(secret)), ...onScreen];
  return [...new Set(shown.map((secret) => (secret.partOf ?? secret).kind))];
}
