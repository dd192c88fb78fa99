import type { Verification } from "@tuicast/bundle";
import type { Entry, FileDiff, Mark, Run } from "@tuicast/replay";

/** How a run left its workspace. */
export interface Work {
  verification?: Verification;
  diffs: FileDiff[];
}

/** All that a player lists: the record, with dialogs, retries and a cut-off in their places, and then the work. */
export class Listing {
  readonly entries: Entry[];
  readonly markOf = new Map<Entry | Mark, Mark>();
  readonly entryOf = new Map<Mark | undefined, Entry>();

  constructor(run: Run, work?: Work) {
    this.entries = [...run.entries];
    // A recording with no record and no work has no list to put them in.
    for (const mark of run.entries.length || work ? run.marks : []) this.addMark(mark);
    if (work) this.addWork(work, run.end ?? 0);
  }

  private addMark(mark: Mark): void {
    const { entries } = this;
    const { kind, account, span } = mark;
    if (account === undefined) return;
    const isCutOff = kind === "error";
    const at = isCutOff ? entries.length : entries.findLastIndex(({ time }) => time <= mark.time) + 1;
    const before = entries[at - 1];
    const time = Number.isFinite(mark.time) ? mark.time : (before?.end ?? before?.time ?? 0);
    const entry: Entry = {
      kind: kind as Entry["kind"],
      text: account,
      status: isCutOff ? "failed" : "succeeded",
      turn: before?.turn,
      depth: 0,
      time,
      end: span?.end,
      duration: span && Number.isFinite(span.end) ? span.end - span.start : undefined,
    };
    entries.splice(at, 0, entry);
    this.markOf.set(entry, mark);
    this.entryOf.set(mark, entry);
  }

  private addWork({ verification, diffs }: Work, time: number): void {
    const place = { depth: 0, time };
    if (verification) {
      const { command: text, passed, seconds: duration } = verification;
      this.entries.push({
        ...place,
        kind: "verify",
        text,
        status: passed ? "succeeded" : "failed",
        duration,
        verification,
      });
    }
    for (const diff of diffs)
      this.entries.push({ ...place, kind: "change", text: diff.path, status: "succeeded", diff });
  }
}
