import { writeFile } from "node:fs/promises";
import { checkReportPath, formatBytes, inputError, refuseToReplace, type Warn, writeAtomically } from "@tuicast/base";
import type { Report } from "@tuicast/grade";
import { checkOption } from "./options.ts";

/** How `exportResults` writes its page. */
export interface ResultsOptions {
  /** The size limit of the file. Runs are left out to keep to it, the least telling first. By default 10 MB. */
  maxBytes?: number;
  /** More variables whose secrets are masked, for a report that was read from JSON and so lacks its scenarios' `env`. */
  environment?: NodeJS.ProcessEnv;
  /** Gets the share of the work done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Gets each sentence of `leftOut`. */
  onWarning?: Warn;
}

/** What `exportResults` wrote. */
export interface ResultsPage {
  /** The size of the file. */
  bytes: number;
  /** How many runs can be played in it, with those of the baseline. */
  runs: number;
  /** What it lacks and why, as sentences. The page says the same. */
  leftOut: string[];
}

export const DEFAULT_RESULTS_BYTES = 10_000_000;

/** Refuses, before any work is done, a path at which no results page should be. */
export async function checkResultsPath(path: string): Promise<void> {
  const advice = "--html takes the name of the page to write, such as results.html";
  await checkReportPath(path, advice);
  // An earlier page is replaced, but a folder or a device is not.
  await refuseToReplace(path, true);
  if (!/\.html?$/i.test(path))
    throw inputError("bad-option", "a browser opens a page from disk only if its name ends in .html", {
      place: path,
      advice,
    });
}

/**
 * Writes the report of `check` or `runSuite` as one web page that needs no network, as `--html` does. It reads the
 * bundles again, and masks the secrets that it finds. A run that cannot be read or masked is left out.
 */
export async function exportResults(
  report: Report,
  output: string,
  options: ResultsOptions = {},
): Promise<ResultsPage> {
  const { maxBytes = DEFAULT_RESULTS_BYTES, onWarning } = options;
  if (!Array.isArray(report?.results) || !Array.isArray(report.variants) || typeof output !== "string")
    throw inputError("bad-option", "exportResults takes the report of check or runSuite, and the name of the page");
  checkOption("exportResults", "maxBytes", maxBytes, maxBytes > 0, "above 0");
  await checkResultsPath(output);
  const { resultsPage } = await import("./results/page.ts");
  const page = await writeAtomically(output, async (draft) => {
    const { html, ...facts } = await resultsPage(report, { ...options, maxBytes });
    await writeFile(draft, html);
    return facts;
  });
  for (const sentence of page.leftOut) onWarning?.(`${output}: ${sentence}`);
  if (page.bytes > maxBytes)
    onWarning?.(`${output}: even with no run in it, the page is past the size limit of ${formatBytes(maxBytes)}.`);
  return page;
}
