// Tells generated text from names and words. Each pair of neighbouring characters speaks for one or the other.

/** The letters that often follow each letter in English and in code: 42% of all pairs, and 97% of those in names. */
const FOLLOWERS = `a:bcdfgiklmnprstuvwxy b:aceijlorsuy c:acehiklorstuy d:abdeilorsu e:abcdefgilmnopqrstvwxy f:aefilortu
  g:aeghilnorsu h:aeiort i:abcdefglmnoprstvxz j:eos k:aeis l:adeilopstuvy m:abeilmopsuy n:acdefgiklnostuv
  o:abcdfgiklmnoprstuvwx p:aehiloprstuwy q:lu r:abcdefgiklmnoprstuvy s:acdehiklmnopqstuvwy t:acdefhilmoprstuy
  u:abcdefgilmnprst v:aei w:adehinors x:aceipt y:lmnopstw z:eo`;
const COMMON_PAIRS = new Set(
  FOLLOWERS.split(/\s+/).flatMap((entry) => [...entry.slice(2)].map((next) => entry[0] + next)),
);

const SEGMENT = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^A-Za-z\d]/g;
const SEPARATOR = /[-_./:\s]/;
const HEX = /^(?:[\da-f-]+|[\dA-F-]+)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Roughly the logarithm of how much likelier each sign is in generated text than in a name. */
const Weight = { commonPair: -0.8, rarePair: 1.8, digits: 1.1, shortWord: 1.4, newWord: 0.2, symbol: 0.7 };
const RANDOM = 4.5;
const MAYBE_RANDOM = 1;
/** A stretch of a longer text has more chances to look random, so it needs more. */
const RANDOM_STRETCH = 13;

function pairsWeight(word: string): number {
  const letters = word.toLowerCase();
  let weight = 0;
  for (let at = 1; at < letters.length; at++) {
    weight += COMMON_PAIRS.has(letters.slice(at - 1, at + 1)) ? Weight.commonPair : Weight.rarePair;
  }
  return weight;
}

function joinWeight(before: string, segment: string): number {
  if (!/[A-Za-z\d]/.test(segment)) return SEPARATOR.test(segment) ? 0 : Weight.symbol;
  if (!/[A-Za-z\d]/.test(before)) return 0;
  if (/\d/.test(before) || /\d/.test(segment)) return Weight.digits;
  return before.length < 3 || segment.length < 2 || /[A-Z]{2}/.test(before + segment)
    ? Weight.shortWord
    : Weight.newWord;
}

const LONG_WORD = /(?<![\w+/.~$-])[\w+/.~$-]{16,}/g;
const SIGN_OF_KEY = /\d[A-Za-z]|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]|[a-z]{20}|[A-Z]{16}|[A-Z]\d|\d{16}/;

/** A cheap filter: text with a generated key in it passes, and most other text does not. */
export function mayHoldKey(text: string): boolean {
  return text.match(LONG_WORD)?.some((word) => SIGN_OF_KEY.test(word)) ?? false;
}

export function isHex(text: string): boolean {
  return HEX.test(text) && /\d/.test(text);
}

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** Whether a word's own start says that it is a digest, an id or a public key. */
export function isLabelledId(word: string): boolean {
  return /^(?:sha\d+-|(?:ses|msg|prt|per|evt|call|toolu|req|resp|rs|fc|chatcmpl|pk)[_-])/.test(word);
}

function isRandom(text: string, least: number): boolean {
  if (/^(.)\1*$/.test(text.replaceAll("-", ""))) return false;
  if (isHex(text) && text.replaceAll("-", "").length >= (/[a-f]/i.test(text) ? 12 : 20)) return true;
  let [total, stretch, before] = [0, 0, ""];
  for (const [segment] of text.matchAll(SEGMENT)) {
    // A run of one letter, as in ghp_xxxx, is a placeholder.
    const letters = /^[A-Za-z]/.test(segment) ? pairsWeight(segment.replace(/(.)\1{2,}/g, "$1")) : 0;
    const weight = joinWeight(before, segment) + letters;
    total += weight;
    stretch = Math.max(0, stretch + weight);
    if (stretch >= RANDOM_STRETCH) return true;
    before = segment;
  }
  // Few names are this long with no separator and no capital.
  const allowance = /^(?:[a-z\d]{16,}|[A-Z\d]{16,})$/.test(text) ? text.length / 4 : 0;
  return total + allowance >= least || /(?<![A-Za-z\d])(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{20}/.test(text);
}

/** Whether text seems to be generated, or to have such a part, as `django-insecure-…` has. */
export function looksRandom(text: string): boolean {
  return isRandom(text, RANDOM);
}

/** The same with less evidence, for text that its context already points to. */
export function mayBeRandom(text: string): boolean {
  // A word such as "knowledge" has a few rare pairs, and nothing else that could speak for it.
  return isRandom(text, /^[A-Z]?[a-z]+$|^[A-Z]+$/.test(text) ? RANDOM : MAYBE_RANDOM);
}

/** Whether text is letters and separators that a person chose. */
export function isPlain(text: string): boolean {
  return /^[\p{L} _.-]+$/u.test(text) && !mayBeRandom(text);
}

/** Whether text is words in one letter case or with a capital, with no rare pair of letters but one in a long word. */
export function isOrdinaryWords(text: string): boolean {
  const words = text.split(/[^A-Za-z\d]+/).filter(Boolean);
  const isWord = (word: string): boolean =>
    /^(?:[A-Z]?[a-z]+|[A-Z]+)$/.test(word) &&
    pairsWeight(word) < (word.length - 1) * Weight.commonPair + (word.length < 8 ? 1 : 3);
  return words.length > 0 && words.every(isWord);
}
