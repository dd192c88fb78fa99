import { describeCost, formatDuration, plural, safeLine, safeText, shortened } from "@tuicast/base";
import { callSubject } from "@tuicast/bundle";
import { type CallChange, type CallFacts, callEnding, hunksOf, type LineChange } from "@tuicast/replay/compare";
import { type Paint, plain } from "../reports/format.ts";
import type { Compared, RunDiff, ScreenDiff, TextDiff } from "./compare.ts";

const LABEL_WIDTH = 10;
/** The most lines printed of a difference, other than a screen's. The JSON has every line. */
const MAX_LINES = 24;
const LINE_LENGTH = 200;
const SUBJECT_LENGTH = 80;

const SIGNS = { same: [" ", "dim"], removed: ["-", "red"], added: ["+", "green"], changed: ["~", "yellow"] } as const;

class DiffWriter {
  readonly lines: string[] = [];

  constructor(private readonly paint: Paint) {}

  heading(label: string, same: boolean, text: string): void {
    this.lines.push(`${this.paint(same ? "dim" : "yellow", label.padEnd(LABEL_WIDTH))}${text}`.trimEnd());
  }

  signed(change: keyof typeof SIGNS, text: string, indent = 2): void {
    const [sign, color] = SIGNS[change];
    this.lines.push(" ".repeat(indent) + this.paint(color, `${sign} ${text}`.trimEnd()));
  }

  /** The lines that differ, with a little of what surrounds them. */
  hunks(all: LineChange[], indent = 2, limit = MAX_LINES): void {
    const kept = hunksOf(all).flatMap((hunk, index) =>
      hunk.map((line, at) => ({ ...line, followsGap: index > 0 && at === 0 })),
    );
    for (const { change, text, followsGap } of kept.slice(0, limit)) {
      if (followsGap) this.signed("same", "⋮", indent);
      const cut = limit === MAX_LINES ? shortened(text, LINE_LENGTH) : text;
      this.signed(change, safeText(cut.toWellFormed()), indent);
    }
    if (kept.length > limit) this.signed("same", `⋮ ${plural(kept.length - limit, "more line")} in --json`, indent);
  }

  value(label: string, compared: Compared<string> | undefined): void {
    if (!compared) return;
    const [a, b] = [safeLine(compared.a) || "none", safeLine(compared.b) || "none"];
    this.heading(label, compared.same, compared.same ? `same: ${a}` : `${a} → ${b}`);
  }

  amount(label: string, compared: Compared<number> | undefined, format: (amount: number) => string): void {
    if (!compared) return;
    const { a, b, same } = compared;
    const [left, right] = [format(a), format(b)];
    const percent = a > 0 ? ` (${b < a ? "-" : "+"}${Number(((Math.abs(b - a) / a) * 100).toFixed(1))}%)` : "";
    this.heading(label, same, same && left === right ? `same: ${left}` : `${left} → ${right}${percent}`);
  }

  text(label: string, diff: TextDiff | undefined, showsSame = false): void {
    if (!diff) return;
    const whole = showsSame ? safeLine(diff.lines.map(({ text }) => text).join(" "), SUBJECT_LENGTH) : "";
    this.heading(label, diff.same, diff.same ? `same${whole && `: ${whole}`}` : "different");
    this.hunks(diff.lines);
  }

  settings({ same, changes }: RunDiff["settings"]): void {
    const shown = (value: unknown): string => safeLine(String(value ?? "unset"), SUBJECT_LENGTH);
    const texts = changes.map(({ name, a, b }) => `${safeLine(name)}: ${shown(a)} → ${shown(b)}`);
    for (const [index, text] of (same ? ["same"] : texts).entries()) this.heading(index ? "" : "settings", same, text);
  }

  tools(tools: RunDiff["tools"]): void {
    if (!tools) return;
    const { same, calls } = tools;
    const counts = (["same", "changed", "removed", "added"] as const).flatMap((kind) => {
      const { length } = calls.filter(({ change }) => change === kind);
      return length ? `${length} ${kind}` : [];
    });
    const names = safeLine(calls.map(({ a }) => a?.name).join(", "), SUBJECT_LENGTH) || "none";
    this.heading("tools", same, same ? `same: ${names}` : counts.join(", "));
    for (const call of same ? [] : calls) this.call(call);
  }

  screen({ at, same, onlyIn, lines }: ScreenDiff): void {
    const verdict = onlyIn ? `only in ${onlyIn.toUpperCase()}` : same ? "same" : "different";
    this.heading("screen", same, `${verdict} at ${safeLine(at)}`);
    if (!onlyIn) this.hunks(lines, 2, Number.POSITIVE_INFINITY);
  }

  private call({ change, a, b, input, output }: CallChange): void {
    const facts = (a ?? b) as CallFacts;
    const endings = [...new Set([a, b].flatMap((side) => (side ? callEnding(side) : [])))].join(" → ");
    const numbers = [a, b].map((side) => String(side ? (side.number ?? "·") : "").padStart(3)).join("");
    const subject = `${safeLine(facts.name, SUBJECT_LENGTH)} ${safeLine(callSubject(facts), SUBJECT_LENGTH)}`;
    this.signed(change, `${numbers}  ${subject}${endings === "completed" ? "" : `  (${endings})`}`);
    for (const [label, lines] of Object.entries({ input, output })) {
      if (!lines) continue;
      this.signed("same", label, 10);
      this.hunks(lines, 12);
    }
  }
}

/** A comparison for people. All recorded text in it is safe to print. */
export function describeDiff(diff: RunDiff, paint: Paint = plain): string {
  const report = new DiffWriter(paint);
  report.lines.push(paint("red", `- A ${safeLine(diff.a)}`), paint("green", `+ B ${safeLine(diff.b)}`), "");
  report.settings(diff.settings);
  report.value("model", diff.model);
  report.value("outcome", diff.outcome);
  report.text("prompts", diff.prompts);
  report.text("answer", diff.answer, true);
  report.tools(diff.tools);
  report.text("patch", diff.patch);
  report.value("verify", diff.verify);
  report.amount("tokens", diff.tokens, String);
  report.amount("cost", diff.cost, (cost) => describeCost(cost, diff.scripted));
  report.amount("time", diff.time, formatDuration);
  for (const screen of diff.screens) report.screen(screen);
  if (diff.same) report.lines.push("", "No differences.");
  return report.lines.join("\n");
}
