import { isNoteMarker, type Summary, summarize, totalTokens } from "@tuicast/library/info";
import { describeVariant, type FoundRun, findRuns, readRuns } from "@tuicast/library/runs";
import { describeCost, formatDuration, formatSize, plural, safeLine, safeText } from "@tuicast/library/text";
import type { Command } from "commander";
import { examples } from "../help.ts";
import { INPUTS_HELP, openInput } from "../input.ts";
import { paint, printJson, printStyled, reportBadInput, warn } from "../output.ts";
import { runsTable } from "../runs-table.ts";
import { withProgress } from "../status-line.ts";

const LABEL_WIDTH = 13;
const VALUE_LENGTH = 300;

function describeTools({ tools }: Summary): string | undefined {
  const names = tools?.map(({ name, status, exitCode }) => {
    const remark = status === "completed" ? exitCode && `exit ${exitCode}` : status;
    return remark ? `${name} (${remark})` : name;
  });
  return names && (names.length ? `${plural(names.length, "call")}: ${names.join(", ")}` : "none");
}

function describeTokens({ tokens }: Summary): string | undefined {
  if (!tokens) return undefined;
  const cached = tokens.cacheRead + tokens.cacheWrite;
  return `${totalTokens(tokens)} (${tokens.input} in, ${tokens.output} out, ${tokens.reasoning} reasoning, ${cached} cached)`;
}

type Row = [label: string, value: string | number | undefined];

const NO_SCREEN: Row = ["screen", "none; `tuicast reshoot` has the agent draw one"];

function describeScreen(summary: Summary): Row[] {
  const { duration, ended, reason, exitStatus } = summary;
  return [
    ["size", formatSize(summary)],
    ["duration", formatDuration(duration)],
    ["ended", reason ? `${ended}: ${reason}` : ended],
    ["exit status", exitStatus],
  ];
}

function describe(summary: Summary): Row[] {
  const { agent, scenario, settings, cost, edited, imported } = summary;
  const markers = summary.markers.filter((marker) => !isNoteMarker(marker));
  const at = (time: number): string => `at ${formatDuration(time)}`;
  return [
    ["format", summary.kind === "bundle" ? `tuicast bundle ${summary.format}` : `asciicast v${summary.castVersion}`],
    ["title", summary.title],
    ["scenario", scenario && `${scenario.name} ${describeVariant(scenario.variant)}`],
    ["program", agent ? `${agent.name} ${agent.version}` : summary.command],
    ["imported", imported && `session ${imported.session}, written by version ${imported.version}`],
    ["reshoot of", summary.source?.name],
    ["edited", edited && (edited.sources.length ? `from ${edited.sources.map(({ name }) => name).join(", ")}` : "yes")],
    ["redacted", summary.redacted ? "yes" : undefined],
    ["hidden steps", summary.hidden?.map(({ time }) => at(time)).join(", ")],
    ...(imported?.screen === false ? [NO_SCREEN] : describeScreen(summary)),
    ["model", summary.model && summary.model + (settings?.scripted ? " (scripted)" : "")],
    ["verbosity", settings?.verbosity],
    ["turns", summary.turns],
    ["outcome", summary.outcome],
    ["tools", describeTools(summary)],
    ["subagents", summary.subagents || undefined],
    ["dialogs", summary.dialogs?.map(({ kind, time }) => `${kind} ${at(time)}`).join(", ")],
    ["retries", summary.retries?.map(({ status, message, time }) => `${status ?? message} ${at(time)}`).join(", ")],
    ["tokens", describeTokens(summary)],
    ["cost", cost === undefined ? undefined : describeCost(cost, settings?.scripted)],
    ["markers", markers.map(({ label, time }) => `${label} ${at(time)}`.trim()).join(", ")],
    ["answer", summary.answer],
    ...(summary.warnings ?? []).map((warning): Row => ["warning", warning]),
  ];
}

/** Further lines are indented, so that none can pass for a row of its own. */
function printRow(label: string, value: string): void {
  printStyled(paint("dim", label.padEnd(LABEL_WIDTH)) + value.replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH)}`));
}

async function printList(found: FoundRun[], { json }: { json?: boolean }): Promise<void> {
  const runs = await withProgress("Reading", (onProgress) => readRuns(found, { onProgress, onWarning: warn }));
  if (json) printJson(runs);
  else printStyled(runsTable(runs));
  for (const { error } of runs) if (error) reportBadInput(error);
}

export function define(command: Command): void {
  command
    .description("show a run's turns, calls, cost and other facts, or a table of several runs")
    .argument("<in...>", INPUTS_HELP)
    .option("--json", "print the facts as JSON; for a folder or several files, a list")
    .addHelpText("after", examples("tuicast info run.tuicast", "tuicast info runs/"))
    .action(async (paths: string[], options: { json?: boolean }) => {
      const { runs, isList } = await findRuns(paths, warn);
      if (isList) return printList(runs, options);
      const recording = await openInput(paths[0] as string);
      const summary = await withProgress("Reading", (onProgress) => summarize(recording, { onProgress }));
      if (options.json) return printJson(summary);
      for (const [label, value = ""] of describe(summary)) {
        if (value !== "") printRow(label, safeLine(String(value), VALUE_LENGTH));
      }
      for (const { time, text } of summary.notes ?? [])
        printRow("note", `at ${formatDuration(time)}: ${safeText(text)}`);
    });
}
