import type { Recording } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { environmentSecrets } from "./detect/environment.ts";
import { SecretFinder } from "./detect/finder.ts";
import { quickFinder } from "./detect/quick-scan.ts";
import type { SecretOptions } from "./detect/user-secrets.ts";
import { findRanges } from "./match/masked-ranges.ts";
import { Masker } from "./rewrite/masker.ts";
import { maskedFrame } from "./rewrite/repaint-diff.ts";
import { NOWHERE } from "./secret.ts";

/** A recording's secrets, for keeping them out of what is printed about it. */
export interface KnownSecrets {
  /**
   * Masks the recording's secrets, and any 8 characters of them (the text may be cut short, quoted, JSON-escaped or
   * wrapped), and also whatever the rules find in this text itself.
   */
  maskText(text: string): string;
  /** The frame with those cells masked, ready for `renderPng` and `frameText`. What it shows is known from then on. */
  maskFrame(frame: Frame): Frame;
}

export function maskText(text: string, known: Masker): string {
  const finder = new SecretFinder("a message", {});
  finder.visit(text, NOWHERE);
  // One pass masks both: after a known piece is masked, the rest of a longer secret may be too short to be found.
  const found = finder.secrets([]).filter(({ value }) => /[^*]/.test(known.masked(value)));
  const masker = found.length ? new Masker([...known.secrets, ...found]) : known;
  return masker.visit(text, NOWHERE);
}

export function maskFrame(frame: Frame, { matcher, visit }: Masker): Frame {
  return { ...maskedFrame(frame, findRanges(frame.lines, matcher)), title: visit(frame.title, NOWHERE) };
}

export interface KnownSecretsOptions extends Pick<SecretOptions, "environment"> {
  /** Passes over the cast, which is most of the work. For texts that quote the record alone. */
  recordOnly?: boolean;
}

/** Reads a recording as the quick scan does, since a long one would otherwise hold its report up for minutes. */
export async function knownSecrets(
  recording: Recording,
  { recordOnly, environment }: KnownSecretsOptions = {},
): Promise<KnownSecrets> {
  const finder = await quickFinder(recording, recordOnly);
  const current = (): Masker => new Masker(finder.secrets(environmentSecrets(environment)));
  let masker = current();
  return {
    maskText: (text) => maskText(text, masker),
    maskFrame(frame) {
      finder.readLines(frame.lines);
      masker = current();
      return maskFrame(frame, masker);
    },
  };
}

/** For a message with no recording at hand: the rules and tuicast's own environment. */
export function maskSecretsInText(text: string): string {
  return maskText(text, new Masker(environmentSecrets()));
}
