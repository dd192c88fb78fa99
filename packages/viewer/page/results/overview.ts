import type { ResultsData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import { figureParts, toned } from "./parts.ts";

function remark(heading: string, ...content: HTMLElement[]): HTMLElement {
  return make("section", "remark", make("h2", "", heading), make("div", "", ...content));
}

function sentences(heading: string, texts: readonly string[]): HTMLElement[] {
  return texts.length ? [remark(heading, ...texts.map((text) => make("p", "", text)))] : [];
}

/** The verdict, what a mean run took, and all that a reader must know so as not to misread them. */
export function overviewOf(data: ResultsData): HTMLElement[] {
  const { headline, conclusion, figures, missing } = data;
  const tiles = figures.map((figure) =>
    make("div", "", make("dt", "", `${figure.name} a run`), make("dd", "", ...figureParts(figure))),
  );
  const answer = make("div", "", make("h1", "headline", headline), make("p", "conclusion", conclusion));
  const remarks = [
    ...(missing ? [toned(remark(missing.heading, make("pre", "", missing.lines.join("\n"))), "error")] : []),
    ...sentences("Notes", data.notes),
    ...sentences("Left out", data.leftOut),
  ];
  return [
    make("div", "outcome", answer, make("dl", "figures", ...tiles)),
    ...(remarks.length ? [make("div", "remarks", ...remarks)] : []),
  ];
}
