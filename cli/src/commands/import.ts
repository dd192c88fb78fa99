import { type FoundSession, type ImportOptions, importRun, listSessions } from "@tuicast/library/import";
import { secretsOf } from "@tuicast/library/secrets";
import { inputError, safeLine } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { addExecutableFlags } from "../agent-flags.ts";
import { count } from "../flag-values.ts";
import { examples } from "../help.ts";
import { note, printJson, printStyled, warn } from "../output.ts";
import { recordAndReport } from "../recording-report.ts";
import { type Column, tableLines } from "../table.ts";

interface Flags extends ImportOptions {
  list?: boolean;
  last?: boolean;
  limit?: number;
  json?: boolean;
}

const TITLE_LENGTH = 60;

/** As in `2026-12-28 17:05`, in the user's time zone. */
function localTime(epochMs: number): string {
  return new Date(epochMs).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
}

const COLUMNS: Column<FoundSession>[] = [
  { title: "ID", value: ({ shortId }) => shortId },
  { title: "AGENT", value: ({ agent }) => agent },
  { title: "TIME", value: ({ updatedAt }) => localTime(updatedAt) },
  { title: "TITLE", value: ({ title }) => safeLine(title, TITLE_LENGTH) },
];

async function list({ agent, limit, json }: Flags): Promise<void> {
  // A first prompt stands in for a title, and people paste keys into prompts.
  const { maskText } = await secretsOf();
  const found = await listSessions({ agent, limit, onWarning: warn });
  const sessions = found.map((session) => ({ ...session, title: maskText(session.title) }));
  if (json) printJson(sessions);
  else if (sessions.length) printStyled(tableLines(COLUMNS, sessions).join("\n"));
  else note(`No session ran in ${process.cwd()}`);
}

export function define(command: Command): void {
  const forBundle = ["last", "output", "overwrite", "screen", "size", "verbosity"];
  command
    .description("make a bundle of a session that nobody recorded")
    .argument("[session]", "a session's id or the start of it, or a transcript such as session.jsonl")
    .addOption(new Option("--list", "list this folder's recent sessions").conflicts(forBundle))
    .option("--limit <count>", "with --list, how many sessions to show (default: 20)", count)
    .option("--last", "take this folder's latest session")
    .option("--agent <name>", "look only at the sessions of opencode, claude-code or codex (default: all three)")
    .option("-o, --output <file>", "the bundle to write (default: AGENT-ID.tuicast)")
    .option("--overwrite", "replace the bundle if it exists")
    .addOption(
      new Option("--no-screen", "keep the record alone, and do not start the agent").conflicts(["size", "verbosity"]),
    )
    .option(
      "--size <COLSxROWS>",
      "the terminal's size; auto is the height that shows it all, up to 500 rows (default: 120xauto)",
    )
    .option(
      "--verbosity <level>",
      "how much the agent draws: low, medium or high (default: the agent's own; medium for Codex)",
    );
  addExecutableFlags(command)
    .option("--json", "print the list, or what was written, as JSON")
    .addHelpText(
      "after",
      examples(
        "tuicast import --list",
        "tuicast import --last -o yesterday.tuicast",
        "tuicast import session.jsonl --no-screen",
      ),
    )
    .action(async (session: string | undefined, flags: Flags) => {
      if ([session !== undefined, flags.last, flags.list].filter(Boolean).length !== 1)
        throw inputError("bad-option", "give one of --list, --last, a session's id or a transcript's file");
      if (flags.list) return list(flags);
      if (flags.limit) throw inputError("bad-option", "it is for --list", { place: "--limit" });
      await recordAndReport(flags.json, async (hooks) => ({
        ...(await importRun(session, { ...flags, ...hooks })),
        screen: "",
      }));
    });
}
