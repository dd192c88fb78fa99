import { asSeen, escapeRegExp } from "@tuicast/base";
import { FRAGMENT_LENGTH, type Hit, isMasked, isWordCharacter, type Secret } from "../secret.ts";

/** One way in which a secret can be written, and how much of that must match. */
interface Spelling {
  text: string;
  least: number;
  secret: Secret;
}

export interface Match extends Hit {
  /** Whether the match reaches the secret's first character, and its last. */
  hasStart: boolean;
  hasEnd: boolean;
}

// Every fragment holds a seed that starts at a multiple of the stride, so only those places are looked up.
const SEED_LENGTH = 4;
const STRIDE = FRAGMENT_LENGTH - SEED_LENGTH + 1;
/** This many base64 characters always encode `FRAGMENT_LENGTH` bytes or more. */
const BASE64_FRAGMENT_LENGTH = 12;

/** The base64 characters that depend only on `bytes`, for each of the three offsets that it can have in longer base64. */
function base64Spellings(bytes: Buffer): string[] {
  return [0, 1, 2].map((lead) =>
    Buffer.concat([Buffer.alloc(lead), bytes])
      .toString("base64")
      .slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3)),
  );
}

function spellingsOf(secret: Secret): Spelling[] {
  const { value } = secret;
  const bytes = Buffer.from(value);
  const plain = new Set([
    value,
    asSeen(value),
    value.replace(/\s*\n\s*/g, ""),
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
    bytes.toString("latin1"),
  ]);
  const encoded = base64Spellings(bytes).filter((text) => text.length >= BASE64_FRAGMENT_LENGTH);
  return [
    ...[...plain].map((text) => ({ text, least: Math.min(text.length, FRAGMENT_LENGTH), secret })),
    ...encoded.map((text) => ({ text, least: BASE64_FRAGMENT_LENGTH, secret })),
  ];
}

/** Finds known secrets, and their fragments, in one line of text. */
export class Matcher {
  /** Whether a secret has a space, at which a line may have been wrapped. */
  hasSpaces = false;
  private readonly seeds = new Map<string, [spelling: Spelling, offset: number][]>();
  private readonly short = new Map<string, Secret>();
  private shortPattern: RegExp | undefined;
  private readonly words: Secret[] = [];

  constructor(secrets: Iterable<Secret> = []) {
    for (const secret of secrets) this.add(secret);
  }

  add(secret: Secret): void {
    this.hasSpaces ||= secret.value.includes(" ");
    if (secret.wholeWord) this.words.push(secret);
    else for (const spelling of spellingsOf(secret)) this.addSpelling(spelling);
  }

  /** `breaks` are offsets at which lines were joined, and so where a word may also begin or end. */
  find(text: string, breaks: ReadonlySet<number> = new Set()): Match[] {
    return [...this.findFragments(text), ...this.findShort(text), ...this.findWords(text, breaks)];
  }

  private addSpelling(spelling: Spelling): void {
    const { text, secret } = spelling;
    if (text.length < FRAGMENT_LENGTH) {
      if (!this.short.has(text)) this.short.set(text, secret);
      this.shortPattern = undefined;
      return;
    }
    for (let offset = 0; offset + SEED_LENGTH <= text.length; offset++) {
      const seed = text.slice(offset, offset + SEED_LENGTH);
      const places = this.seeds.get(seed) ?? [];
      this.seeds.set(seed, places);
      places.push([spelling, offset]);
    }
  }

  private findFragments(text: string): Match[] {
    const matches: Match[] = [];
    const latest = new Map<Spelling, Match>();
    for (let at = 0; this.seeds.size && at + SEED_LENGTH <= text.length; at += STRIDE) {
      for (const [spelling, offset] of this.seeds.get(text.slice(at, at + SEED_LENGTH)) ?? []) {
        const covered = latest.get(spelling);
        if (covered && covered.to >= at + FRAGMENT_LENGTH && covered.from <= at - STRIDE + 1) continue;
        const shift = offset - at;
        let from = at;
        let to = at + SEED_LENGTH;
        while (from > 0 && text[from - 1] === spelling.text[from - 1 + shift]) from--;
        while (to < text.length && text[to] === spelling.text[to + shift]) to++;
        if (to - from < spelling.least || (covered && covered.from <= from && covered.to >= to)) continue;
        const found = text.slice(from, to);
        if (isMasked(found) || found.trim() === "") continue;
        const ends = { hasStart: from + shift === 0, hasEnd: to + shift === spelling.text.length };
        // A space at either end may be a box's padding, so it is not masked.
        from += found.length - found.trimStart().length;
        to -= found.length - found.trimEnd().length;
        const match = { from, to, secret: spelling.secret, ...ends };
        matches.push(match);
        latest.set(spelling, match);
      }
    }
    return matches;
  }

  private findShort(text: string): Match[] {
    if (this.short.size === 0) return [];
    this.shortPattern ??= new RegExp(
      [...this.short.keys()]
        .sort((a, b) => b.length - a.length)
        .map(escapeRegExp)
        .join("|"),
      "g",
    );
    return [...text.matchAll(this.shortPattern)]
      .filter(([found]) => !isMasked(found))
      .map(({ index, 0: found }) => whole(index, found, this.short.get(found) as Secret));
  }

  private findWords(text: string, breaks: ReadonlySet<number>): Match[] {
    const matches: Match[] = [];
    for (const secret of this.words) {
      const { prefix = "", value } = secret;
      const word = prefix + value;
      const start = prefix + value.slice(0, FRAGMENT_LENGTH);
      for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
        let length = start.length;
        while (length < word.length && text[at + length] === word[length]) length++;
        const [from, to] = [at + prefix.length, at + length];
        const hasEnd = length === word.length;
        // A long name also counts when it is cut off, as while it is streamed. A parent of the home folder does not.
        const isName = hasEnd || (isWordCharacter(word[length - 1]) && isWordCharacter(word[length]));
        const starts = breaks.has(at) || !isWordCharacter(text[at - 1]);
        const ends = breaks.has(to) || !isWordCharacter(text[to]);
        if (isName && starts && ends) matches.push({ from, to, secret, hasStart: true, hasEnd });
      }
    }
    return matches;
  }
}

function whole(from: number, found: string, secret: Secret): Match {
  return { from, to: from + found.length, secret, hasStart: true, hasEnd: true };
}
