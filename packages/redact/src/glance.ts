import { stripVTControlCharacters } from "node:util";
import { Member } from "@tuicast/bundle";
import { readBytes } from "@tuicast/bundle/file";
import type { Recording } from "@tuicast/replay";
import { discoverInCast } from "./discover.ts";
import { Finder } from "./finder.ts";
import { visitDocument, visitJson } from "./json.ts";

/** For the record, and again for the cast: about a second's work. */
const BUDGET = 4 * 2 ** 20;

/** What a key, a password in a URL or a private key has, and few other lines do. */
const SUSPECT = /[A-Za-z\d][\w+/-]{15}|:\/\/\S+@|PRIVATE KEY/;

/** Output that scrolls is too slow to follow screen by screen for long, and is whole in its bytes anyway. */
async function skimOutput({ cast }: Recording, finder: Finder): Promise<void> {
  let text = "";
  for await (const batch of cast.events()) {
    for (const { code, data } of batch) if (code === "o") text += data;
    if (text.length > BUDGET) break;
  }
  const lines = stripVTControlCharacters(text.slice(0, BUDGET)).split("\n");
  finder.readLoosely(lines.filter((line) => SUSPECT.test(line)).join("\n"));
}

/**
 * The kinds of secret that the start of a recording seems to hold. The work is bounded however long the recording is,
 * and SQLite is not loaded. With `screenOnly`, a bundle's other members are passed over.
 */
export async function glanceForSecrets(recording: Recording, screenOnly = false): Promise<string[]> {
  const finder = new Finder(recording.name, {});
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
  if (finder.count === 0) await discoverInCast(recording, finder, { isEnough: (work) => work > BUDGET });
  if (finder.count === 0) await skimOutput(recording, finder);
  return [...new Set(finder.secrets([]).flatMap(({ kind, partOf }) => (partOf ? [] : [kind])))];
}
