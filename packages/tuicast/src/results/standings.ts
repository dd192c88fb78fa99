import { plural } from "@tuicast/base";
import type { Comparison, RateChange, Report, RunResult, VariantChange } from "@tuicast/grade";
import { variantName } from "@tuicast/grade";
import {
  bothRates,
  changeOf,
  comparisonVerdict,
  describeUngraded,
  fraction,
  MEASURE_WORDS,
  MEASURES,
  movesOf,
  percent,
  perRun,
  whyUnclear,
} from "@tuicast/grade/wording";
import type { CheckData, Figure, Standing, VariantData } from "@tuicast/viewer";

// The rates and figures of the results page, in the words of the other reports.

type VariantReport = Report["variants"][number];

/** Makes a text that may come from a recording fit for the page. */
export type Say = (text: string) => string;

function standingOf(own: RateChange["after"], changed: RateChange | undefined): Standing {
  return {
    rate:
      own?.passRate === undefined
        ? undefined
        : { passed: own.passed, failed: own.failed, fraction: fraction(own), percent: percent(own.passRate) },
    ...(changed && { change: changed.change, bothRates: bothRates(changed), doubt: whyUnclear(changed) }),
  };
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** What a mean run took, and where that is known how it moved. */
function figuresOf(totals: VariantReport | Report, runs: RunResult[], moved: VariantChange["moved"] = {}): Figure[] {
  const { cost, time } = perRun(totals);
  const moves = movesOf({ moved });
  return MEASURES.flatMap((measure) => {
    const [name, format] = MEASURE_WORDS[measure];
    const values = runs.flatMap((run) => run[measure] ?? []);
    const move = moves.find((one) => one.name === name);
    if (move || values.length === 0) return move ?? [];
    return { name, after: { cost, seconds: time }[measure as string] ?? format(mean(values)) };
  });
}

/** Each variant that both sides have weighs the same, so that another mix of runs moves nothing. */
function movedOverall({ variants }: Comparison): VariantChange["moved"] {
  const entries = MEASURES.flatMap((measure) => {
    const moves = variants.flatMap(({ moved }) => moved[measure] ?? []);
    const means = { before: mean(moves.map(({ before }) => before)), after: mean(moves.map(({ after }) => after)) };
    return moves.length ? [[measure, means]] : [];
  });
  return Object.fromEntries(entries);
}

export function suiteFigures(report: Report): Figure[] {
  return figuresOf(report, report.results, report.comparison && movedOverall(report.comparison));
}

function checksOf(own: VariantReport | undefined, changed: VariantChange | undefined, say: Say): CheckData[] {
  const [checks, changes] = [own?.checks ?? [], changed?.checks ?? []];
  // A check that the rubric has twice is one row.
  const distinct = checks.filter((check) => checks.find(({ id }) => id === check.id) === check);
  // The checks of a new variant are not compared one by one.
  const inherited = changed && changes.length === 0 ? { change: changed.change } : undefined;
  return [
    ...distinct.map((check) => ({
      id: check.id,
      number: check.number,
      title: say(check.title),
      place: say(check.place),
      ...standingOf(check, changes.find(({ id }) => id === check.id) ?? inherited),
      faults: [],
    })),
    ...changes
      .filter((one) => !checks.some(({ id }) => id === one.id))
      .map((one) => ({
        id: one.id ?? say(one.title),
        number: one.number,
        title: say(one.title),
        place: "",
        ...standingOf(one.after, one),
        faults: [],
      })),
  ];
}

/** Those of the report in its order, and then the removed ones. Their checks have no faults yet. */
export function variantsOf(report: Report, say: Say): VariantData[] {
  const describe = (named: VariantReport | VariantChange, own?: VariantReport): VariantData => {
    const changed = changeOf(named, report);
    const runs = report.results.filter((run) => variantName(run) === variantName(named));
    return {
      scenario: say(named.scenario ?? ""),
      name: say(variantName(named)),
      keys: Object.fromEntries(Object.entries(named.variant).map(([key, value]) => [key, say(value)])),
      ...standingOf(own, changed),
      setbacks: own ? describeUngraded(own) : [],
      figures: own ? figuresOf(own, runs, changed?.moved) : [],
      checks: checksOf(own, changed, say),
    };
  };
  const removed = report.comparison?.variants.filter(({ change }) => change === "removed") ?? [];
  return [...report.variants.map((one) => describe(one, one)), ...removed.map((one) => describe(one))];
}

/** The answer to "did it get worse?" where it did, and otherwise what else is wrong, or that nothing is. */
export function headlineOf(report: Report): string {
  const { comparison, runs, passed, failed, missing } = report;
  if (comparison?.change === "worse") return comparisonVerdict(comparison);
  const wrong = [
    ...(failed ? [`${failed} of ${plural(runs, "run")} failed`] : []),
    ...describeUngraded(report),
    ...(missing.length ? [`${plural(missing.length, "run")} missing`] : []),
  ];
  const fine = runs === 0 ? "No run was graded" : passed === 1 ? "The run passed" : `All ${passed} runs passed`;
  return [...(wrong.length ? wrong : [fine]), ...(comparison ? [comparisonVerdict(comparison)] : [])].join(", ");
}
