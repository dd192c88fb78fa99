import { addTo } from "@tuicast/base";
import { isOrdinaryWords } from "../randomness.ts";
import { FRAGMENT_LENGTH, type Hit, isMasked, isWordCharacter, type Secret } from "../secret.ts";
import { FragmentIndex } from "./fragment-index.ts";
import { type Spelling, spellingsOf } from "./spellings.ts";

export interface Match extends Hit {
  /** What the secret has before the match, and after it. Both are empty if it is whole. */
  head: string;
  tail: string;
}

/** A piece of this length is masked even if it is ordinary words. */
const LONGEST_SPARED = 16;
const NO_SPELLINGS: readonly Spelling[] = [];
const NO_BREAKS: ReadonlySet<number> = new Set();

/** A short secret is looked up by its first two characters, or by its only one. */
function startKey(text: string, at: number, length: number): number {
  return (text.charCodeAt(at) << 16) | (length > 1 ? text.charCodeAt(at + 1) : 0);
}

function pairKey(first: number, second: number): number {
  return ((first & 0xff) << 8) | (second & 0xff);
}

/** Finds known secrets, and their fragments, in one line of text. */
export class Matcher {
  /** Whether a secret has a space, at which a line may have been wrapped. */
  hasSpaces = false;
  /** Whether a secret is masked only after its prefix. */
  hasPrefixedWords = false;
  private readonly spellings: Spelling[] = [];
  private readonly fragments = new FragmentIndex();
  /** Whole words, and spellings that are shorter than a fragment. */
  private readonly short = new Map<number, Spelling[]>();
  /** Which characters follow which in any secret. */
  private pairs: Uint8Array | undefined;
  private startsShort: Uint8Array | undefined;

  /** `spell` gives the ways in which each secret is looked for. */
  constructor(
    secrets: Iterable<Secret> = [],
    private readonly spell: (secret: Secret) => Spelling[] = spellingsOf,
  ) {
    for (const secret of secrets) this.add(secret);
  }

  add(secret: Secret): void {
    const { value, wholeWord, prefix = "" } = secret;
    this.hasSpaces ||= value.includes(" ") || (wholeWord === true && prefix.includes(" "));
    this.hasPrefixedWords ||= wholeWord === true && prefix !== "";
    for (const spelling of wholeWord ? [{ text: value, least: value.length, secret }] : this.spell(secret)) {
      const { text } = spelling;
      this.addPairs(wholeWord ? prefix + text : text);
      if (!wholeWord && text.length >= FRAGMENT_LENGTH) this.fragments.add(text, this.spellings.push(spelling) - 1);
      else if (text !== "") {
        const key = startKey(text, 0, text.length);
        addTo(this.short, key, spelling);
        this.startsShort ??= new Uint8Array(2 ** 16);
        this.startsShort[text.charCodeAt(0)] = 1;
      }
    }
  }

  /** `breaks` are offsets at which lines were joined, and so where a word may also begin or end. */
  find(text: string, breaks: ReadonlySet<number> = NO_BREAKS): Match[] {
    const matches = this.findFragments(text);
    for (let at = 0; this.startsShort && at < text.length; at++) {
      if (!this.startsShort[text.charCodeAt(at)]) continue;
      for (let length = 2; length > 0; length--) {
        for (const spelling of this.short.get(startKey(text, at, length)) ?? NO_SPELLINGS) {
          const match = spelling.secret.wholeWord
            ? wordAt(text, at, spelling.secret, breaks)
            : shortAt(text, at, spelling);
          if (match) matches.push(match);
        }
      }
    }
    return matches;
  }

  /** A cheap filter: whether a secret has one of `ends` before one of `starts`, with at most spaces between. */
  mayJoin(ends: readonly number[], starts: readonly number[]): boolean {
    for (const end of ends) for (const start of starts) if (this.pairs?.[pairKey(end, start)]) return true;
    return false;
  }

  private addPairs(text: string): void {
    this.pairs ??= new Uint8Array(2 ** 16);
    const dense = text.replaceAll(" ", "");
    for (let at = 1; at < dense.length; at++) this.pairs[pairKey(dense.charCodeAt(at - 1), dense.charCodeAt(at))] = 1;
  }

  private findFragments(text: string): Match[] {
    const matches: Match[] = [];
    let latest: Map<number, { from: number; to: number }> | undefined;
    this.fragments.search(text, (at, id, offset) => {
      const covered = latest?.get(id);
      if (covered && covered.to >= at + FRAGMENT_LENGTH) return;
      const { text: spelt, least, secret } = this.spellings[id] as Spelling;
      const shift = offset - at;
      let [from, to] = [at, at];
      while (from > 0 && text[from - 1] === spelt[from - 1 + shift]) from--;
      while (to < text.length && text[to] === spelt[to + shift]) to++;
      if (to - from < least) return;
      latest ??= new Map();
      latest.set(id, { from, to });
      const [head, found, tail] = [spelt.slice(0, from + shift), text.slice(from, to), spelt.slice(to + shift)];
      const isSpared = secret.sparesWords && (head || tail) && found.length < LONGEST_SPARED && isOrdinaryWords(found);
      if (isSpared || isMasked(found) || found.trim() === "") return;
      // A space at either end may be a box's padding, so it is not masked.
      from += found.length - found.trimStart().length;
      to -= found.length - found.trimEnd().length;
      matches.push({ from, to, secret, head, tail });
    });
    return matches;
  }
}

function shortAt(text: string, from: number, { text: spelt, secret }: Spelling): Match | undefined {
  if (!text.startsWith(spelt, from) || isMasked(spelt)) return undefined;
  return { from, to: from + spelt.length, secret, head: "", tail: "" };
}

function wordAt(text: string, from: number, secret: Secret, breaks: ReadonlySet<number>): Match | undefined {
  const { prefix = "", value } = secret;
  const start = from - prefix.length;
  let length = 0;
  while (length < value.length && text[from + length] === value[length]) length++;
  if (length < Math.min(value.length, FRAGMENT_LENGTH) || start < 0 || !text.startsWith(prefix, start))
    return undefined;
  const to = from + length;
  // A long name also counts when it is cut off, as while it is streamed. A parent of the home folder does not.
  const isName = length === value.length || (isWordCharacter(value[length - 1]) && isWordCharacter(value[length]));
  const followsEscape = /\\[nrt]$/.test(text.slice(Math.max(0, start - 2), start));
  const isInWord = isWordCharacter(text[start - 1]) && !(secret.sparesWords && prefix !== "");
  const starts = breaks.has(start) || followsEscape || !isInWord;
  const ends = breaks.has(to) || !isWordCharacter(text[to]);
  return isName && starts && ends ? { from, to, secret, head: "", tail: value.slice(length) } : undefined;
}
