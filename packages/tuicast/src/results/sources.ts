import { statSync } from "node:fs";
import type { Report } from "@tuicast/grade";
import { type Recording, STANDARD_INPUT } from "@tuicast/replay";
import type { LoadedScenario } from "@tuicast/scenario";

/** What a report was made from, and its results page needs. It holds secrets, so it is no part of the report. */
export interface Sources {
  scenarios: readonly LoadedScenario[];
  /** The recordings that cannot be opened again by their path, such as standard input. */
  recordings?: ReadonlyMap<string, Recording>;
}

// Keyed by the results, which a copy of the report still has.
const SOURCES = new WeakMap<Report["results"], Sources>();

/** A pipe can be read only once. */
export function canReopen(path: string): boolean {
  const stats = path === STANDARD_INPUT ? undefined : statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isFile() || stats.isDirectory());
}

export function withSources(report: Report, sources: Sources): Report {
  SOURCES.set(report.results, sources);
  return report;
}

export function sourcesOf(report: Report): Sources | undefined {
  return SOURCES.get(report.results);
}
