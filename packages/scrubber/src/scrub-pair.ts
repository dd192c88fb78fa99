import { LIMITS } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { NODE_CLOCK } from "./host/clock.ts";
import { type Content, Display } from "./host/display.tsx";
import { PlayerContent } from "./host/player-content.tsx";
import { FrameIndex } from "./model/frame-index.ts";
import { type PairedRun, PairScrubber } from "./model/pair-scrubber.ts";
import type { OpeningOptions } from "./model/player-state.ts";
import type { RunLabel } from "./model/run-list.ts";
import { type HostOptions, OPENING_MS, PROGRESS_MS } from "./scrub.ts";
import { PairView } from "./view/pair-view.ts";
import { percentDone } from "./view/text.ts";

export interface LabelledRun {
  recording: Recording;
  label: RunLabel;
}

type Pair = readonly [LabelledRun, LabelledRun];

/** Says how far indexing has got. */
function progressOf(runs: readonly PairedRun[], quit: () => void): Content {
  return {
    press: (key) => key === "q" && quit(),
    draw({ rows }) {
      const share = runs.reduce((sum, { index }) => sum + index.progress, 0) / runs.length;
      return [...new Array(rows - 1).fill(""), ` indexing ${percentDone(share)}; q quits`];
    },
  };
}

/** Shows two runs in step until the user quits. Where one waits for the other depends on all of both, so it indexes first. */
export async function showPair(display: Display, [a, b]: Pair, options: OpeningOptions): Promise<void> {
  const indexed = ({ recording, label }: LabelledRun): PairedRun => ({
    index: new FrameIndex(recording, LIMITS.frameIndexBytes / 2),
    label,
  });
  const runs = [indexed(a), indexed(b)] as const;
  const indexing = new AbortController();
  let scrubber: PairScrubber | undefined;
  let nextUpdate = performance.now() + OPENING_MS;
  try {
    await display.until<void>((quit, reject) => {
      const update = (): void => {
        if (indexing.signal.aborted || performance.now() < nextUpdate) return;
        display.show(progressOf(runs, quit));
        nextUpdate = performance.now() + PROGRESS_MS;
      };
      const open = async (): Promise<void> => {
        for (const { index } of runs) await index.load(update, indexing.signal);
        indexing.signal.throwIfAborted();
        scrubber = new PairScrubber(runs, NODE_CLOCK, options);
        scrubber.onChange = display.drawSoon;
        display.show(new PlayerContent(scrubber, new PairView(scrubber, display.terminal.depth), quit));
      };
      open().catch(reject);
    });
  } finally {
    indexing.abort();
    scrubber?.player.stop();
  }
}

/** As `scrub`, for two runs. */
export function scrubPair(pair: Pair, options: OpeningOptions & HostOptions): Promise<void> {
  return Display.open(options, (display) => showPair(display, pair, options));
}
