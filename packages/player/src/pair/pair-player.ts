import { clamp, hasCode, type InputError, inputError, plural } from "@tuicast/base";
import type { Moment, Position } from "@tuicast/replay";
import type { FrameSource } from "../frames.ts";
import { type JumpTarget, nextAmong, subjectOf, targetOfHit } from "../jump-targets.ts";
import { Player } from "../player.ts";
import type { Direction } from "../playhead.ts";
import type { PlayerOptions } from "../seeker.ts";
import { type PairPosition, parsePairPosition } from "./pair-position.ts";
import { PairSearch } from "./pair-search.ts";
import { type PlacedStep, SharedSource } from "./shared-source.ts";
import { type Both, mapBoth, SIDES, type SideNumber } from "./steps.ts";

const earlierFirst = (a: PlacedStep, b: PlacedStep): number => a.mark.time - b.mark.time || a.number - b.number;

/**
 * Plays two runs in step. It is a player of their shared clock, so every key and control of a player works on it, and it
 * moves a player of each run along. Moving one of those brings the other along too.
 */
export class PairPlayer extends Player {
  declare readonly source: SharedSource;
  declare search: PairSearch | undefined;
  readonly sides: Both<Player>;
  readonly steps: readonly PlacedStep[];
  /** The steps at which the runs differ, by time. `steps` are in reading order, with a subagent's under its call. */
  readonly differences: readonly PlacedStep[];
  private readonly byTime: readonly PlacedStep[];
  /** The moment of each player as of the last time that they were in step. */
  private placed: { shared?: Moment; own?: Both<Moment> } = {};
  /** The run that was moved itself, and stays exactly where it was put. */
  private leader: { side: SideNumber; target: JumpTarget } | undefined;
  private isPlacing = false;

  /** Both sources must be complete. */
  constructor(sources: Both<FrameSource>, options: PlayerOptions) {
    const sides = mapBoth(sources, (source) => new Player(source, options));
    super(new SharedSource(mapBoth(sides, ({ frames }) => frames)), options);
    this.sides = sides;
    this.steps = this.source.steps;
    this.byTime = this.steps.toSorted(earlierFirst);
    this.differences = this.byTime.filter(({ differences }) => differences.length);
    this.onChange(() => this.placeSides());
    for (const side of SIDES) sides[side].onChange(() => this.follow(side));
    this.placeSides();
  }

  /** A sentence on what keeps the runs in step, and why nothing better does. */
  get basis(): string {
    const hasRecords = this.sides.every(({ source }) => source.run.has.record);
    return {
      calls: "In step by turn and call.",
      turns: "In step by turn only, since calls need a record of both runs.",
      markers: "In step by marker, since not both runs have turns.",
      clock: `By the clock, since ${hasRecords ? "not both records have times" : "the runs share no turns or markers"}.`,
    }[this.source.basis];
  }

  /** The step that was jumped to, else the last one passed. */
  get currentStep(): PlacedStep | undefined {
    return this.targetStep ?? this.byTime.findLast(({ mark }) => mark.time <= this.moment.time);
  }

  /** The step that the last jump went to, until the playhead moves on. */
  get targetStep(): PlacedStep | undefined {
    const { target, search, source, steps } = this;
    const found = search?.origins.get(target?.hit);
    if (found?.hit.entry) return steps.find(({ sides }) => sides[found.side]?.entry === found.hit.entry);
    return source.origins.get(target?.mark)?.step;
  }

  /** The run in which the match that was jumped to is. */
  get sideOfHit(): SideNumber | undefined {
    return this.search?.origins.get(this.target?.hit)?.side;
  }

  override get position(): string {
    const step = this.targetStep;
    if (!step) return super.position;
    return step.differences.length ? `difference:${this.differences.indexOf(step) + 1}` : `step:${step.number}`;
  }

  /** `1 of 3` for a step that differs. */
  countOf(step: PlacedStep | undefined): string | undefined {
    return step?.differences.length ? `${this.differences.indexOf(step) + 1} of ${this.differences.length}` : undefined;
  }

  /** Whether a run stands still until the other has caught up. */
  isWaiting(side: SideNumber): boolean {
    return this.source.clock.isWaiting(side, this.moment.time) && !this.targetStep?.sides[side];
  }

  jumpToStep({ mark }: PlacedStep): void {
    this.jumpTo(mark);
  }

