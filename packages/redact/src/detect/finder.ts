import { inputError } from "@tuicast/base";
import { type Line, type TextColumn, textColumnsOf } from "@tuicast/terminal";
import { throughBase64, withoutControls } from "../formats/text.ts";
import { joined } from "../match/pieces.ts";
import { isPlain } from "../randomness.ts";
import { hasSecretWord } from "../rules/names.ts";
import { findPrivateKeys } from "../rules/private-keys.ts";
import { findKeys, unbroken } from "../rules/rules.ts";
import { FRAGMENT_LENGTH, isMasked, NOWHERE, type Secret, type Visit } from "../secret.ts";
import { distinctSecrets, plainMatcher, SHARED_LENGTH } from "./distinct.ts";
import { unwrapped, withContext } from "./screen-text.ts";
import { patternRule, type Rule, type SecretOptions } from "./user-secrets.ts";
import { chainsOf, findInReadings, findWrappedKeys, wrappedColumnsOf } from "./wraps.ts";

const MOST_CANDIDATES = 50_000;
/** A screen changes little from frame to frame, so texts that were read already are remembered, up to this size. */
const REMEMBERED_CHARACTERS = 2 ** 22;
/** The first line of a key that `fold` has broken ends like this, and the next starts like this. */
const MAY_BE_FOLDED =
  /[\w+/=-]\r?\n[^\n\w]{0,12}(?:\d+\W+)?[\w+/-]*(?:\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z])|[\w+/-]{12}\r?\n.{1,20}$/m;

/** A line of printed text, which a move of the cursor may have cut short. */
export interface PrintedLine extends Line {
  readonly isCut?: boolean;
}

/** Finds out which secrets there are, from texts and screens. Masking them wherever they are comes afterwards. */
export class SecretFinder {
  private readonly patterns: Rule[];
  private readonly usesRules: boolean;
  /** Secrets read whole from a text. */
  private readonly exact = new Map<string, Secret>();
  private readonly exactByEnd = new Map<string, string>();
  /** Secrets pieced together from a screen, which may lack an end or include a neighbouring word. */
  private readonly inexact = new Map<string, Secret>();
  private readonly privateKeys = plainMatcher();
  private hasPrivateKey = false;
  private readonly remembered = new Set<string>();
  private rememberedLength = 0;

  readonly visit: Visit = throughBase64((text, _place, label) => {
    this.readText(text);
    if (label && this.usesRules) this.readLabelled(label, text);
    return text;
  });

  constructor(
    private readonly name: string,
    { patterns = [], rules = true }: SecretOptions,
  ) {
    this.usesRules = rules;
    this.patterns = patterns.map(patternRule);
  }

  get hasRules(): boolean {
    return this.usesRules || this.patterns.length > 0;
  }

  /** Text in which a secret may be cut short or run into its neighbour, such as a database's raw pages. */
  readInexact(text: string): void {
    this.readEncoded(text, ({ value }) => !isPlain(value));
    if (text.includes("PRIVATE KEY")) this.readPrivateKeys(text.split("\n"), this.inexact);
  }

  readLines(lines: readonly PrintedLine[]): void {
    const texts = unwrapped(lines);
    const isFresh = texts.map(
      (text, row) => text !== "" && this.isNew(isComplete(lines[row] as Line) ? "line" : "row", text),
    );
    if (isFresh.includes(true)) {
      const text = withContext(texts, isFresh);
      const complete = texts.filter((_, row) => isFresh[row] && isComplete(lines[row] as Line)).join("\n");
      // A plain word may be the start of a placeholder or a variable that is still being written, unless it is closed.
      const isSure = ({ value, sparesWords }: Secret): boolean =>
        !sparesWords ||
        !isPlain(value) ||
        complete.includes(value) ||
        [..."\"'@<"].some((end) => text.includes(value + end));
      this.readEncoded(text, isSure);
      if (text.includes("PRIVATE KEY")) {
        const bare = lines.map((line) => line.text.replace(/[|\u2500-\u259f]/g, " "));
        this.readPrivateKeys(bare, this.inexact);
      }
    }
    for (const column of wrappedColumnsOf(lines)) {
      if (!this.isNew("column", joined(column, "\n"))) continue;
      this.readWraps(column, this.inexact);
      const pieces = column.map(({ text }) => text);
      if (this.hasPrivateKey || pieces.some((text) => text.includes("-----")))
        this.readPrivateKeys(pieces, this.inexact);
    }
  }

  /** `named`, and what was found besides. */
  secrets(named: readonly Secret[]): Secret[] {
    return distinctSecrets(named, this.exact.values(), this.inexact.values());
  }

  private readText(raw: string): void {
    if (!this.isNew("text", raw)) return;
    const { text } = withoutControls(raw);
    // This comes first, since the first line of a folded key would otherwise be known as a whole secret.
    if (MAY_BE_FOLDED.test(text)) {
      const lines = text.split("\n").map((line) => ({ text: line }));
      for (const column of textColumnsOf(lines)) this.readWraps(column, this.exact, []);
    }
    this.add(this.match(text), this.exact);
    if (!text.includes("PRIVATE KEY")) return;
    for (const reading of new Set([text, unbroken(text)])) this.readPrivateKeys(reading.split("\n"), this.exact);
  }

  private readLabelled(label: string, text: string): void {
    const isTelling = /(?:^| )-/.test(label) || text.startsWith("-") || hasSecretWord(label);
    if (isTelling && this.isNew(label, text)) this.add(findKeys(label + text.split("\n", 1)[0]), this.exact);
  }

  private readEncoded(text: string, isSure: (secret: Secret) => boolean): void {
    throughBase64((reading) => {
      this.add(this.match(reading).filter(isSure), this.inexact);
      return reading;
    })(text, NOWHERE);
  }

  private match(text: string): Secret[] {
    return [...this.patterns.flatMap((rule) => rule(text)), ...(this.usesRules ? findKeys(text) : [])];
  }

  private add(secrets: readonly Secret[], found: Map<string, Secret>): void {
    for (const secret of secrets) {
      const { value, prefix, wholeWord } = secret;
      const key = wholeWord ? `${prefix}\n${value}` : value;
      if (value === "" || isMasked(value) || found.has(key) || this.exact.has(key)) continue;
      found.set(key, secret);
      if (found === this.exact) this.exactByEnd.set(value.slice(-FRAGMENT_LENGTH), value);
    }
    if (this.exact.size + this.inexact.size > MOST_CANDIDATES) {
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
      this.hasPrivateKey = true;
    }
  }

  private endsInExact(text: string): boolean {
    return text.endsWith(this.exactByEnd.get(text.slice(-FRAGMENT_LENGTH)) ?? "\n");
  }

  private readWraps(column: TextColumn, found: Map<string, Secret>, patterns = this.patterns): void {
    if (column.length < 2) return;
    for (const chain of chainsOf(column, (text) => this.endsInExact(text))) {
      if (!this.isNew("chain", `${joined(chain.pieces, "\n")}\n\n${chain.next?.text}`)) continue;
      for (const rule of patterns) this.add(findInReadings(chain, rule), found);
      if (this.usesRules) this.add(findWrappedKeys(chain), found);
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

/** A row of a screen may still be growing. */
function isComplete({ cols, isCut }: PrintedLine): boolean {
  return cols === undefined && !isCut;
}
