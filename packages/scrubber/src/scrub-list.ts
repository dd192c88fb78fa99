import { InputError } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { Display } from "./host/display.tsx";
import { ListContent } from "./host/list-content.ts";
import type { OpeningOptions } from "./model/player-state.ts";
import { type ListedRun, type RunLabel, RunList } from "./model/run-list.ts";
import { type HostOptions, type RunOptions, showRun } from "./scrub.ts";
import { type LabelledRun, showPair } from "./scrub-pair.ts";

/** How the list gets at its runs. */
export interface ListOptions extends OpeningOptions, HostOptions {
  /** What to say of a run beside its name. It does not throw for a file that cannot be read. */
  describe(path: string): Promise<Omit<RunLabel, "name">>;
  /** Opens a run to be shown alone, with the ways to save its notes and pictures. */
  openAlone(path: string): Promise<[Recording, RunOptions]>;
  open(path: string): Promise<Recording>;
}

async function showPicked(display: Display, picked: ListedRun[], options: ListOptions): Promise<void> {
  const [a, b] = picked as [ListedRun, ListedRun?];
  const fromList = { fallsBackToEnd: true, hasList: true };
  if (b) {
    const labelled = async (label: ListedRun): Promise<LabelledRun> => ({
      recording: await options.open(label.path),
      label,
    });
    return showPair(display, [await labelled(a), await labelled(b)], { ...options, ...fromList });
  }
  const [recording, own] = await options.openAlone(a.path);
  return showRun(display, recording, { ...own, ...fromList });
}

/** Shows a list of runs to pick one or two from, and comes back to it from each, until the user quits. */
export function scrubList(runs: readonly ListedRun[], options: ListOptions): Promise<void> {
  return Display.open(options, async (display) => {
    const list = new RunList(runs);
    const content = new ListContent(list, display.terminal.depth > 1);
    const describeAll = async (): Promise<void> => {
      for (const run of runs) {
        if (display.hasEnded) return;
        Object.assign(run, await options.describe(run.path));
        list.known++;
        display.drawSoon();
      }
    };
    const browse = async (): Promise<void> => {
      while (!display.hasEnded) {
        const picked = await display.until<ListedRun[]>((pick) => {
          content.onPick = pick;
          display.show(content);
        });
        if (!picked?.length) return;
        await showPicked(display, picked, options).catch((error: unknown) => {
          if (!(error instanceof InputError)) throw error;
          list.notice = error.message;
        });
        // A stays marked, so that one run after another can be compared with it.
        list.marked = list.marked.slice(0, 1);
      }
    };
    describeAll().catch(display.end);
    await browse();
  });
}
