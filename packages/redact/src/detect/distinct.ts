import { Matcher } from "../match/matcher.ts";
import { plainSpelling } from "../match/spellings.ts";
import { FRAGMENT_LENGTH, type Secret } from "../secret.ts";

/** Two candidates that share this many characters are taken for one secret. */
export const SHARED_LENGTH = 16;
const SHORTEST_START = 4;

/** Finds secrets as they are written, with their prefixes, and not their encodings. */
export function plainMatcher(secrets: readonly Secret[] = []): Matcher {
  return new Matcher(secrets, (secret) => [plainSpelling(secret, (secret.prefix ?? "") + secret.value)]);
}

function longestFirst(secrets: Iterable<Secret>): Secret[] {
  return [...secrets].sort((a, b) => b.value.length - a.value.length);
}

/**
 * `named` and the candidates. One that is a substring of another secret is dropped, and an inexact one that overlaps
 * another gets `partOf`.
 */
export function distinctSecrets(
  named: readonly Secret[],
  exact: Iterable<Secret>,
  inexact: Iterable<Secret>,
): Secret[] {
  const kept = [...named];
  const matcher = plainMatcher(named.filter(({ wholeWord }) => !wholeWord));
  // A short password on a screen may be the start of a longer one that was being typed.
  const byStart = new Map(named.map((secret) => [secret.value.slice(0, SHORTEST_START), secret]));
  const keep = (candidate: Secret, isExact: boolean): void => {
    const { value, wholeWord } = candidate;
    const matches = matcher.find(value);
    if (matches.some(({ from, to }) => to - from === value.length)) return;
    const longer = byStart.get(value.slice(0, SHORTEST_START));
    const overlapping =
      value.length < FRAGMENT_LENGTH || wholeWord
        ? (isExact ? longer?.value === value : longer?.value.startsWith(value)) && longer
        : matches.find(({ from, to }) => !isExact && to - from >= SHARED_LENGTH)?.secret;
    const secret = overlapping ? { ...candidate, partOf: overlapping.partOf ?? overlapping } : candidate;
    kept.push(secret);
    if (!wholeWord) matcher.add(secret);
    if (!longer) byStart.set(value.slice(0, SHORTEST_START), secret);
  };
  for (const candidate of longestFirst(exact)) keep(candidate, true);
  for (const candidate of longestFirst(inexact)) keep(candidate, false);
  return kept;
}
