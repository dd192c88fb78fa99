import { asSeen, safeText } from "@tuicast/base";
import { inputText } from "@tuicast/bundle";
import type { Entry, statusAt } from "@tuicast/replay";

export type EntryStatus = ReturnType<typeof statusAt>;

/** A part of an entry's whole text. It is recorded text: pass it through `shownText`. */
export interface Section {
  title?: string;
  text: string;
  isError?: boolean;
}

export function sectionsOf({ call, kind, text }: Entry): Section[] {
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
export function faultOf({ call, kind }: Entry, status: EntryStatus): string | undefined {
  if (kind === "error" || status === "succeeded" || status === "running" || status === "upcoming") return undefined;
  return call?.exitCode ? `exit ${call.exitCode}` : status;
}

/** `turn 2`, or `turn 2/3` given the number of turns. What a continued session held already has no number. */
export function turnLabel({ turn }: Entry, turns?: number): string {
  return turn ? `turn ${turn}${turns ? `/${turns}` : ""}` : "earlier turn";
}

/** The entry that began last, up to a time. Where calls ran side by side, that is not the last one listed. */
export function latestEntry(entries: readonly Entry[], time: number): Entry | undefined {
  let latest: Entry | undefined;
  for (const entry of entries) if (entry.time <= time && entry.time >= (latest?.time ?? 0)) latest = entry;
  return latest;
}
