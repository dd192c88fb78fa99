import type { Row } from "@tuicast/terminal";
import { inCast, onScreen } from "../formats/cast-fields.ts";
import type { Step } from "../formats/steps.ts";
import { printedBy } from "../formats/tokens.ts";
import { rowsIn } from "../match/masked-ranges.ts";
import { isHex, isLabelledId, isUuid, looksRandom, mayHoldKey } from "../randomness.ts";
import type { FindingPlace } from "../report.ts";
import type { Masker } from "../rewrite/masker.ts";
import { leadOf } from "../rules/span.ts";
import { FRAGMENT_LENGTH, MASK, type Place, type Visit } from "../secret.ts";
import { plainMatcher, SHARED_LENGTH } from "./distinct.ts";
import { unwrapped } from "./screen-text.ts";

/** Text that looks generated and was not masked. It holds nothing of the text itself. */
export interface RandomText {
  /** Its length in characters. */
  length: number;
  /** Its first place in each member. */
  places: FindingPlace[];
}

const WORD = /[\w+/-]{20,}/g;
/** Anything longer is a picture or an archive. */
const LONGEST = 1000;
const MOST_REMEMBERED = 20_000;
/** What says that a text is a digest, an id or a public key. */
const EXPLAINED_BY =
  /(?:commit|sha-?\d*|md5|digest|hash|checksum|integrity|etag|(?:\b|_)id|signature|encrypted\w*|base64|ssh-\w+|snapshot)\W{1,5}$|[a-z](?:Id|ID)\W{1,5}$/i;

function isExplained(word: string, lead: string): boolean {
  // The rules have read what such base64 decodes to.
  if (/^(?=.*[ {*])[^\0-\b\ufffd]+.?$/s.test(String(Buffer.from(word, "base64")))) return true;
  return EXPLAINED_BY.test(lead.slice(-32)) || isLabelledId(word) || (isHex(word) && word.length === 40);
}

/** In a path or a name, only a long random part counts. */
function isRandom(word: string): boolean {
  const isDense = (part: string): boolean => part.length >= 16 && looksRandom(part);
  const rest = word.replace(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi, "/");
  return (
    !isUuid(word) &&
    (rest.split(/[/_+-]/).some(isDense) || (!/[a-z]{5}/.test(rest) && isDense(rest) && /[A-Z]/.test(rest)))
  );
}

/** Collects what looks random in a recording, so that a person can judge what no rule took for a secret. */
export class RandomTexts {
  /** A word with no place is explained, and so is any piece of it. */
  private readonly words = new Map<string, Place[]>();
  private shown: readonly Row[] = [];

  readonly visit: Visit = (text, place, label = "") => {
    for (const { index, 0: word } of mayHoldKey(text) ? text.matchAll(WORD) : []) {
      const places = this.words.get(word);
      if (places?.length && !places.some(({ member }) => member === place.member)) places.push(place);
      if (places || word.length > LONGEST || this.words.size >= MOST_REMEMBERED || !isRandom(word)) continue;
      this.words.set(word, isExplained(word, index ? leadOf(text, index) : label) ? [] : [place]);
    }
    return text;
  };

  readStep({ lines, tokens, time }: Step): void {
    if (lines !== this.shown) {
      const sources = rowsIn(this.shown, lines);
      for (const [row, text] of unwrapped(lines).entries()) {
        const isFresh = sources[row] === -1 || (lines[row + 1]?.wrapped && sources[row + 1] === -1);
        if (isFresh) this.visit(text, onScreen(time, row));
      }
    }
    this.shown = lines;
    if (tokens.length > lines.length)
      this.visit(tokens.map((token) => printedBy(token, "\n")).join(""), inCast("output", time));
  }

  /** What `masker` leaves of them, whole or in part, in the order of finding. */
  leftBy(masker: Masker): RandomText[] {
    const seen = plainMatcher();
    const left = new Map<string, RandomText>();
    for (const [word, places] of [...this.words].sort(([a], [b]) => b.length - a.length)) {
      const rest = masker.masked(word).split(MASK);
      const isMasked = rest.length > 1 && !rest.some((part) => part.length >= FRAGMENT_LENGTH && looksRandom(part));
      if (isMasked || seen.find(word).some(({ from, to }) => to - from >= SHARED_LENGTH)) continue;
      seen.add({ value: word, kind: "" });
      if (places.length) left.set(word, { length: rest.join("").length, places });
    }
    return [...this.words.keys()].flatMap((word) => left.get(word) ?? []);
  }
}
