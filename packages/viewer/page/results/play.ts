import type { ResultsData, RunData } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import { type LoadedRun, loadRun } from "../load.ts";
import { mountRuns } from "../pair/mount-runs.ts";
import type { Address } from "./address.ts";
import { field, link, STATUS_WORDS } from "./parts.ts";
import { faultsByRun } from "./runs.ts";

/** The player's own verdict is the agent's, which has often "succeeded" in a run that fails a check. */
async function loadGraded({ block, path, status, variant }: RunData, isAlone: boolean): Promise<LoadedRun> {
  const { data, source } = await loadRun(block as string);
  const text = STATUS_WORDS[status].toLowerCase() + (variant === undefined ? " in the baseline" : "");
  return {
    source,
    data: { ...data, name: path, title: isAlone ? path : data.title, verdict: { text, good: status === "passed" } },
  };
}

/** Alone, a run has room for its whole record and its patch. */
function partnerSwitch(address: Address): HTMLElement {
  const { alone } = address;
  const other = link(
    "partner-switch",
    { ...address, alone: alone ? undefined : "1" },
    alone ? "Compare" : "Show alone",
  );
  // No entry in the history, so that Back still leads to the results.
  other.onclick = (click) => {
    click.preventDefault();
    location.replace(other.href);
  };
  return other;
}

/** Fills `root` with the player of the run that the address names, at its fault and beside its partner, until `signal` ends. */
export async function showPlayer(
  root: HTMLElement,
  data: ResultsData,
  address: Address,
  { back, signal }: { back: HTMLElement; signal: AbortSignal },
): Promise<void> {
  const { play, fault: id, alone } = address;
  const index = data.runs.findIndex(({ path, block }) => path === play && block);
  const titled = faultsByRun(data)[index]?.find(({ check }) => check?.id === id);
  const { at, expected, found, partner } = titled?.fault ?? {};
  const fields = [...(expected ? [field("expected", expected)] : []), ...(found ? [field("found", found)] : [])];
  const about = titled ? [make("h2", "", titled.title), make("dl", "fields", ...fields)] : [];
  const stage = make("div");
  const bar = make("div", "player-bar", back, make("div", "player-about", ...about));
  if (partner) bar.append(partnerSwitch(address));
  root.replaceChildren(bar, stage);
  const say = (text: string): void => stage.replaceChildren(make("p", "failure", text));
  if (index < 0) return say("This page does not hold that run.");
  try {
    const shown = [index, ...(partner && !alone ? [partner.run] : [])];
    const runs = await Promise.all(shown.map((run) => loadGraded(data.runs[run] as RunData, shown.length === 1)));
    if (!signal.aborted) signal.addEventListener("abort", mountRuns(stage, runs, { at }).unmount);
  } catch (error) {
    say(`The run cannot be shown. The file may be damaged (${error}).`);
  }
}
