import {
  type Clock,
  type JumpTarget,
  PairPlayer,
  type PlacedStep,
  type SideNumber,
  type ViewActions,
} from "@tuicast/player";
import type { FrameIndex } from "./frame-index.ts";
import { type OpeningOptions, PlayerState } from "./player-state.ts";
import type { RunLabel } from "./run-list.ts";
import { Viewport } from "./viewport.ts";

export interface PairedRun {
  index: FrameIndex;
  label: RunLabel;
}

/** The state of two runs in the terminal. */
export class PairScrubber extends PlayerState {
  readonly player: PairPlayer;
  readonly viewports = [new Viewport(), new Viewport()] as const;
  /** The run that the user has given the whole window. */
  alone: SideNumber | undefined;
  /** Whether the window, as last drawn, has room for both. */
  fitsBoth = true;
  readonly ownActions: Partial<ViewActions> = {
    nextDifference: () => this.player.jumpToDifference(1),
    previousDifference: () => this.player.jumpToDifference(-1),
    changeLayout: () => {
      const { shownAlone } = this;
      this.alone = shownAlone === undefined ? 0 : shownAlone === 0 ? 1 : undefined;
    },
  };
  private followed: { target?: JumpTarget; step?: PlacedStep } = {};

  /** Both indexes must be complete. This throws if the position to open at does not exist. */
  constructor(
    readonly runs: readonly [PairedRun, PairedRun],
    clock: Clock,
    options: OpeningOptions,
  ) {
    super(options);
    const { speed, idleTimeLimit } = options;
    this.player = new PairPlayer([runs[0].index, runs[1].index], { clock, speed, idleTimeLimit, onNotice: this.tell });
    this.player.onChange(() => {
      this.follow();
      this.onChange();
    });
    const cutShort = runs.find(({ index }) => index.shortfall);
    if (cutShort) this.tell({ tone: "bad", text: `${cutShort.label.name}: ${cutShort.index.shortfall}` });
    this.open();
  }

  /** Goes to a step, by default the current one, and opens it. */
  read(step: PlacedStep | undefined = this.player.currentStep ?? this.player.steps[0]): void {
    if (step && step !== this.player.targetStep) this.player.jumpToStep(step);
    this.reader = { top: 0 };
  }

  /** The run that shows by itself, by choice or for lack of room. */
  get shownAlone(): SideNumber | undefined {
    return this.alone ?? (this.fitsBoth ? undefined : 0);
  }

  /** Another step is read from its top. A jump to a match opens its step, or shows the run that has it on screen. */
  private follow(): void {
    const { currentStep: step, target, sideOfHit } = this.player;
    if (step !== this.followed.step) this.reader &&= { top: 0 };
    if (target?.hit && target !== this.followed.target) {
      this.reader = target.entry && { top: 0, seeksMatch: true };
      if (this.shownAlone !== undefined) this.alone = sideOfHit;
    }
    this.followed = { target, step };
  }
}
