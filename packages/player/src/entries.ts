import { asSeen, safeText } from "@tuicast/base";
import { inputText } from "@tuicast/bundle";
import type { Entry, RunEvent, statusAt } from "@tuicast/replay";

export type EntryStatus = ReturnType<typeof statusAt>;

/** A part of an entry's whole text. It is recorded text: pass it through `shownText`. */
export interface Section {
  title?: string;
  text: string;
  isError?: boolean;
  isDiff?: boolean;
}

export function sectionsOf({ call, verification, diff, kind, text }: Entry): Section[] {
  if (diff) return [{ text: diff.hunks, isDiff: true }, { text: diff.remark ?? "" }];
  if (verification) {
    const { output, error } = verification;
    const cause = error ? [{ title: "Error", text: error, isError: true }] : [];
    return [{ title: "Command", text }, { title: "Output", text: output }, ...cause];
  }
  if (!call) return [{ text, isError: kind === "error" }];
  const sections: Section[] = [{ title: "Input", text: inputText(call.input) }];
  if (call.output || !call.error) sections.push({ title: "Output", text: call.output });
  if (call.error) sections.push({ title: "Error", text: call.error, isError: true });
  return sections;
}

/** Recorded text as a view shows it, and so as a search matches it. */
export function shownText(recorded: string): string {
  return safeText(asSeen(recorded));
}

/** A prompt has the status of its turn, but is not itself what failed. */
export function isFailure({ kind, status }: Entry): boolean {
  return kind !== "prompt" && status === "failed";
}

/** What went wrong, such as `exit 1` or `rejected`. An error's entry needs no such word. */
export function faultOf({ call, verification, kind }: Entry, status: EntryStatus): string | undefined {
  if (kind === "error" || status === "succeeded" || status === "running" || status === "upcoming") return undefined;
  const exitCode = (call ?? verification)?.exitCode;
  return exitCode ? `exit ${exitCode}` : status;
}

/** The words that head an entry in a list and are in none of its sections, such as `shell exit 1`. */
export function headingOf(entry: Entry): string {
  const { call, diff, kind, status } = entry;
  const name = call?.name ?? diff?.path ?? (["dialog", "retry", "verify"].includes(kind) ? kind : undefined);
  return [name, faultOf(entry, status)].filter(Boolean).join(" ");
}

/** The result of `verify` and the changed files, which come after all that the screen shows. */
export function isWork({ kind }: RunEvent): boolean {
  return kind === "verify" || kind === "change";
}

/** `turn 2`, or `turn 2/3` given the number of turns. What a continued session held already has no number. */
export function turnLabel({ turn }: Entry, turns?: number): string {
  return turn ? `turn ${turn}${turns ? `/${turns}` : ""}` : "earlier turn";
}

/** The entry that began last, up to a time. Where calls ran side by side, that is not the last one listed. */
export function latestEntry(entries: readonly Entry[], time: number): Entry | undefined {
  let latest: Entry | undefined;
  for (const entry of entries) {
    // Once a dialog has closed, the call that it was about goes on.
    const isOver = (entry.kind === "dialog" || entry.kind === "retry") && time > (entry.end ?? time);
    if (!isOver && !isWork(entry) && entry.time <= time && entry.time >= (latest?.time ?? 0)) latest = entry;
  }
  return latest;
}
