import { globalPattern, parsePattern, safeJson, safeText } from "@tuicast/base";
import { type MatchInterval, matchIntervalsOf } from "@tuicast/replay";
import type { Row, ScreenMatch } from "@tuicast/terminal";
import { type Command, InvalidArgumentError, Option } from "commander";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput } from "../input.ts";
import { note, paint, print, printStyled, reportError } from "../output.ts";
import { withProgress } from "../status-line.ts";

interface GrepFlags {
  ignoreCase?: boolean;
  extendedRegexp?: boolean;
  fixedStrings?: boolean;
  filesWithMatches?: boolean;
  count?: boolean;
  maxCount?: number;
  json?: boolean;
}

const LOOKS_LIKE_REGEX = /\.[*+]|\\[bdsw]|\[.+\]|\w\|\w|^\^|\$$/;

function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Expected a whole number from 1.");
  return Number(value);
}

function intervalJson(file: string, { frame, matches, end }: MatchInterval): object {
  const { row, col, text } = matches[0] as ScreenMatch;
  const when = { at: `frame:${frame.number}`, frame: frame.number, start: frame.time, end };
  return { file, ...when, row: row + 1, col: col + 1, match: text, line: (frame.lines[row] as Row).text };
}

function intervalLine({ frame, matches, end }: MatchInterval, pattern: RegExp): string {
  const { row, endRow } = matches[0] as ScreenMatch;
  const rows = frame.lines.slice(row, endRow + 1);
  const text = safeText(rows.map((line, index) => (index && !line.wrapped ? " " : "") + line.text).join(""));
  return [
    paint("green", `frame:${frame.number}`.padEnd(11)),
    `${frame.time.toFixed(2)}s-${end.toFixed(2)}s`.padEnd(15),
    paint("dim", `row ${row + 1}`.padEnd(6)),
    text.replace(pattern, (match) => match && paint("red", paint("bold", match))).trim(),
  ].join("  ");
}

/** Prints a JSON list an item at a time, so that no number of results fills the memory. */
function jsonList(): { add(item: object): void; end(): void } {
  let held: string | undefined;
  return {
    add(item) {
      printStyled(held === undefined ? "[" : `${held},`);
      held = `  ${safeJson(item).replaceAll("\n", "\n  ")}`;
    },
    end: () => printStyled(held === undefined ? "[]" : `${held}\n]`),
  };
}

async function grep(typed: string, paths: string[], flags: GrepFlags): Promise<void> {
  const syntax = flags.extendedRegexp ? "regex" : flags.fixedStrings ? "literal" : undefined;
  const pattern = globalPattern(parsePattern(typed, { syntax, ignoreCase: flags.ignoreCase }));
  const limit = flags.filesWithMatches ? 1 : flags.maxCount;
  const list = flags.json ? jsonList() : undefined;
  const nameWidth = Math.max(...paths.map((path) => path.length));
  const prefix = (file: string): string =>
    paths.length > 1 ? `${paint("cyan", safeText(file).padEnd(nameWidth))}  ` : "";

  async function searchFile(file: string, onProgress: (share: number) => void): Promise<number> {
    let count = 0;
    for await (const interval of matchIntervalsOf(await openInput(file), pattern, { onProgress })) {
      if (flags.filesWithMatches) list ? list.add({ file }) : print(file);
      else if (!flags.count) {
        list ? list.add(intervalJson(file, interval)) : printStyled(prefix(file) + intervalLine(interval, pattern));
      }
      if (++count === limit || process.stdout.errored) break;
    }
    if (flags.count) list ? list.add({ file, count }) : printStyled(prefix(file) + count);
    return count;
  }

  let found = 0;
  for (const file of paths) {
    if (process.stdout.errored) break;
    found += (await withProgress(file, (onProgress) => searchFile(file, onProgress)).catch(reportError)) ?? 0;
  }
  list?.end();
  if (found) return;
  raiseExitStatus(ExitStatus.negative);
  if (!syntax && !typed.startsWith("/") && LOOKS_LIKE_REGEX.test(typed)) {
    note("The pattern was taken as literal text. Pass -E if it is a regular expression.");
  }
}

export function define(command: Command): void {
  command
    .description("show when, and on which row, text was on screen")
    .argument("<pattern>", "text, or a regular expression between slashes")
    .argument("<in...>", INPUT_HELP)
    .option("-i, --ignore-case", "match upper and lower case alike")
    .addOption(new Option("-E, --extended-regexp", "the pattern is a regular expression").conflicts("fixedStrings"))
    .option("-F, --fixed-strings", "the pattern is literal text, even between slashes")
    .addOption(new Option("-l, --files-with-matches", "print only the files that show it").conflicts("count"))
    .option("-c, --count", "print only how many times it came on screen")
    .option("-m, --max-count <number>", "stop after this many results in each file", positiveInteger)
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `\nEach result is one stretch of time, and starts with a position for --at.\n${examples(
        'tuicast grep "total: 18" run.tuicast',
        "tuicast grep -il -E 'error|denied' runs/*.tuicast",
      )}`,
    )
    .action(grep);
}
