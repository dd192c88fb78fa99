import { totalTokens } from "@tuicast/library/info";
import { describeVariant, endingOf, type RunInfo } from "@tuicast/library/runs";
import { formatCost, formatDuration, safeLine } from "@tuicast/library/text";
import { paint } from "./output.ts";
import { type Column, tableLines } from "./table.ts";

const VERDICT_COLORS = { passed: "green", failed: "red", error: "yellow", skipped: "dim" } as const;

const COLUMNS: Column<RunInfo>[] = [
  { title: "file", value: ({ file }) => file },
  { title: "variant", value: (run) => safeLine(describeVariant(run.scenario?.variant), 80) },
  {
    title: "ended",
    value: (run) => (run.error ? "unreadable" : endingOf(run)?.text),
    color: (run) => (endingOf(run)?.good ? undefined : "red"),
  },
  { title: "verdict", value: ({ verdict }) => verdict, color: ({ verdict }) => verdict && VERDICT_COLORS[verdict] },
  {
    title: "duration",
    value: ({ duration }) => (duration ? formatDuration(duration) : ""),
    isNumber: true,
  },
  { title: "turns", value: ({ turns }) => turns, isNumber: true },
  { title: "calls", value: ({ tools }) => tools?.length, isNumber: true },
  { title: "tokens", value: ({ tokens }) => tokens && totalTokens(tokens), isNumber: true },
  {
    title: "cost",
    value: ({ cost, settings }) => (cost === undefined ? "" : formatCost(cost) + (settings?.scripted ? "*" : "")),
    isNumber: true,
  },
];

/** A row for each run, safe to print. */
export function runsTable(runs: readonly RunInfo[]): string {
  const isMadeUp = runs.some(({ cost, settings }) => cost !== undefined && settings?.scripted);
  return [
    ...tableLines(COLUMNS, runs),
    ...(isMadeUp ? [paint("dim", "* made up, since the scripted model answered")] : []),
  ].join("\n");
}
