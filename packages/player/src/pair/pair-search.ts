import type { Player } from "../player.ts";
import { type Hit, Search } from "../search.ts";
import type { SharedSource } from "./shared-source.ts";
import { type Both, SIDES, type SideNumber } from "./steps.ts";

/** The searches of two runs as one, with their hits in the order of the shared clock. */
export class PairSearch extends Search {
  readonly origins = new Map<Hit | undefined, { side: SideNumber; hit: Hit }>();

  constructor(
    typed: string,
    private readonly sides: Both<Player>,
    private readonly source: SharedSource,
  ) {
    super(typed);
  }

  /** Each run does its own searching. This takes their hits once both are done. */
  override start(): void {
    const { sides, source, origins } = this;
    if (this.hits || !sides.every(({ search }) => search?.hits)) return;
    for (const side of SIDES) {
      const listed = new Set(source.steps.map((step) => step.sides[side]?.entry));
      for (const hit of sides[side].search?.hits ?? []) {
        // A thought is in no step, so a match in it could not be shown.
        if (hit.entry && !listed.has(hit.entry)) continue;
        const { time, frame } = source.momentOf({ time: source.clock.together(side, hit.time) });
        origins.set({ ...hit, time, frameNumber: frame.number }, { side, hit });
      }
    }
    this.hits = ([...origins.keys()] as Hit[]).sort((a, b) => a.time - b.time);
  }
}
