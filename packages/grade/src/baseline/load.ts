import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { causeOf, fileError, inputError, originalByContent, safeLine } from "@tuicast/base";
import { manifestAt, validate } from "@tuicast/bundle/file";
import { openRecording } from "@tuicast/replay";
import * as z from "zod/mini";
import { findRecordings } from "../find-recordings.ts";
import { grade } from "../grade.ts";
import { type GradeOptions, unreadable } from "../grade-all.ts";
import type { RunResult } from "../result.ts";
import { type Rubric, rubricFor } from "../rubric.ts";
import { isComparable } from "./compare.ts";
import type { Baseline, ComparedRun } from "./types.ts";

const status = z.enum(["passed", "failed", "error", "skipped"]);
const amount = z.optional(z.number());

const storedRun: z.ZodMiniType<ComparedRun> = z.object({
  scenario: z.optional(z.string()),
  variant: z.record(z.string(), z.string()),
  status,
  errorKind: z.optional(z.string()),
  scripted: z.optional(z.boolean()),
  cost: amount,
  tokens: amount,
  seconds: amount,
  toolCalls: amount,
  checks: z.array(z.object({ id: z.optional(z.string()), number: z.number(), title: z.string(), status })),
});

const storedReport = z.object({ results: z.array(storedRun), missing: z.optional(z.array(z.unknown())) });

async function fromReport(path: string): Promise<Baseline> {
  let data: unknown;
  try {
    data = JSON.parse(await text(createReadStream(path)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw fileError(path, "read", error);
    const advice = "A baseline is a folder of bundles, or the report.json of `run` or `check --json`";
    throw inputError("bad-input", `not JSON: ${safeLine(causeOf(error), 200)}`, { place: path, advice });
  }
  const { results, missing = [] } = validate(storedReport, data, path);
  return { name: path, runs: results, missing: missing.length };
}

async function fromBundles(path: string, rubrics: readonly Rubric[], options: GradeOptions): Promise<Baseline> {
  const { paths, missing } = await findRecordings(
    [path],
    rubrics.map(({ name }) => name),
  );
  const results: RunResult[] = [];
  for (const bundle of paths) {
    try {
      const recording = await openRecording(bundle, options);
      const result = await grade(recording, rubricFor(recording, rubrics));
      await options.onGraded?.(result, recording);
      results.push(result);
    } catch (error) {
      // One of a scenario that has no rubric any more is still listed, as removed.
      const { name, variant = {} } = (await manifestAt(bundle).catch(() => undefined))?.scenario ?? {};
      results.push({ ...unreadable(bundle, error), scenario: name, variant });
    }
  }
  return { name: path, runs: results, results, missing: missing.length };
}

/** Reads an earlier report, or grades earlier bundles by today's rubrics. */
export async function loadBaseline(
  path: string,
  rubrics: readonly Rubric[],
  options: GradeOptions = {},
): Promise<Baseline> {
  const found = await stat(path).catch((error) => Promise.reject(fileError(path, "read", error)));
  const hasBundles = found.isDirectory() || (found.isFile() && (await originalByContent(path)) === "recording");
  const baseline = await (hasBundles ? fromBundles(path, rubrics, options) : fromReport(path));
  if (baseline.runs.some(isComparable)) return baseline;
  const cause = baseline.results?.find(({ error }) => error)?.error;
  throw inputError("missing-evidence", `the baseline has no graded run${cause ? `: ${cause}` : ""}`, { place: path });
}
