import type { PackedFrames } from "../../src/packed-frames.ts";
import type { CheckData, ErrorData, Fault, ResultsData, VariantData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import { faultCard } from "./fault-card.ts";
import type { Filters } from "./filters.ts";
import { changeLine, inSteps, STATUS_WORDS, toned, type ViewContext } from "./parts.ts";

const CARDS_A_STEP = 20;

/** A check that failed, a variant that got worse although no one check did, or runs with one error. */
export type Problem =
  | { section: "Worse than the baseline" | "Failed"; variant: VariantData; check?: CheckData }
  | { section: "Errors"; error: ErrorData; faults: Fault[] };

const SECTIONS: Problem["section"][] = ["Worse than the baseline", "Errors", "Failed"];

export function problemsOf({ variants, errors }: ResultsData, filters: Filters): Problem[] {
  const ofVariants = variants.flatMap((variant): Problem[] => {
    const isWorseAlone = variant.change === "worse" && !variant.checks.some(({ change }) => change === "worse");
    const checks = variant.checks.filter(
      (check) => (check.faults.length > 0 || check.change === "worse") && filters.check(variant, check),
    );
    return [
      ...(isWorseAlone && filters.variant(variant) ? [{ section: "Worse than the baseline", variant } as const] : []),
      ...checks.map(
        (check) =>
          ({ section: check.change === "worse" ? "Worse than the baseline" : "Failed", variant, check }) as const,
      ),
    ];
  });
  const ofErrors = errors.flatMap((error): Problem[] => {
    const faults = filters.faultsOf(error);
    return faults.length ? [{ section: "Errors", error, faults }] : [];
  });
  return [...ofVariants, ...ofErrors];
}

function cardOf(problem: Problem, context: ViewContext, stills: PackedFrames): HTMLElement {
  const { data } = context;
  if (problem.section === "Errors") {
    const { error, faults } = problem;
    const names = new Set(faults.map(({ run }) => data.runs[run]?.variantName));
    const what = names.size === 1 ? [...names][0] : `${faults.length} runs`;
    const head = [make("h3", "", `${STATUS_WORDS[error.status]}: ${what}`), make("pre", "cause", error.cause)];
    return toned(faultCard({ head, faults }, context, stills), "error");
  }
  const { variant, check } = problem;
  const { rate } = check ?? variant;
  const where = check ? [variant.name, check.place] : ["Fewer runs pass, though no one check is clearly worse"];
  const passed = rate ? [make("span", "", `${rate.fraction} passed (${rate.percent})`)] : [];
  const head = [
    make("h3", "", check?.title ?? variant.name),
    make("p", "where", ...where.map((text) => make("span", "", text))),
    make("p", "standing", ...passed, ...changeLine(check ?? variant, data)),
  ];
  return toned(faultCard({ head, faults: check?.faults ?? [], check: check?.id }, context, stills), "failed");
}

/** What got worse, then the errors, then what else failed. */
export function failuresView(context: ViewContext, stills: PackedFrames): HTMLElement[] {
  const problems = problemsOf(context.data, context.filters);
  return SECTIONS.flatMap((name) => {
    const own = problems.filter(({ section }) => section === name);
    if (own.length === 0) return [];
    const list = make("div", "cards");
    const more = inSteps(list, own, CARDS_A_STEP, (problem) => cardOf(problem, context, stills));
    return make("section", "", make("h2", "", name), list, more);
  });
}
