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
  readonly matcher: Matcher;
  readonly report = new Report();
  readonly visit: Visit = throughBase64((text, place) => this.mask(text, () => place));

  constructor(readonly secrets: readonly Secret[]) {
    this.matcher = new Matcher(secrets);
  }

  mask(text: string, placeOf: (offset: number) => Place): string {
    return maskText(text, this.matcher, (secret, offset) => this.report.note(secret, placeOf(offset)));
  }
}
