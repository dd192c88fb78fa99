import {
  InputError,
  inputError,
  merged,
  parseBytes,
  parseDuration,
  parseNumber,
  safeLine,
} from "@tuicast/library/text";
import type { Command } from "commander";

// Parsers of flag values. They serve many flags, so `nameFlagsInErrors` adds the flag and what was typed.

export function refuse(expected: string): never {
  throw inputError("bad-option", `expected ${expected}`);
}

export function nameFlagsInErrors(command: Command): void {
  for (const option of command.options) {
    const { parseArg, long } = option;
    if (!parseArg) continue;
    option.argParser((typed, earlier) => {
      try {
        return parseArg.call(option, typed, earlier);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw inputError(error.code, `${error.reason}, not "${safeLine(typed, 60)}"`, { place: long });
      }
    });
  }
}

/** Collects a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** A parser for a plain number, which may be followed by its unit. */
export function numberIn(unit = ""): (typed: string) => number {
  return (typed) => parseNumber(typed, unit) ?? refuse("a number such as 2 or 1.5");
}

export function seconds(typed: string): number {
  return parseDuration(typed) ?? refuse("seconds, or a time such as 500ms");
}

export function aboveZero(parse: (typed: string) => number): (typed: string) => number {
  return (typed) => parse(typed) || refuse("a value above 0");
}

export function count(typed: string): number {
  return (/^\d{1,15}$/.test(typed) && Number(typed)) || refuse("a whole number from 1");
}

/** `0.8`, `80%` or `80`. */
export function share(typed: string): number {
  const amount = parseNumber(typed, "%") ?? Number.NaN;
  const rate = amount / (typed.includes("%") || amount > 1 ? 100 : 1);
  return rate <= 1 ? rate : refuse("a share such as 0.8 or 80%");
}

export function byteCount(typed: string): number {
  return parseBytes(typed) ?? refuse("a size such as 2MB or 500kB");
}

function jsonOrText(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/** Collects `theme.mode=light` as `{theme: {mode: "light"}}`. */
export function collectSetting(typed: string, earlier?: Record<string, unknown>): Record<string, unknown> {
  const [, path, value = ""] = /^([^=.]+(?:\.[^=.]+)*)=(.*)$/s.exec(typed) ?? [];
  if (!path) refuse("KEY=VALUE, such as theme.mode=light");
  const setting = path.split(".").reduceRight((inner, key) => ({ [key]: inner }), jsonOrText(value));
  return merged(earlier, setting as Record<string, unknown>);
}
