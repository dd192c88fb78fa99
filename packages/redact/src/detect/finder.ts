import { inputError } from "@tuicast/base";
import { throughBase64, withoutControls } from "../formats/text.ts";
import { Matcher } from "../match/matcher.ts";
import { joined, type Line, type Piece, type TextColumn, textColumnsOf } from "../match/text-columns.ts";
import { FRAGMENT_LENGTH, isMasked, NOWHERE, type Secret, type Visit } from "../secret.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { findKeys, looksRandom } from "./rules.ts";
import { patternRule, type Rule, type SecretOptions } from "./user-secrets.ts";

const MOST_CANDIDATES = 50_000;
/** A screen changes little from frame to frame, so texts that were read already are remembered, up to this size. */
const REMEMBERED_CHARACTERS = 2 ** 22;
/** Two candidates that share this many characters are taken for one secret. */
const SHARED_LENGTH = 16;
const MOST_ROWS_OF_KEY = 16;

function firstWord({ text }: Piece): string {
  return text.split(" ", 1)[0] as string;
}

function lastWord({ text }: Piece): string {
  return text.slice(text.lastIndexOf(" ") + 1);
}

/** Finds out which secrets there are, from texts and screens. Masking them wherever they are comes afterwards. */
export class SecretFinder {
  private readonly rules: Rule[];
  private readonly usesRules: boolean;
  /** Secrets read whole from a text. */
  private readonly exact = new Map<string, Secret>();
  /** Secrets pieced together from a screen, which may lack an end or include a neighbouring word. */
  private readonly inexact = new Map<string, Secret>();
  private readonly privateKeys = new Matcher();
  private readonly remembered = new Set<string>();
  private rememberedLength = 0;
  private readonly readEncoded: Visit;

  readonly visit: Visit = throughBase64((text) => {
    this.readText(text);
    return text;
  });

  constructor(
    private readonly name: string,
    { patterns = [], rules = true }: SecretOptions,
  ) {
    this.usesRules = rules;
    this.rules = [...patterns.map(patternRule), ...(rules ? [findKeys] : [])];
    this.readEncoded = throughBase64((text) => {
      this.add(this.match(text), this.inexact);
      return text;
    });
  }

  get hasRules(): boolean {
    return this.rules.length > 0;
  }

  get count(): number {
    return this.exact.size + this.inexact.size;
  }

  readText(raw: string): void {
    if (!this.isNew("text", raw)) return;
    const { text } = withoutControls(raw);
    this.add(this.match(text), this.exact);
    if (text.includes("PRIVATE KEY")) this.readPrivateKeys(text.split("\n"), this.exact);
  }

  /** Text in which a secret may be cut short or run into its neighbour, such as a database's raw pages. */
  readInexact(text: string): void {
    this.readEncoded(text, NOWHERE);
    if (text.includes("PRIVATE KEY")) this.readPrivateKeys(text.split("\n"), this.inexact);
  }

  readLines(lines: readonly Line[]): void {
    const fresh = lines.map(({ text }) => text).filter((text) => text !== "" && this.isNew("line", text));
    this.readEncoded(fresh.join("\n"), NOWHERE);
    for (const column of textColumnsOf(lines)) {
      if (!this.isNew("column", joined(column, "\n"))) continue;
      this.readWraps(column);
      this.readPrivateKeys(
        column.map(({ text }) => text),
        this.inexact,
      );
    }
    if (fresh.some((text) => text.includes("PRIVATE KEY"))) {
      this.readPrivateKeys(
        lines.map(({ text }) => text.replace(/[|\u2500-\u259f]/g, " ")),
        this.inexact,
      );
    }
  }

