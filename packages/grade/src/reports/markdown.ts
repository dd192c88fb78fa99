import { markdownBlock, markdownText, plural } from "@tuicast/base";
import type { Comparison, RateChange } from "../baseline/types.ts";
import type { Rate } from "../rates.ts";
import type { Report } from "../report.ts";
import { variantName } from "../variants.ts";
import { describeChange, describeMoves } from "./changes.ts";
import { fraction, percent } from "./format.ts";
import {
  conclusion,
  describeError,
  describeFailure,
  describeMissing,
  describeRepeats,
  describeUngraded,
  errorsOf,
  failuresOf,
  notesOf,
  perRun,
} from "./wording.ts";

/** GitHub drops a job summary of more than 1 MiB. */
const DETAIL_BYTES = 600_000;

const VERDICTS = { passed: "✅ Passed", failed: "❌ Failed", error: "⚠️ Error" };

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function rateCell(rate: Rate): string {
  return rate.passRate === undefined
    ? ""
    : `${rate.failed ? "❌" : "✅"} ${fraction(rate)} (${percent(rate.passRate)})`;
}

function changeCell(changed: RateChange): string {
  const mark = { worse: "❌ ", better: "✅ " }[changed.change as string] ?? "";
  return mark + markdownText(describeChange(changed));
}

function comparisonTables({ baseline, change, variants }: Comparison): string[] {
  const nameCell = (variant: (typeof variants)[number]): string => markdownText(variantName(variant));
  const whole = variants.map((one) => [nameCell(one), changeCell(one), markdownText(describeMoves(one).join(" · "))]);
  const checks = variants.flatMap((variant) =>
    variant.checks.map((check) => [nameCell(variant), markdownText(check.title), changeCell(check)]),
  );
  return [
    `#### Compared with ${markdownText(baseline)}`,
    table(["Variant", "Change", "A mean run"], whole),
    `<details${change === "worse" ? " open" : ""}><summary>Change of each check</summary>`,
    table(["Variant", "Check", "Change"], checks),
    "</details>",
  ];
}

function faults(report: Report): string[] {
  const failures = failuresOf(report).map((group) => {
    const { run, check } = group[0];
    return [
      `#### ❌ ${markdownText(check.title)}`,
      markdownText(`${check.place}, ${variantName(run)}`),
      markdownBlock([...describeFailure(group[0]), ...describeRepeats(group)].join("\n")),
    ];
  });
  const errors = errorsOf(report).map((runs) => [
    `#### ⚠️ ${runs[0].status === "skipped" ? "Not started" : "Error"}: ${plural(runs.length, "run")}`,
    markdownBlock(describeError(runs).join("\n")),
  ]);
  const all = [...errors, ...failures].map((parts) => parts.join("\n\n"));
  let bytes = 0;
  const kept = all.filter((text) => {
    bytes += Buffer.byteLength(text);
    return bytes <= DETAIL_BYTES;
  });
  return kept.length < all.length ? [...kept, `${all.length - kept.length} more are in the job's log.`] : kept;
}

/** For a CI job's page, which is read from its top: the verdict, then the rates, then the faults. */
export function markdownReport(report: Report): string {
  const variants = report.variants.map((variant) => {
    const { cost, time } = perRun(variant);
    return [
      markdownText(variantName(variant)),
      rateCell(variant),
      describeUngraded(variant).join(", "),
      markdownText(cost),
      time,
    ];
  });
  const checks = report.variants.flatMap((variant) =>
    variant.checks.map((check) => [
      markdownText(variantName(variant)),
      markdownText(check.title),
      rateCell(check),
      markdownText(check.place),
    ]),
  );
  const parts = [
    `### tuicast: ${VERDICTS[report.status]}`,
    markdownText(conclusion(report)),
    ...notesOf(report).map((note) => `> ${markdownText(note)}`),
    ...(report.missing.length
      ? [`#### ⚠️ Missing: ${plural(report.missing.length, "run")}`, markdownBlock(describeMissing(report).join("\n"))]
      : []),
    table(["Variant", "Passed", "Not graded", "Cost a run", "Time a run"], variants),
    `<details${report.failed ? " open" : ""}><summary>Pass rate of each check</summary>`,
    table(["Variant", "Check", "Passed", "Rubric"], checks),
    "</details>",
    ...(report.comparison ? comparisonTables(report.comparison) : []),
    ...faults(report),
  ];
  return `${parts.join("\n\n")}\n`;
}
