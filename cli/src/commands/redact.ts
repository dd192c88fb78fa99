import {
  type FindingPlace,
  type FoundSecret,
  findSecrets,
  Member,
  type RandomText,
  redact,
} from "@tuicast/library/redact";
import { inputError, plural, safeLine, shellQuote } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { collect } from "../flag-values.ts";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput } from "../input.ts";
import { note, paint, print, printJson, printStyled, warn } from "../output.ts";
import { withProgress } from "../status-line.ts";

interface RedactFlags {
  output?: string;
  secret?: string[];
  pattern?: string[];
  env?: string[];
  home?: boolean;
  rules: boolean;
  check?: boolean;
  json?: boolean;
  overwrite?: boolean;
}

/** Times are written in full, so that `--at` shows that very frame. */
function describeMoment({ time, until, row }: FindingPlace): string {
  if (time === undefined) return "";
  return `${until === undefined ? `at ${time}s` : `from ${time}s to ${until}s`}${row ? `, first on row ${row}` : ""}`;
}

function printFinding({ kind, length, places }: FoundSecret): void {
  printStyled(`${paint("bold", safeLine(kind))} (${plural(length, "character")})`);
  const line = (label: string, detail: string): void =>
    print(`  ${safeLine(label).padEnd(16)} ${safeLine(detail, 100)}`.trimEnd());
  for (const member of new Set(places.map((place) => place.member))) {
    const own = places.filter((place) => place.member === member);
    if (member === Member.cast) for (const place of own) line(place.part, describeMoment(place));
    else line(member, `${safeLine(own[0]?.part ?? "", 80)}${own.length > 1 ? " and elsewhere" : ""}`);
  }
}

const MOST_RANDOM_TEXTS = 10;

function printRandomTexts(left: readonly RandomText[]): void {
  if (left.length === 0) return;
  printStyled(paint("bold", "Not masked, but looks random"));
  for (const { length, places } of left.slice(0, MOST_RANDOM_TEXTS)) {
    // A moment on screen is the easiest place to look at.
    const place = (places.find(({ member }) => member === Member.cast) ?? places[0]) as FindingPlace;
    const where = place.member === Member.cast ? [place.part, describeMoment(place)] : [place.member, place.part];
    print(
      `  ${safeLine(where[0] as string).padEnd(16)} ${safeLine(where[1] as string, 80)} (${plural(length, "character")})`,
    );
  }
  if (left.length > MOST_RANDOM_TEXTS) print(`  and ${left.length - MOST_RANDOM_TEXTS} more, which --json lists`);
}

async function run(path: string, flags: RedactFlags): Promise<void> {
  const { output, check, json, secret: secrets, pattern: patterns, env, home, rules, overwrite } = flags;
  if (!output && !check) throw inputError("bad-option", "name the copy to write with -o, or only look with --check");
  const recording = await openInput(path);
  const randomTexts: RandomText[] = [];
  const onRandomText = (left: RandomText[]): void => void randomTexts.push(...left);
  const findings = await withProgress(check ? "Searching" : "Redacting", (onProgress) => {
    const options = { secrets, patterns, env, home, rules, overwrite, onProgress, onWarning: warn, onRandomText };
    return output ? redact(recording, output, options) : findSecrets(recording, options);
  });
  if (json) printJson({ output, findings, randomTexts });
  else {
    findings.forEach(printFinding);
    printRandomTexts(randomTexts);
  }
  const count = findings.length ? plural(findings.length, "secret") : "no secret";
  if (output) {
    note(
      `${findings.length ? "Masked" : "Found"} ${count} and wrote ${output}. Look it over before you share it: tuicast scrub ${shellQuote(output)}`,
    );
  } else {
    note(`Found ${count} in ${recording.name}`);
    if (findings.length) raiseExitStatus(ExitStatus.negative);
  }
}

export function define(command: Command): void {
  command
    .description("mask API keys, tokens, private keys and your own secrets in a copy of a recording")
    .argument("<in>", INPUT_HELP)
    .option("-o, --output <file>", "the copy to write; a name that ends in .cast gets the cast alone")
    .option("--secret <text>", "also mask this text, of 4 characters or more; repeatable", collect)
    .option("--pattern <regex>", "also mask what this matches, or its group named secret; repeatable", collect)
    .option("--env <name>", "also mask the value of this environment variable; repeatable", collect)
    .option("--home", "also mask your home folder and user name")
    .option("--no-rules", "mask only what --secret, --pattern, --env and --home name")
    .addOption(new Option("--check", "write nothing; exit with 1 if there is a secret").conflicts("output"))
    .option("--json", "print where the secrets are as JSON")
    .option("--overwrite", "replace the output if it exists; it may be the input")
    .addHelpText(
      "after",
      examples(
        "tuicast redact run.tuicast --home --env DB_PASSWORD -o shared.tuicast",
        "tuicast redact run.tuicast --check",
      ),
    )
    .action(run);
}