  /** `named` and what was found. A substring of another secret is dropped, and one that overlaps it gets `partOf`. */
  secrets(named: readonly Secret[]): Secret[] {
    const kept = [...named];
    const matcher = new Matcher(named.filter(({ wholeWord }) => !wholeWord));
    const longestFirst = (found: Map<string, Secret>): Secret[] =>
      [...found.values()].sort((a, b) => b.value.length - a.value.length);
    for (const candidate of [...longestFirst(this.exact), ...longestFirst(this.inexact)]) {
      const { value } = candidate;
      const matches = matcher.find(value);
      if (matches.some(({ from, to }) => to - from === value.length)) continue;
      const overlapping =
        value.length < FRAGMENT_LENGTH
          ? kept.find((other) => other.kind === candidate.kind && other.value.includes(value))
          : matches.find(({ from, to }) => to - from >= SHARED_LENGTH)?.secret;
      const isPart = overlapping && this.exact.get(value) !== candidate;
      const secret = isPart ? { ...candidate, partOf: overlapping.partOf ?? overlapping } : candidate;
      kept.push(secret);
      if (!secret.wholeWord) matcher.add(secret);
    }
    return kept;
  }

  private match(text: string): Secret[] {
    return this.rules.flatMap((rule) => rule(text)).filter(({ value }) => value !== "" && !isMasked(value));
  }

  private add(secrets: readonly Secret[], found: Map<string, Secret>): void {
    for (const secret of secrets) if (!found.has(secret.value)) found.set(secret.value, secret);
    if (this.count > MOST_CANDIDATES) {
      throw inputError(
        "past-limit",
        `${this.name}: more than ${MOST_CANDIDATES} different secrets. Is a --pattern too wide?`,
      );
    }
  }

  private readPrivateKeys(lines: readonly string[], found: Map<string, Secret>): void {
    if (!this.usesRules) return;
    const isKnown = (line: string): boolean =>
      this.privateKeys.find(line).some(({ from, to }) => to - from >= SHARED_LENGTH);
    for (const key of findPrivateKeys(lines, isKnown)) {
      if (this.privateKeys.find(key.value).some(({ from, to }) => to - from === key.value.length)) continue;
      this.add([key], found);
      this.privateKeys.add(key);
    }
  }

  /** Whether a piece is likely to be the rest of the last word of `chain`, as opposed to a line of its own. */
  private continues(chain: Piece[], next: Piece): boolean {
    const last = chain.at(-1) as Piece;
    if (next.wrapped) return true;
    const word = firstWord(next);
    const isAsLong = last.endCol >= next.col + word.length;
    const isFull = last.atEdge || /\w-$/.test(last.text) || last.endCol === chain.at(-2)?.endCol;
    if (/^\w+=./.test(word) || !(isFull || (isAsLong && looksRandom(word)))) return false;
    return !this.endsInExact(joined(chain.slice(-MOST_ROWS_OF_KEY)));
  }

  private endsInExact(text: string): boolean {
    for (const value of this.exact.keys()) if (text.endsWith(value)) return true;
    return false;
  }

  /** Joins rows that look like one wrapped word. If that gives no secret, it tries with one row more or fewer. */
  private readWraps(column: TextColumn): void {
    for (let start = 0, end = 1; start < column.length; start = end++) {
      const chain = [column[start] as Piece];
      while (end < column.length && this.continues(chain, column[end] as Piece)) chain.push(column[end++] as Piece);
      const next = column[end];
      const longer = next && lastWord(chain.at(-1) as Piece).length >= FRAGMENT_LENGTH ? [...chain, next] : [];
      const readings = [chain, chain.slice(0, -1), chain.slice(1), chain.slice(1, -1), longer];
      if (!this.isNew(`chain of ${chain.length}`, joined(longer.length ? longer : chain, "\n"))) continue;
      for (const reading of readings.filter((pieces) => pieces.length > 1)) {
        const found = this.match(joined(reading));
        if (reading === longer && this.match(joined(chain)).length) break;
        this.add(found, this.inexact);
        if (found.some(({ value }) => !reading.some(({ text }) => text.includes(value)))) break;
      }
    }
  }

  private isNew(role: string, content: string): boolean {
    const text = `${role} ${content}`;
    if (this.remembered.has(text)) return false;
    this.rememberedLength += text.length;
    if (this.rememberedLength > REMEMBERED_CHARACTERS) {
      this.remembered.clear();
      this.rememberedLength = 0;
    } else this.remembered.add(text);
    return true;
  }
}
