// Many runs at once: the recordings that some files and folders stand for, and the facts of each.
import { readFile, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { InputError, inputError, listOfFirst, plural, type Warn } from "@tuicast/base";
import type { RunResult } from "@tuicast/grade";
import { openRecording, type Recording, type Summary, summarize } from "@tuicast/replay";

export { describeVariant } from "@tuicast/bundle";

/** A file, or a folder in which nothing was found. */
export interface FoundRun {
  file: string;
  /** The folder that it was found in, as it was given. */
  folder?: string;
  error?: InputError;
}

/** The facts of one run of several, as `info --json` lists them. One that cannot be read has only `file` and `error`. */
export interface RunInfo extends Partial<Summary> {
  /** The path of the recording. */
  file: string;
  /** What a `report.json` in its folder says of it. */
  verdict?: RunResult["status"];
  /** Why it could not be read. */
  error?: string;
}

/** Who is told of the work of `listRuns`. */
export interface ListRunsOptions {
  /** Gets the share of the runs read so far, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

const MOST_NAMED = 3;
const VERDICTS: readonly unknown[] = ["passed", "failed", "error", "skipped"] satisfies RunResult["status"][];

function asInputError(error: unknown): InputError {
  if (!(error instanceof InputError)) throw error;
  return error;
}

async function runsIn(path: string, onWarning?: Warn): Promise<FoundRun[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [{ file: path }];
  // Loaded for a folder only, so that looking at one file stays quick.
  const { findRecordings } = await import("@tuicast/grade");
  const { paths, missing, leftovers } = await findRecordings([path]);
  const partial = missing.flatMap((run) => run.partial ?? []);
  if (leftovers.length) {
    onWarning?.(
      `passed over ${plural(leftovers.length, "bundle")} that another suite left: ${listOfFirst(MOST_NAMED, leftovers)}`,
    );
  }
  if (partial.length)
    onWarning?.(
      `passed over ${plural(partial.length, "unfinished run")}, which tuicast recover can pack: ${listOfFirst(MOST_NAMED, partial)}`,
    );
  if (paths.length === 0) throw inputError("cannot-read", "the folder has no finished run", { place: path });
  return paths
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((file) => ({ file, folder: file === path ? undefined : path }));
}

/** The recordings that some paths name, with a folder's found as `check` finds them. `isList` is false for one file. */
export async function findRuns(
  paths: readonly string[],
  onWarning?: Warn,
): Promise<{ runs: FoundRun[]; isList: boolean }> {
  const runs: FoundRun[] = [];
  for (const path of paths) {
    const failed = (error: unknown): FoundRun[] => [{ file: path, folder: path, error: asInputError(error) }];
    runs.push(...(await runsIn(path, onWarning).catch(failed)));
  }
  return { runs, isList: runs.length !== 1 || runs.some(({ folder }) => folder !== undefined) };
}

/** One folder with nothing in it makes no list. */
export function refuseEmpty([first, ...others]: readonly FoundRun[]): void {
  if (first?.error && others.length === 0) throw first.error;
}

/** A path that starts with a slash, and has no other separator. A report may have been written on another system. */
const withSlashes = (path: string): string => `/${path.replaceAll("\\", "/")}`;

type Graded = Pick<RunResult, "path" | "status" | "seconds">;

/** Reads the facts of runs, and each folder's report once. */
export class RunReader {
  private readonly reports = new Map<string, Promise<Graded[]>>();

  constructor(private readonly onWarning?: Warn) {}

  /** It does not throw for a file that cannot be read. */
  async read(run: FoundRun, opened?: Recording): Promise<RunInfo> {
    const { file, error } = run;
    if (error) return { file, error: error.message };
    try {
      const summary = await summarize(opened ?? (await openRecording(file, { onWarning: this.onWarning })));
      return { file, verdict: await this.verdictOf(run, summary), ...summary };
    } catch (error) {
      return { file, error: asInputError(error).message };
    }
  }

  /** From the nearest report that has the run, between its own folder and the one that was given. */
  private async verdictOf({ file, folder }: FoundRun, { end, duration }: Summary): Promise<RunInfo["verdict"]> {
    for (let at = dirname(resolve(file)); ; at = dirname(at)) {
      // The report's paths are those of the machine that wrote it. A bundle of another length has been recorded again since.
      const ending = withSlashes(relative(at, file));
      const isOfRun = ({ path, seconds }: Graded): boolean =>
        withSlashes(path).endsWith(ending) && (seconds === undefined || seconds === (end ?? duration));
      const found = (await this.reportIn(at)).filter(isOfRun).sort((a, b) => a.path.length - b.path.length)[0];
      if (found || folder === undefined || at === resolve(folder) || at === dirname(at)) return found?.status;
    }
  }

  private reportIn(folder: string): Promise<Graded[]> {
    const read = async (): Promise<Graded[]> => {
      const { results } = JSON.parse((await readFile(join(folder, "report.json"), "utf8")).trim());
      return (results as Graded[]).filter(({ path, status }) => typeof path === "string" && VERDICTS.includes(status));
    };
    // Most folders have none, and another program's file of that name is no fault of the runs.
    if (!this.reports.has(folder))
      this.reports.set(
        folder,
        read().catch(() => []),
      );
    return this.reports.get(folder) as Promise<Graded[]>;
  }
}

/** How a run ended: cut short, or else as its turns did, or else as its program did. */
export function endingOf({
  ended,
  outcome,
  exitStatus,
}: Partial<Summary>): { text: string; good: boolean } | undefined {
  const text = (ended !== "completed" && ended) || outcome || (exitStatus ? `exit ${exitStatus}` : ended);
  return text ? { text, good: text === "succeeded" || text === "completed" } : undefined;
}

/** Gives the facts of each run in some files and folders, as `tuicast info --json` lists them. */
export async function listRuns(paths: readonly string[], options: ListRunsOptions = {}): Promise<RunInfo[]> {
  return readRuns((await findRuns(paths, options.onWarning)).runs, options);
}

export async function readRuns(
  runs: readonly FoundRun[],
  { onWarning, onProgress }: ListRunsOptions,
): Promise<RunInfo[]> {
  refuseEmpty(runs);
  const reader = new RunReader(onWarning);
  const infos: RunInfo[] = [];
  for (const run of runs) {
    infos.push(await reader.read(run));
    onProgress?.(infos.length / runs.length);
  }
  return infos;
}
