export const MASK = "*";

/** No run of this many characters of a secret is left anywhere. */
export const FRAGMENT_LENGTH = 8;

export interface Secret {
  /** The text to mask. */
  value: string;
  /** What the report calls it. */
  kind: string;
  /** Whether the user named it, by its text or by a variable. */
  isNamed?: boolean;
  /** Which of the user's patterns found it, from 0. */
  patternIndex?: number;
  /** What stands before the value and is no secret, such as `ghp_` or `/home/`. */
  prefix?: string;
  /** Masked only as a whole word after its prefix, for names that are also parts of ordinary words. */
  wholeWord?: boolean;
  /** For a value that a person may have chosen: a short piece of it that is ordinary words is not masked by itself. */
  sparesWords?: boolean;
  /** The secret that this one overlaps or is a variant of. The two are reported as one. */
  partOf?: Secret;
}

/** Where a secret, or a fragment of one, stands in a text. */
export interface Hit {
  from: number;
  to: number;
  secret: Secret;
}

export interface LineHit extends Hit {
  line: number;
}

/**
 * Gets each text outside the screen, with its place for the report, and returns what to write instead. `label` is what
 * would stand before the text on a line, such as its field's name.
 */
export type Visit = (text: string, place: Place, label?: string) => string;

export interface Place {
  /** The bundle's member; `terminal.cast` for a plain cast too. */
  member: string;
  /** `screen`, `output`, `input`, a JSON path, a column and so on. */
  part: string;
  time?: number;
  /** From 1. */
  row?: number;
}

/** For a text whose place is not reported. */
export const NOWHERE: Place = { member: "", part: "" };

/** Chinese, Japanese and Korean set no space around a word of another script, so their characters end one. */
export function isWordCharacter(char: string | undefined): boolean {
  return char !== undefined && /(?![\u3000-\ud7af])[\p{L}\p{N}]/u.test(char);
}

/** Whether text is, but for a character or two, the result of masking. */
export function isMasked(text: string): boolean {
  return text.includes(MASK) && text.replaceAll(MASK, "").length <= (text.includes(MASK.repeat(4)) ? 2 : 0);
}
