import type { PackedFrames } from "../../src/packed-frames.ts";
import type { Fault, RunData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import { button, field, link, type ViewContext } from "./parts.ts";
import { stillOf } from "./still.ts";

export interface Card {
  /** What stands above the run's own facts. */
  head: HTMLElement[];
  faults: readonly Fault[];
  /** The id of the check that failed. An error has none. */
  check?: string;
}

/** The link to a fault's moment in the player, or why there is none. */
function wayIn(fault: Fault, check: string | undefined, { data, address }: ViewContext): HTMLElement[] {
  const { block, absence, path } = data.runs[fault.run] as RunData;
  if (!block) return absence ? [make("p", "aside", `This run is not in the page: ${absence}.`)] : [];
  const beside = fault.partner ? `beside ${fault.partner.relation}` : "alone, with no passing run to compare";
  const play = link("open-player", { ...address, play: path, fault: check }, "Open in the player");
  return [make("p", "way-in", play, make("span", "aside", beside))];
}

/** One kind of fault. It shows one of the runs that have it at a time. */
export function faultCard({ head, faults, check }: Card, context: ViewContext, stills: PackedFrames): HTMLElement {
  const { runs, themes } = context.data;
  const [findings, evidence] = [make("div", "findings"), make("figure", "evidence")];
  const runOf = (fault: Fault): RunData => runs[fault.run] as RunData;
  const isOneVariant = new Set(faults.map((fault) => runOf(fault).variant)).size === 1;
  const choices = faults.map((fault) => {
    const { label, variantName } = runOf(fault);
    const isRepeat = label.startsWith("#");
    return button("", isRepeat && !isOneVariant ? `${variantName} ${label}` : label, () => show(fault));
  });
  let shown = new AbortController();
  context.signal.addEventListener("abort", () => shown.abort());

  function show(fault: Fault): void {
    shown.abort();
    shown = new AbortController();
    const { expected, found, details, screen } = fault;
    for (const [index, choice] of choices.entries())
      choice.setAttribute("aria-pressed", String(faults[index] === fault));
    const fields = [
      ...(expected ? [field("expected", expected)] : []),
      ...(found ? [field("found", found, ...(details ? [make("pre", "", details.join("\n"))] : []))] : []),
      field("run", runOf(fault).path),
    ];
    findings.replaceChildren(make("dl", "fields", ...fields), ...wayIn(fault, check, context));
    evidence.hidden = !screen;
    if (!screen) return;
    const caption = make("figcaption", "", make("span", "", screen.caption), make("code", "", screen.command));
    evidence.replaceChildren(stillOf(screen, stills, themes, shown.signal), caption);
  }

  const account = make("div", "account", ...head, findings);
  if (choices.length > 1) {
    const group = make("div", "run-choices", make("span", "aside", `In ${choices.length} runs`), ...choices);
    findings.before(Object.assign(group, { role: "group", ariaLabel: "The run to show" }));
  }
  if (faults[0]) show(faults[0]);
  else evidence.hidden = true;
  return make("article", "card", account, evidence);
}
