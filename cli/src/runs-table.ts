import { textWidth, totalTokens } from "@tuicast/library/info";
import { describeVariant, endingOf, type RunInfo } from "@tuicast/library/runs";
import { formatCost, formatDuration, safeLine } from "@tuicast/library/text";
import { paint } from "./output.ts";

interface Column {
  title: string;
  value(run: RunInfo): string | number | undefined;
  color?(run: RunInfo): Parameters<typeof paint>[0] | undefined;
  isNumber?: boolean;
}

const VERDICT_COLORS = { passed: "green", failed: "red", error: "yellow", skipped: "dim" } as const;

const COLUMNS: Column[] = [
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

/** A row for each run, safe to print. A column that no run has a value for is left out. */
export function runsTable(runs: readonly RunInfo[]): string {
  const columns = COLUMNS.flatMap(({ title, value, color, isNumber }) => {
    const texts = runs.map((run) => safeLine(String(value(run) ?? "")));
    const width = texts.reduce((most, text) => Math.max(most, textWidth(text)), title.length);
    const cell = (text: string, tone: Parameters<typeof paint>[0] | undefined): string => {
      const [shown, gap] = [text && tone ? paint(tone, text) : text, " ".repeat(width - textWidth(text))];
      return isNumber ? gap + shown : shown + gap;
    };
    return texts.some(Boolean)
      ? [[cell(title, "dim"), ...runs.map((run, row) => cell(texts[row] as string, color?.(run)))]]
      : [];
  });
  const rows = (columns[0] ?? []).map((_, row) =>
    columns
      .map((cells) => cells[row])
      .join("  ")
      .trimEnd(),
  );
  const isMadeUp = runs.some(({ cost, settings }) => cost !== undefined && settings?.scripted);
  return [...rows, ...(isMadeUp ? [paint("dim", "* made up, since the scripted model answered")] : [])].join("\n");
}
