import type { CheckData, Standing, VariantData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import type { Address } from "./address.ts";
import { changeLine, figureParts, heading, link, tableBox, toned, type ViewContext } from "./parts.ts";

function rateParts({ rate }: Standing): HTMLElement[] {
  if (!rate) return [];
  const sign = make("span", "rate-sign", rate.failed ? "✗" : "✓");
  const meter = make("span", "rate-meter");
  meter.style.setProperty("--passed", `${(100 * rate.passed) / (rate.passed + rate.failed)}%`);
  const line = make(
    "span",
    "rate",
    sign,
    make("b", "", rate.fraction),
    " ",
    make("span", "aside", rate.percent),
    meter,
  );
  return [toned(line, rate.failed ? "failed" : "passed")];
}

/** A cell leads to its failures, or else to its variant's runs. */
function cellOf(variant: VariantData, check: CheckData | undefined, { data }: ViewContext): HTMLElement {
  const standing = check ?? variant;
  const setbacks = check ? [] : variant.setbacks.map((text) => toned(make("span", "setback", text), "error"));
  const content = [...rateParts(standing), ...setbacks, ...changeLine(standing, data)];
  const own: Address = { scenario: variant.scenario, ...variant.keys };
  const target = check?.faults.length ? { view: "failures", ...own, check: check.id } : { view: "runs", ...own };
  const cell = make(
    "td",
    "",
    standing.change === "removed" ? make("div", "", ...content) : link("", target, ...content),
  );
  return toned(cell, standing.change);
}

function emptyCell(): HTMLElement {
  return make("td", "", Object.assign(make("div", "aside", "–"), { title: "Not judged in this variant" }));
}

function gridOf(scenario: string, all: VariantData[], context: ViewContext): HTMLElement[] {
  const { filters } = context;
  const shown = (variant: VariantData): CheckData[] => variant.checks.filter((check) => filters.check(variant, check));
  const variants = all.filter((variant) => filters.variant(variant) || shown(variant).length > 0);
  if (variants.length === 0) return [];
  // A wide grid scrolls, and what got worse must not be out of view.
  variants.sort((a, b) => Number(b.change === "worse") - Number(a.change === "worse"));
  const row = (head: (Node | string)[], cell: (variant: VariantData) => HTMLElement): HTMLElement =>
    make("tr", "", heading("row", ...head), ...variants.map(cell));
  const checks = new Map(variants.flatMap(shown).map((check) => [check.id, check]));
  const inOrder = [...checks.values()].sort((a, b) => (a.number ?? Number.MAX_VALUE) - (b.number ?? Number.MAX_VALUE));
  const checkRows = inOrder.map(({ id, title, place }) =>
    row([title, make("span", "aside", place)], (variant) => {
      const check = variant.checks.find((one) => one.id === id);
      return check ? cellOf(variant, check, context) : emptyCell();
    }),
  );
  const figureRows = [...new Set(variants.flatMap(({ figures }) => figures.map(({ name }) => name)))].map((name) =>
    row([`${name} a run`], ({ figures }) => {
      const figure = figures.find((one) => one.name === name);
      return figure ? make("td", "", make("div", "", ...figureParts(figure))) : emptyCell();
    }),
  );
  const columns = variants.map(({ keys, name }) => {
    const settings = Object.entries(keys).map(([key, value]) =>
      make("div", "", make("span", "aside", `${key}=`), value),
    );
    return heading("col", ...(settings.length ? settings : [name]));
  });
  const table = make(
    "table",
    "check-grid",
    make("thead", "", make("tr", "", heading("col", "Check"), ...columns)),
    make(
      "tbody",
      "",
      row(["All checks"], (variant) => cellOf(variant, undefined, context)),
      ...checkRows,
    ),
    make("tfoot", "", ...figureRows),
  );
  const name = scenario || "Checks";
  return [make("section", "", make("h2", "", name), tableBox(name, table))];
}

/** For each scenario, its checks down and its variants across. */
export function gridView(context: ViewContext): HTMLElement[] {
  const { variants } = context.data;
  return [...new Set(variants.map(({ scenario }) => scenario))].flatMap((name) =>
    gridOf(
      name,
      variants.filter(({ scenario }) => scenario === name),
      context,
    ),
  );
}
