import type { CheckData, Fault, ResultsData, RunData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import type { Filters } from "./filters.ts";
import { heading, inSteps, link, statusBadge, tableBox, type ViewContext } from "./parts.ts";

const ROWS_A_STEP = 200;

/** A fault, with the title of its check or the cause of its error. */
export interface TitledFault {
  fault: Fault;
  title: string;
  check?: CheckData;
}

/** For each run, what went wrong in it. */
export function faultsByRun({ runs, variants, errors }: ResultsData): TitledFault[][] {
  const byRun = runs.map((): TitledFault[] => []);
  for (const { cause, faults } of errors) for (const fault of faults) byRun[fault.run]?.push({ fault, title: cause });
  for (const check of variants.flatMap(({ checks }) => checks))
    for (const fault of check.faults) byRun[fault.run]?.push({ fault, title: check.title, check });
  return byRun;
}

export function runsOf(data: ResultsData, filters: Filters): { run: RunData; faults: TitledFault[] }[] {
  const byRun = faultsByRun(data);
  const wordsOf = ({ title, fault }: TitledFault): string[] => [title, fault.expected ?? "", fault.found ?? ""];
  return data.runs
    .map((run, index) => ({ run, faults: byRun[index] ?? [] }))
    .filter(({ run, faults }) => filters.run(run, faults.flatMap(wordsOf)));
}

/** Every run, with a way into the player at its first fault. */
export function runsView({ data, address, filters }: ViewContext): HTMLElement[] {
  const runs = runsOf(data, filters);
  if (runs.length === 0) return [];
  const body = make("tbody");
  const more = inSteps(body, runs, ROWS_A_STEP, ({ run, faults }) => {
    const { path, variantName, label, status, facts, block, absence } = run;
    const name = [variantName, " ", make("span", "aside", label)];
    const opened = block ? link("", { ...address, play: path, fault: faults[0]?.check?.id }, ...name) : undefined;
    const head = heading("row", ...(opened ? [opened] : name));
    if (absence) head.append(make("div", "aside", `Not in the page: ${absence}`));
    return make(
      "tr",
      "",
      Object.assign(head, { title: path }),
      make("td", "", statusBadge(status)),
      make("td", "", ...faults.map(({ title }) => make("div", "", title.split("\n", 1).join("")))),
      make("td", "aside", facts.join(" · ")),
    );
  });
  const columns = ["Run", "Status", "What went wrong", "Spent"].map((name) => heading("col", name));
  const table = make("table", "run-table", make("thead", "", make("tr", "", ...columns)), body);
  return [make("section", "", tableBox("Runs", table), more)];
}