  /** As with errors, it goes round, and from `end` the next is the first. */
  jumpToDifference(direction: Direction): void {
    const { differences, targetStep: step } = this;
    const ahead = differences.filter((other) => step && earlierFirst(other, step) * direction > 0);
    const from = step || this.playhead.isAtEnd ? undefined : this.moment.time;
    const marks = (ahead.length ? ahead : differences).map(({ mark }) => mark);
    const mark = nextAmong(this.frames, marks, { from }, direction);
    if (mark) this.jumpTo(mark);
    else this.say("The runs do not differ.", "good");
  }

  /** Goes through the steps. */
  override walk(count: number): void {
    const index = (this.currentStep?.number ?? 0) - 1 + count;
    this.jumpToStep(this.steps[clamp(index, 0, this.steps.length - 1)] as PlacedStep);
  }

  /** Takes what `parsePairPosition` reads. */
  override goTo(at: Position | string, onError: (error: InputError) => void = (error) => this.report(error)): void {
    let wanted: PairPosition;
    try {
      wanted = parsePairPosition(typeof at === "string" ? at : at.source);
    } catch (error) {
      if (!hasCode(error, "bad-position")) throw error;
      onError(error);
      return;
    }
    if ("list" in wanted) this.goToStep(wanted.list, wanted.number, onError);
    else if (wanted.of === "both") super.goTo(wanted.position, onError);
    else if (wanted.of === "either") {
      const { position } = wanted;
      this.goToOwn(0, position, (error) => this.goToOwn(1, position, () => onError(error)));
    } else this.goToOwn(wanted.of, wanted.position, onError);
  }

  override find(typed: string): boolean {
    this.endSearch();
    if (!this.sides.every((side) => side.find(typed))) return false;
    this.search = new PairSearch(typed, this.sides, this.source);
    this.catchUp();
    return true;
  }

  override endSearch(): void {
    super.endSearch();
    for (const side of this.sides) side.endSearch();
  }

  override stop(): void {
    super.stop();
    for (const side of this.sides) side.stop();
  }

  private goToStep(list: string, number: number, onError: (error: InputError) => void): void {
    const steps = list === "step" ? this.steps : this.differences;
    const step = steps[number - 1];
    const cause = `no position "${list}:${number}": the runs have ${plural(steps.length, list)}`;
    if (step) this.jumpToStep(step);
    else onError(inputError("no-such-position", cause, { place: this.source.name }));
  }

  private goToOwn(side: SideNumber, position: Position, onError: (error: InputError) => void): void {
    // The run may be there already, waiting, while the other is not.
    let fault: InputError | undefined;
    this.placing(() =>
      this.sides[side].goTo(position, (error) => {
        fault = error;
      }),
    );
    if (fault) onError(fault);
    else this.bringAlong(side);
  }

  private follow(side: SideNumber): void {
    if (this.isPlacing) return;
    if (this.sides[side].moment !== this.placed.own?.[side]) this.bringAlong(side);
    else if (this.search && !this.search.hits) this.catchUp();
  }

  /** Moves the shared clock, and with it the other run, to where one run is. */
  private bringAlong(side: SideNumber): void {
    const { moment, target = { moment } } = this.sides[side];
    const isThere = ({ sides }: PlacedStep): boolean =>
      target.entry ? sides[side]?.entry === target.entry : sides[side]?.moment.time === moment.time;
    const mark = this.steps.find(isThere)?.mark;
    const shared = this.source.momentOf(mark ?? { time: this.source.clock.together(side, moment.time) });
    this.leader = { side, target };
    this.show({ moment: shared, mark });
  }

  private placeSides(): void {
    const { moment, leader } = this;
    if (moment === this.placed.shared) return;
    this.leader = undefined;
    this.placing(() => {
      for (const side of SIDES) this.sides[side].show(leader?.side === side ? leader.target : this.targetOf(side));
    });
    this.placed = { shared: moment, own: mapBoth(this.sides, (side) => side.moment) };
  }

  private targetOf(side: SideNumber): JumpTarget {
    const { frames } = this.sides[side];
    const found = this.search?.origins.get(this.target?.hit);
    if (found?.side === side) return targetOfHit(frames, found.hit);
    const own = this.source.origins.get(this.target?.mark)?.own;
    if (own?.side === side) return { moment: frames.byEvent(own.mark) as Moment, ...subjectOf(own.mark) };
    const partner = this.targetStep?.sides[side];
    return partner
      ? { moment: partner.moment, entry: partner.entry }
      : { moment: this.source.ownMoment(side, this.moment) };
  }

  private placing(move: () => void): void {
    this.isPlacing = true;
    try {
      move();
    } finally {
      this.isPlacing = false;
    }
  }
}
