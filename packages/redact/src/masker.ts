import { Matcher } from "./matcher.ts";
import { Report } from "./report.ts";
import type { Place, Secret, Visit } from "./secret.ts";
import { maskText, throughBase64 } from "./text.ts";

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
