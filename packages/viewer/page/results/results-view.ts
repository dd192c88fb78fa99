import type { PackedFrames } from "../../src/packed-frames.ts";
import type { ResultsData } from "../../src/results/data.ts";
import { toggleTheme } from "../appearance.ts";
import { make, mount } from "../dom.ts";
import { type Address, hashOf } from "./address.ts";
import { failuresView, problemsOf } from "./failures.ts";
import { bindFilterBar } from "./filter-bar.ts";
import { Filters } from "./filters.ts";
import { gridView } from "./grid.ts";
import { overviewOf } from "./overview.ts";
import { link, statusBadge } from "./parts.ts";
import MARKUP from "./results.html";
import { runsOf, runsView } from "./runs.ts";

const VIEWS = { failures: failuresView, checks: gridView, runs: runsView };
type ViewName = keyof typeof VIEWS;

/** Fills `root` with the results, and returns the function that shows them as an address asks. */
export function mountResults(root: HTMLElement, data: ResultsData, stills: PackedFrames): (address: Address) => void {
  const part = mount(root, "results", MARKUP);
  const compared = data.baseline === undefined ? [] : [make("span", "aside", `compared with ${data.baseline}`)];
  part("report-name").append(statusBadge(data.status), make("b", "", data.title), ...compared);
  part("report-theme").onclick = toggleTheme;
  part("overview").append(...overviewOf(data));
  const first: ViewName = problemsOf(data, new Filters(data, {})).length ? "failures" : "checks";
  const tabs = Object.keys(VIEWS).map((name) => ({ name, tab: link("", {}) }));
  part("tabs").append(...tabs.map(({ tab }) => tab));
  let shown: { address: Address; ended: AbortController } | undefined;

  const setFilters = bindFilterBar(part("filters"), data, (name, value) => {
    const address = { ...shown?.address, [name]: value };
    // No entry in the history, or Back would undo a search letter by letter.
    history.replaceState(null, "", hashOf(address));
    show(address);
  });

  function show(address: Address): void {
    // Coming back from the player, all stays as it was left.
    if (shown && hashOf(shown.address) === hashOf(address)) return;
    shown?.ended.abort();
    shown = { address, ended: new AbortController() };
    const view = Object.hasOwn(VIEWS, address.view ?? "") ? (address.view as ViewName) : first;
    const filters = new Filters(data, address);
    const counts: Record<string, number> = {
      failures: problemsOf(data, filters).length,
      runs: runsOf(data, filters).length,
    };
    for (const { name, tab } of tabs) {
      tab.href = hashOf({ ...address, view: name });
      tab.ariaCurrent = name === view ? "page" : null;
      tab.replaceChildren(name, ...(name in counts ? [" ", make("span", "aside", String(counts[name]))] : []));
    }
    setFilters(address);
    const check = data.variants.flatMap(({ checks }) => checks).find(({ id }) => id === address.check);
    const only = check ? `Only the check ${check.title}. ` : "";
    part("filtered").replaceChildren(...(filters.isSet ? [only, link("", { view }, "Clear the filters")] : []));
    const content = VIEWS[view]({ data, address, filters, signal: shown.ended.signal }, stills);
    const none = view === "failures" ? "No check failed." : "There is no run.";
    const empty = make("p", "nothing", filters.isSet ? `No ${view} fit the filters.` : none);
    part("view").replaceChildren(...(content.length ? content : [empty]));
  }
  return show;
}
