import { stripVTControlCharacters } from "node:util";
import { Member } from "@tuicast/bundle";
import { readBytes } from "@tuicast/bundle/file";
import type { Recording } from "@tuicast/replay";
import { visitDocument, visitJson } from "../formats/json.ts";
import { SecretFinder } from "./finder.ts";
import { scanCast } from "./scan-cast.ts";

/** The characters read of the record, and again of the cast: about a second's work. */
const BUDGET = 4 * 2 ** 20;

/** A cheap filter: any line with a key, a password in a URL or a private key matches, and few others do. */
const MAY_HOLD_SECRET = /[A-Za-z\d][\w+/-]{15}|:\/\/\S+@|PRIVATE KEY/;

/** Emulating a long scrolling log is slow, and needless, since its secrets stand whole in the raw output. */
async function scanRawOutput({ cast }: Recording, finder: SecretFinder): Promise<void> {
  let text = "";
  for await (const batch of cast.events()) {
    for (const { code, data } of batch) if (code === "o") text += data;
    if (text.length > BUDGET) break;
  }
  const lines = stripVTControlCharacters(text.slice(0, BUDGET)).split("\n");
  finder.readInexact(lines.filter((line) => MAY_HOLD_SECRET.test(line)).join("\n"));
}

/**
 * The kinds of secret that the start of a recording seems to hold. The work is bounded however long the recording is,
 * and SQLite is not loaded. With `screenOnly`, a bundle's other members are passed over.
 */
export async function quickScanForSecrets(recording: Recording, screenOnly = false): Promise<string[]> {
  const finder = new SecretFinder(recording.name, {});
  let left = BUDGET;
  const visit: typeof finder.visit = (text, place) => {
    if (left > 0) finder.visit(text.slice(0, left), place);
    left -= text.length;
    return text;
  };
  if (!screenOnly) {
    const { manifest, record } = recording;
    visitJson({ manifest, record }, { member: Member.record, part: "" }, visit);
    for (const member of [Member.verify, Member.patch]) {
      const source = left > 0 ? await recording.member?.(member) : undefined;
      if (source && source.size <= BUDGET) visitDocument(String(await readBytes(source)), { member, part: "" }, visit);
    }
  }
  if (finder.count === 0) await scanCast(recording, finder, { isEnough: (work) => work > BUDGET });
  if (finder.count === 0) await scanRawOutput(recording, finder);
  return [...new Set(finder.secrets([]).flatMap(({ kind, partOf }) => (partOf ? [] : [kind])))];
}
