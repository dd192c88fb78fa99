import { escapeRegExp } from "@tuicast/base";
import type { Run } from "../run.ts";

/** Each takes out of a line what differs between any two runs, however alike. */
export interface Masks {
  /** The workspace, temporary paths and session ids. For prompts, inputs and answers, where a time may be the point. */
  names(line: string): string;
  /** Those, and clocks, lengths of time, rates and spinners. For screens and tool output. */
  namesAndClocks(line: string): string;
}

const TEMPORARY_ROOT = String.raw`(?:/private)?(?:/var/folders/[\w+-]+/[\w+-]+/T|/var/tmp|/tmp)`;
/** A name that mkdtemp or mktemp made, as opposed to one that somebody chose. */
const RANDOM_NAME = String.raw`(?:tuicast-[\w-]+|[\w.-]*?(?=[a-z]*[A-Z\d])[A-Za-z\d]{6,}(?![\w-]|\.\w))`;
const TEMPORARY = new RegExp(String.raw`(?<![\w/])${TEMPORARY_ROOT}/${RANDOM_NAME}`, "g");

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const CLOCKS = new RegExp(
  [
    String.raw`\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`,
    // The day in a listing of files, and the times of Node's test runner.
    String.raw`\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [ \d]?\d \d\d:\d\d(?![\w:])`,
    String.raw`(?<=\bduration_ms:? )${NUMBER}`,
    // Not the line and column of `sum.js:12:30`.
    String.raw`(?<![\w:.])\d{1,2}:[0-5]\d(?::[0-5]\d)?(?:\.\d+)?(?: ?[AaPp][Mm]\b)?(?![\w:])`,
    String.raw`(?<![\w.])${NUMBER} ?[A-Za-z]{0,6}/s(?:ec)?\b`,
    String.raw`(?<![\w.])(?:\d+h ?)?(?:\d+m ?)?${NUMBER}(?: ?(?:[mµn]s|secs?|seconds?)|s)\b`,
    String.raw`(?<![\w.])\d+h ?\d+m\b`,
    "[\u2801-\u28ff](?![\u2800-\u28ff])(?<![\u2800-\u28ff].)",
  ].join("|"),
  "g",
);

/** Replaces the masked parts. No screen or record contains it. */
export const HOLE = "\uffff";

export const NO_MASKS: Masks = { names: (line) => line, namesAndClocks: (line) => line };

export function masksFor({ sessions }: Pick<Run, "sessions">): Masks {
  const own = sessions.flatMap(({ id, directory }) => [id, directory]).filter(({ length }) => length > 4);
  const alternatives = own.sort((a, b) => b.length - a.length).map(escapeRegExp);
  const ownNames = new RegExp(String.raw`(?<![\w/])(?:${alternatives.join("|") || HOLE})(?![\w-])`, "g");
  const names = (line: string): string => line.replace(ownNames, HOLE).replace(TEMPORARY, HOLE);
  return {
    names,
    namesAndClocks(line) {
      const masked = names(line).replace(CLOCKS, HOLE);
      // The padding around a masked part depends on the part's width, so it is masked too.
      return masked === line ? line : masked.replace(/ +/g, " ");
    },
  };
}
