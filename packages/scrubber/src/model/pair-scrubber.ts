import { type Clock, type JumpTarget, PairPlayer, type PlacedStep, type SideNumber } from "@tuicast/player";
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
  /** The run that has the window to itself. */
  alone: SideNumber | undefined;
  /** Whether the window, as last drawn, has room for both. */
  fitsBoth = true;
  private followed: { target?: JumpTarget; step?: PlacedStep } = {};

  /** Both indexes must be complete. This throws if the position to open at does not exist. */
  constructor(
    readonly runs: readonly [PairedRun, PairedRun],
    clock: Clock,
    options: OpeningOptions,
  ) {
    super(options);
    const [a, b] = [runs[0].index, runs[1].index];
    const ownLimit = a.recording.cast.header.idleTimeLimit ?? b.recording.cast.header.idleTimeLimit;
    const { speed, idleTimeLimit = ownLimit } = options;
    this.player = new PairPlayer([a, b], { clock, speed, idleTimeLimit, onNotice: this.tell });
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

  changeLayout(): void {
    const shown = this.alone ?? (this.fitsBoth ? undefined : 0);
    this.alone = shown === undefined ? 0 : shown === 0 ? 1 : undefined;
  }

  /** Another step is read from its top. A jump to a match opens its step, or shows the run that has it on screen. */
  private follow(): void {
    const { currentStep: step, target, sideOfHit } = this.player;
    if (step !== this.followed.step) this.reader &&= { top: 0 };
    if (target?.hit && target !== this.followed.target) {
      this.reader = target.entry && { top: 0, seeksMatch: true };
      if (this.alone !== undefined || !this.fitsBoth) this.alone = sideOfHit;
    }
    this.followed = { target, step };
  }
}
