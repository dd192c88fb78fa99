import { type GrepMatch, grep } from "@tuicast/library/grep";
import { findRuns } from "@tuicast/library/runs";
import { globalPattern, looksLikeRegex, parsePattern, safeJson, safeText } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { count as wholeNumber } from "../flag-values.ts";
import { examples } from "../help.ts";
import { INPUTS_HELP } from "../input.ts";
import { note, paint, print, printStyled, reportError, warn } from "../output.ts";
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

function matchLine({ at, start, end, row, context, scrolledOff }: GrepMatch, pattern: RegExp): string {
  return [
    paint("green", at.padEnd(11)),
    `${start.toFixed(2)}s-${end.toFixed(2)}s`.padEnd(15),
    paint("dim", scrolledOff ? "scrolled off" : `row ${row}`.padEnd(6)),
    safeText(context)
      .replace(pattern, (match) => match && paint("red", paint("bold", match)))
      .trim(),
  ].join("  ");
}

function matchJson(file: string, { context, ...fields }: GrepMatch): object {
  return { file, ...fields };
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

async function run(typed: string, paths: string[], flags: GrepFlags): Promise<void> {
  const syntax = flags.extendedRegexp ? "regex" : flags.fixedStrings ? "literal" : undefined;
  const options = { syntax, ignoreCase: flags.ignoreCase, onWarning: warn } as const;
  const pattern = globalPattern(parsePattern(typed, options));
  const limit = flags.filesWithMatches ? 1 : flags.maxCount;
  const { runs, isList } = await findRuns(paths, warn);
  const list = flags.json ? jsonList() : undefined;
  const nameWidth = runs.reduce((most, { file }) => Math.max(most, file.length), 0);
  const prefix = (file: string): string => (isList ? `${paint("cyan", safeText(file).padEnd(nameWidth))}  ` : "");

  async function searchFile(file: string, onProgress: (share: number) => void): Promise<number> {
    let count = 0;
    for await (const match of grep(file, typed, { ...options, onProgress })) {
      if (flags.filesWithMatches) list ? list.add({ file }) : print(file);
      else if (!flags.count) {
        list ? list.add(matchJson(file, match)) : printStyled(prefix(file) + matchLine(match, pattern));
      }
      if (++count === limit || process.stdout.errored) break;
    }
    if (flags.count) list ? list.add({ file, count }) : printStyled(prefix(file) + count);
    return count;
  }

  let found = 0;
  for (const { file, error } of runs) {
    if (process.stdout.errored) break;
    if (error) reportError(error);
    else found += (await withProgress(file, (onProgress) => searchFile(file, onProgress)).catch(reportError)) ?? 0;
  }
  list?.end();
  if (found) return;
  raiseExitStatus(ExitStatus.negative);
  if (!syntax && !typed.startsWith("/") && looksLikeRegex(typed)) {
    note("The pattern was taken as literal text. Pass -E if it is a regular expression.");
  }
}

export function define(command: Command): void {
  command
    .description("show when, and on which row, text was on screen")
    .argument("<pattern>", "the text to find, or a regular expression between slashes")
    .argument("<in...>", INPUTS_HELP)
    .option("-i, --ignore-case", "match upper and lower case alike")
    .addOption(
      new Option("-E, --extended-regexp", "take the pattern as a regular expression").conflicts("fixedStrings"),
    )
    .option("-F, --fixed-strings", "take the pattern as literal text, even between slashes")
    .addOption(new Option("-l, --files-with-matches", "print only the files that show it").conflicts("count"))
    .option("-c, --count", "print only how many times it came on screen")
    .option("-m, --max-count <number>", "stop after this many results in each file", wholeNumber)
    .option("--json", "print the results as JSON")
    .addHelpText(
      "after",
      `\nEach result is one stretch of time, and starts with a position for --at.\n${examples(
        'tuicast grep "total: 18" run.tuicast',
        "tuicast grep -il -E 'error|denied' runs/",
      )}`,
    )
    .action(run);
}
