import { safeLine } from "@tuicast/base";
import type { Direction, PairPlayer, PlacedStep } from "@tuicast/player";
import { make, mount, type Parts, setText } from "../dom.ts";
import { ListPane } from "../list-pane.ts";
import { bodyOf, summaryOf } from "./step-item.ts";
import MARKUP from "./steps.html";

/** The paired prompts, calls and answers of two runs. */
export class StepList extends ListPane {
  protected readonly list: HTMLElement;
  private readonly part: Parts;
  private readonly items = new Map<PlacedStep | undefined, HTMLDetailsElement>();
  private current: PlacedStep | undefined;
  private target: PlacedStep | undefined;
  private opened: PlacedStep | undefined;

  constructor(
    root: HTMLElement,
    private readonly pair: PairPlayer,
  ) {
    super(root);
    this.part = mount(root, "steps", MARKUP, { "aria-label": "Steps" });
    this.list = this.part("step-list");
    for (const step of pair.steps) {
      const summary = summaryOf(step);
      const item = make("details", `step step-${step.kind}${step.differences.length ? " differs" : ""}`, summary);
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        const wasOpen = step === this.opened && step === this.current;
        pair.jumpToStep(step);
        this.open(wasOpen ? undefined : step);
      });
      this.list.append(item);
      this.items.set(step, item);
    }
    this.part("previous-difference").addEventListener("click", () => this.toDifference(-1));
    this.part("next-difference").addEventListener("click", () => this.toDifference(1));
    this.part("previous-difference").parentElement?.toggleAttribute("hidden", pair.differences.length === 0);
    pair.onChange(() => this.follow());
  }

  toDifference(direction: Direction): void {
    if (this.pair.differences.length) this.toggle(true);
    this.pair.jumpToDifference(direction);
  }

  openInPassing(): void {
    this.toggle(true);
    this.open(this.pair.targetStep);
  }

  read(): void {
    this.toggle(true);
    this.open(this.opened === this.current ? undefined : this.current);
  }

  close(): void {
    this.open(undefined);
  }

  walk(direction: Direction): void {
    this.pair.walk(direction);
    this.focusCurrent();
  }

  showSearch(): void {
    const found = new Set(this.pair.search?.hits?.flatMap(({ entry }) => entry ?? []));
    for (const step of this.pair.steps) {
      this.items.get(step)?.classList.toggle(
        "found",
        step.sides.some((side) => side?.entry && found.has(side.entry)),
      );
    }
    this.open(this.opened);
  }

  /** One step is open at a time, since the list is low and a step's texts can be long. */
  private open(step: PlacedStep | undefined): void {
    const [before, item] = [this.items.get(this.opened), this.items.get(step)];
    before?.querySelector(".body")?.remove();
    before?.toggleAttribute("open", false);
    this.opened = step;
    if (!step || !item) return;
    item.open = true;
    item.append(bodyOf(step, this.pair.search?.pattern));
    const { target, sideOfHit = 0 } = this.pair;
    const place = target?.hit?.place;
    const match = place && item.querySelector(".whole")?.children[sideOfHit]?.querySelectorAll("mark")[place.index];
    match?.classList.add("current");
    this.reveal(match ?? item.querySelector("mark") ?? item);
  }

  private follow(): void {
    const { currentStep: current, targetStep: target } = this.pair;
    if (current !== this.current) {
      this.current = current;
      this.showCurrent(this.items.get(current));
    }
    if (target === this.target) return;
    this.target = target;
    const count = this.pair.countOf(target);
    setText(this.part("what-differs"), count ? `${count} · ${safeLine(target?.mark.label ?? "")}` : "");
    if (target) this.open(count ? target : undefined);
  }
}
