import { plural, type Size, safeLine } from "@tuicast/base";
import { clockText, type Direction, PairPlayer, SIDE_NAMES, type SideNumber } from "@tuicast/player";
import { CELL } from "../../src/cell.ts";
import { mountApp } from "../app.ts";
import { bindControls, type Mounted, type MountOptions } from "../bind-controls.ts";
import { bindScreen } from "../bind-screen.ts";
import { make, mount, setText } from "../dom.ts";
import { showHeading } from "../heading.ts";
import { type LoadedRun, playerOptions } from "../load.ts";
import { mountRun } from "../mount-run.ts";
import { announceJumps } from "../notices.ts";
import { Screen } from "../screen.ts";
import MARKUP from "./pair.html";
import RUN from "./run.html";
import { StepList } from "./step-list.ts";

const MORE_POSITIONS = " Also difference:2 and step:3. A turn or a call is A’s; for B’s, put b: in front.";

/** Two screens that together are less wide than this, for their height, leave room for the steps beside them. */
const TALL_RATIO = 2.2;

/** One of the two runs: its name and verdict, its screen, and where it is on its own clock. */
function mountSide(
  root: HTMLElement,
  runs: readonly [LoadedRun, LoadedRun],
  pair: PairPlayer,
  side: SideNumber,
  signal: AbortSignal,
): Screen {
  const [{ data }, { data: other }] = [runs[side], runs[side ? 0 : 1]];
  const name = safeLine(data.name, 200);
  const part = mount(root, "run", RUN, { "aria-label": `${SIDE_NAMES[side]}: ${name}` });
  const player = pair.sides[side];
  const show = (className: string, text: string): void => {
    setText(part(className), text);
    part(className).title = text;
  };
  setText(part("letter"), SIDE_NAMES[side]);
  show("run-name", name);
  show("verdict", data.verdict?.text ?? "");
  // There is room for few facts, so those that tell the runs apart come first.
  const isShared = (detail: string): number => Number(other.details.includes(detail));
  show("run-facts", data.details.toSorted((x, y) => isShared(x) - isShared(y)).join(" · "));
  part("verdict").classList.toggle("good", data.verdict?.good === true);
  const screen = new Screen(part("viewport"), data.outline.largest, data.theme, signal);
  bindScreen(screen, player);
  pair.onChange(() => {
    part("waiting").hidden = !pair.isWaiting(side);
    setText(part("own-time"), clockText(player.moment.time));
  });
  return screen;
}

function mountPair(root: HTMLElement, a: LoadedRun, b: LoadedRun, options: MountOptions): Mounted {
  const app = mountApp(root, MARKUP);
  const { part, notify, mounted } = app;
  // The steps have no place for the patch or verify, so a search must not stop at them.
  const withoutWork = ({ source }: LoadedRun): LoadedRun["source"] => ({ ...source, work: undefined });
  const pair = new PairPlayer([withoutWork(a), withoutWork(b)], playerOptions(notify));
  const ratioOf = ({ cols, rows }: Size): number => (cols * CELL.width) / (rows * CELL.height);
  part("pair").classList.toggle("tall", ratioOf(a.data.outline.largest) + ratioOf(b.data.outline.largest) < TALL_RATIO);
  const { length } = pair.differences;
  const title = [...new Set([a.data.title, b.data.title])].join(" and ");
  const details = [length ? plural(length, "difference") : "No differences", pair.basis];
  showHeading(part("heading"), { ...a.data, title, details, verdict: undefined });
  const screens = [
    mountSide(part("run-a"), [a, b], pair, 0, mounted.signal),
    mountSide(part("run-b"), [a, b], pair, 1, mounted.signal),
  ] as const;
  // The other kinds show among the steps or the notes.
  announceJumps(pair, ["error", "dialog", "retry"], notify);
  const steps = new StepList(part("steps"), pair);
  const toDifference = (direction: Direction) => (): void => steps.toDifference(direction);
  const actions = { nextDifference: toDifference(1), previousDifference: toDifference(-1) };
  const at = options.at && `a:${options.at}`;
  const player = bindControls(pair, app, { screens, list: steps, actions }, { ...options, at });
  root.querySelector(".forms")?.append(MORE_POSITIONS);
  root.querySelector(".legend")?.prepend(make("li", "difference", "difference"));
  return player;
}

/**
 * Fills `root` with the player of one run, or of two in step, which takes the page's keys until it is unmounted. `at` is a
 * position of the first. Each of two runs is headed by its `data.name` and `data.verdict`. The styles are in `pair.css`.
 */
export function mountRuns(root: HTMLElement, runs: readonly LoadedRun[], options: MountOptions = {}): Mounted {
  const [a, b] = runs as [LoadedRun, LoadedRun?];
  return b ? mountPair(root, a, b, options) : mountRun(root, a, options);
}
