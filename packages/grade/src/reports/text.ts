import { plural, safeLine } from "@tuicast/base";
import type { VariantChange } from "../baseline/types.ts";
import type { CheckRate, Report, VariantReport } from "../report.ts";
import { variantName } from "../variants.ts";
import { changeOf, describeChange, describeMoves } from "./changes.ts";
import { fraction, type Paint, percent, plain } from "./format.ts";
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

function block(heading: string, lines: string[]): string {
  return [heading, ...lines.map((line) => `  ${line}`)].join("\n");
}

function failureBlocks(report: Report, paint: Paint): string[] {
  const shown = new Set<string>();
  return failuresOf(report).map((failures) => {
    const { run, check } = failures[0];
    const picture = `${run.path} ${check.screen?.frame}`;
    const isShownAbove = shown.has(picture) && check.screen?.rows.length === 0;
    shown.add(picture);
    const where = `${safeLine(check.place)}, ${safeLine(variantName(run))}`;
    const heading = `${paint("red", "FAIL")} ${paint("bold", check.title)}  ${paint("dim", `(${where})`)}`;
    return block(heading, [...describeFailure(failures[0], paint, isShownAbove), ...describeRepeats(failures, paint)]);
  });
}

function errorBlocks(report: Report, paint: Paint): string[] {
  return errorsOf(report).map((runs) => {
    const label = paint("yellow", runs[0].status === "skipped" ? "NOT STARTED" : "ERROR");
    const names = new Set(runs.map(variantName));
    const what = names.size === 1 && runs[0].scenario ? safeLine(variantName(runs[0])) : plural(runs.length, "run");
    return block(`${label} ${paint("bold", what)}`, describeError(runs, paint));
  });
}

function missingBlock(report: Report, paint: Paint): string[] {
  const heading = `${paint("yellow", "MISSING")} ${paint("bold", plural(report.missing.length, "run"))}`;
  return report.missing.length ? [block(heading, describeMissing(report, paint))] : [];
}

/** How a variant as a whole differs from the baseline's. */
function changeLine(changed: VariantChange, paint: Paint): string {
  return [`${paint("dim", "baseline:")} ${describeChange(changed, paint)}`, ...describeMoves(changed)].join(" · ");
}

function removedBlocks({ comparison }: Report, paint: Paint): string[] {
  const removed = comparison?.variants.filter(({ change }) => change === "removed") ?? [];
  return removed.map(
    (variant) => `${paint("bold", safeLine(variantName(variant)))}  ${describeChange(variant, paint)}`,
  );
}

function variantBlock(
  variant: VariantReport,
  changed: VariantChange | undefined,
  titleWidth: number,
  paint: Paint,
): string {
  const { runs, passRate, checks } = variant;
  const { cost, time } = perRun(variant);
  const rate = passRate === undefined ? [] : [`${fraction(variant)} passed (${percent(passRate)})`];
  const spent = [variant.cost && cost, variant.seconds && time].filter(Boolean).join(" and ");
  const facts = [[...rate, ...describeUngraded(variant)].join(", "), spent && spent + (runs > 1 ? " a run" : "")];
  const checkLine = (check: CheckRate): string => {
    const mark = check.failed ? paint("red", "✗") : paint("green", "✓");
    const share = `${fraction(check).padStart(2 * String(runs).length + 1)} ${percent(check.passRate ?? 0).padStart(5)}  `;
    const own = changed?.checks.find(({ id }) => id === check.id);
    const ending = [paint("dim", safeLine(check.place)), ...(own ? [describeChange(own, paint)] : [])];
    return `${mark} ${runs > 1 ? share : ""}${check.title.padEnd(titleWidth)}  ${ending.join("  ")}`;
  };
  const heading = `${paint("bold", safeLine(variantName(variant)))}  ${facts.filter(Boolean).join(" · ")}`;
  const unlisted = changed?.checks.filter((one) => !checks.some(({ id }) => id === one.id)) ?? [];
  return block(heading, [
    ...(changed ? [changeLine(changed, paint)] : []),
    ...checks.map(checkLine),
    ...unlisted.map((check) => `- ${safeLine(check.title, 100)}  ${describeChange(check, paint)}`),
  ]);
}

const VERDICTS = { passed: ["green", "PASSED"], failed: ["red", "FAILED"], error: ["yellow", "ERROR"] } as const;
const ALIGNED_TITLE_LENGTH = 64;

/** For a terminal or a job's log, which is read from its end: the faults, then the rates, then the verdict. */
export function textReport(report: Report, paint: Paint = plain): string {
  const variants = report.variants.filter((variant) => variant.scenario !== undefined || variant.checks.length);
  const lengths = variants.flatMap(({ checks }) => checks.map(({ title }) => title.length));
  const titleWidth = lengths.reduce((most, length) => Math.max(most, Math.min(length, ALIGNED_TITLE_LENGTH)), 0);
  const [color, verdict] = VERDICTS[report.status];
  return [
    ...failureBlocks(report, paint),
    ...errorBlocks(report, paint),
    ...variants.map((variant) => variantBlock(variant, changeOf(variant, report), titleWidth, paint)),
    ...removedBlocks(report, paint),
    ...missingBlock(report, paint),
    ...notesOf(report).map((note) => `${paint("yellow", "NOTE")} ${note}`),
    `${paint(color, verdict)} ${conclusion(report)}`,
  ].join("\n\n");
}
