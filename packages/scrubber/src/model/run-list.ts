import { clamp } from "@tuicast/base";
import { typed } from "./typing.ts";

/** What a list or a heading says of a run. All of it is recorded text, so not yet safe to print. */
export interface RunLabel {
  name: string;
  variant?: string;
  /** How it ended, such as `succeeded` or `timeout`, and whether that is as it should be. */
  ending?: { text: string; good: boolean };
  /** From a report. */
  verdict?: "passed" | "failed" | "error" | "skipped";
  /** Why it cannot be read. */
  error?: string;
}

export interface ListedRun extends RunLabel {
  path: string;
}

/** The runs to pick from, the filter that is typed, and those that are marked to be compared. It draws nothing. */
export class RunList {
  filter = "";
  /** A, and then B. */
  marked: ListedRun[] = [];
  /** It stays until the next key. */
  notice: string | undefined;
  /** How many of the runs have been read. The others have only their names so far. */
  known = 0;
  private chosen: ListedRun | undefined;

  constructor(readonly runs: readonly ListedRun[]) {}

  /** Those that have every word of the filter. */
  get shown(): ListedRun[] {
    const words = this.filter.toLowerCase().split(" ");
    return this.runs.filter(({ name, variant, ending, verdict, error }) => {
      const text = [name, variant, ending?.text, verdict, error && "unreadable"].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  get current(): ListedRun | undefined {
    const { shown, chosen } = this;
    return chosen && shown.includes(chosen) ? chosen : shown[0];
  }

  /** What Enter opens: two that are marked, or one that is marked with the current one, or the current one. */
  get picked(): ListedRun[] {
    const { marked, current } = this;
    return [...new Set([...marked, ...(current ? [current] : [])])].slice(0, 2);
  }

  choose(run: ListedRun | undefined): void {
    this.chosen = run ?? this.chosen;
  }

  move(rows: number): void {
    const { shown, current } = this;
    if (current) this.choose(shown[clamp(shown.indexOf(current) + rows, 0, shown.length - 1)]);
  }

  /** Marks or unmarks the current run. A third mark takes the place of the second. */
  toggleMark(): void {
    const { marked, current } = this;
    if (!current) return;
    this.marked = marked.includes(current) ? marked.filter((run) => run !== current) : [...marked.slice(0, 1), current];
    if (this.marked.includes(current)) this.move(1);
  }

  type(key: string): void {
    this.filter = typed(this.filter, key);
  }

  /** Clears the filter, or else the marks. Returns false if there was neither. */
  clear(): boolean {
    const { filter, marked, current } = this;
    this.choose(current);
    if (filter) this.filter = "";
    else this.marked = [];
    return filter !== "" || marked.length > 0;
  }
}
