import type { Recording } from "@tuicast/replay";
import { NODE_CLOCK } from "./host/clock.ts";
import { Display } from "./host/display.tsx";
import { PlayerContent } from "./host/player-content.tsx";
import type { HostTerminal } from "./host/terminal.ts";
import { FrameIndex } from "./model/frame-index.ts";
import type { NotesResult } from "./model/notes.ts";
import { Scrubber, type ScrubberOptions } from "./model/scrubber.ts";
import { RunView } from "./view/run-view.ts";

/** While the index fills, the picture is brought up to date this often. */
export const PROGRESS_MS = 200;
/** The first picture waits this long, so that a short recording is indexed by then and opens right at `--at`. */
export const OPENING_MS = 80;

export interface HostOptions {
  terminal: HostTerminal;
  /** Ends it as Ctrl+C does. */
  signal?: AbortSignal;
}

export interface RunOptions extends ScrubberOptions {
  /** Told at the end what became of the new notes, after an error too. The scrubber still has the terminal then. */
  onNotes?(result: NotesResult): void;
}

/** Shows one run until the user quits. */
export async function showRun(display: Display, recording: Recording, options: RunOptions): Promise<void> {
  const index = new FrameIndex(recording);
  const indexing = new AbortController();
  let scrubber: Scrubber | undefined;
  let nextUpdate = performance.now() + OPENING_MS;
  try {
    await display.until<void>((quit, reject) => {
      const update = (): void => {
        if (indexing.signal.aborted || (!index.isComplete && performance.now() < nextUpdate)) return;
        const isFirst = !scrubber;
        scrubber ??= new Scrubber(index, NODE_CLOCK, options);
        scrubber.catchUp();
        if (isFirst) {
          const { depth, size } = display.terminal;
          scrubber.onChange = display.drawSoon;
          display.show(new PlayerContent(scrubber, new RunView(scrubber, depth, size), quit));
        }
        nextUpdate = performance.now() + PROGRESS_MS;
      };
      index.load(update, indexing.signal).catch(reject);
    });
  } finally {
    indexing.abort();
    scrubber?.player.stop();
    const notes = await scrubber?.newNotes.finish();
    if (notes) options.onNotes?.(notes);
  }
}

/** Runs the scrubber until the user quits. By then, as after any error, the terminal is as it was. */
export function scrub(recording: Recording, options: RunOptions & HostOptions): Promise<void> {
  return Display.open(options, (display) => showRun(display, recording, options));
}
