import { throughBase64, withoutControls } from "../formats/text.ts";
import { findInText } from "../match/lines.ts";
import { Matcher } from "../match/matcher.ts";
import { Report } from "../report.ts";
import { MASK, type Place, type Secret, type Visit } from "../secret.ts";

/** Masks known secrets, one mask for each UTF-16 unit, so that offsets stay as they were. */
function maskText(text: string, matcher: Matcher, onHit: (secret: Secret, offset: number) => void): string {
  const reading = withoutControls(text);
  let units: string[] | undefined;
  // The raw text is searched too, for a secret that was typed and then deleted with backspace.
  for (const { text: read, offsets } of reading.offsets ? [reading, { text }] : [reading]) {
    for (const { from, to, secret } of findInText(read, matcher)) {
      units ??= text.split("");
      for (let at = from; at < to; at++) units[offsets?.[at] ?? at] = MASK;
      onHit(secret, offsets?.[from] ?? from);
    }
  }
  return units ? units.join("").toWellFormed() : text;
}

/** Masks known secrets in texts, and keeps the report of where they were. */
export class Masker {
  readonly report = new Report();
  readonly visit: Visit = throughBase64((text, place, label) => {
    const masked = this.mask(text, () => place);
    if (!label || !this.matcher.hasPrefixedWords) return masked;
    // A short password is masked only after its name.
    const onHit = (secret: Secret, offset: number): void => {
      if (offset >= label.length) this.report.note(secret, place);
    };
    return maskText(label + masked, this.matcher, onHit).slice(label.length);
  });

  constructor(
    readonly secrets: readonly Secret[],
    readonly matcher: Matcher = new Matcher(secrets),
  ) {}

  /** Masks without a note in the report. */
  masked(text: string): string {
    return maskText(text, this.matcher, () => {});
  }

  mask(text: string, placeOf: (offset: number) => Place): string {
    return maskText(text, this.matcher, (secret, offset) => this.report.note(secret, placeOf(offset)));
  }
}
