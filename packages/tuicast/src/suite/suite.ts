import { existsSync, statSync } from "node:fs";
import { readFile, rename } from "node:fs/promises";
import { join, resolve } from "node:path";
import { causeOf, fileError, formatCost, InputError, inputError, writeWholeFile } from "@tuicast/base";
import { type GradeOptions, grade, type RunResult, unreadable } from "@tuicast/grade";
import { checkFolders, isWithin } from "@tuicast/recorder";
import { openRecording, type Recording } from "@tuicast/replay";
import { type LoadedScenario, placeIn } from "@tuicast/scenario";
import pLimit from "p-limit";
import { fingerprinter } from "./fingerprint.ts";
import type { PlannedRun } from "./plan.ts";

export interface PlanRunOptions extends GradeOptions {
  /** Where the bundles go. */
  folder: string;
  /** Makes the bundle at `output`. It throws an InputError if it cannot start, and resolves for a run cut short. */
  record(run: PlannedRun, output: string): Promise<unknown>;
  /** The command or arguments that `record` starts a run with. A bundle that was made with others is not current. */
  argumentsOf?(scenario: LoadedScenario): readonly string[];
  jobs?: number;
  /** Grades the finished bundles that are there, and records only the rest. */
  resume?: boolean;
  overwrite?: boolean;
  /** No run starts once those of this call have cost so many dollars. */
  maxCost?: number;
  /** No run starts once it is aborted. */
  signal?: AbortSignal;
  onResult?: (result: RunResult, run: PlannedRun, isResumed: boolean) => void;
}

/** Beside the bundles, one small file for each. Without it, a bundle is taken to be current. */
const FINGERPRINTS = ".inputs";

/** Every bundle is kept. The new name does not end in `.tuicast`, so that no report counts the run twice. */
async function setAside(path: string): Promise<void> {
  if (!existsSync(path)) return;
  let number = 1;
  while (existsSync(`${path}.old-${number}`)) number++;
  await rename(path, `${path}.old-${number}`).catch((error) => Promise.reject(fileError(path, "move", error)));
}

class Suite {
  private spent = 0;
  private readonly fingerprint = fingerprinter();
  /** A variant that could not start would only fail again. */
  private readonly unstartable = new Map<string, InputError>();

  constructor(private readonly options: PlanRunOptions) {}

  pathOf({ id }: PlannedRun): string {
    return join(this.options.folder, `${id}.tuicast`);
  }

  async refuseMistakes(runs: readonly PlannedRun[]): Promise<void> {
    const { folder, resume, overwrite } = this.options;
    for (const scenario of new Map(runs.map((run) => [run.rubric, run.scenario])).values()) {
      await checkFolders(scenario);
      if (scenario.workspace && isWithin(scenario.workspace, resolve(folder))) {
        const cause = `${folder} is inside the workspace, so each run would see the bundles of the others`;
        throw inputError("bad-option", `${placeIn(scenario, ["workspace"])}: ${cause}. Choose another folder for -o`);
      }
    }
    const paths = runs.flatMap((run) => [this.pathOf(run), `${this.pathOf(run)}.partial`]);
    const existing = resume || overwrite ? undefined : paths.find(existsSync);
    if (existing) {
      throw inputError(
        "already-exists",
        `${existing} already exists. Pass --resume to keep finished runs, or --overwrite to redo them`,
      );
    }
    if (existsSync(folder) && !statSync(folder).isDirectory()) {
      throw inputError("bad-option", `${folder} is a file. -o takes a folder, for the bundles and the reports`);
    }
  }

  async resultOf(run: PlannedRun): Promise<RunResult> {
    const { resume, onResult } = this.options;
    const earlier = resume ? await this.finished(run) : undefined;
    const result = earlier ?? (await this.attempt(run));
    const { scenario, variant, repeat } = run;
    const whole = { ...result, scenario: scenario.name, variant, repeat, rubric: scenario.file };
    onResult?.(whole, run, earlier !== undefined);
    return whole;
  }

  private fingerprintOf(scenario: LoadedScenario): Promise<string> {
    return this.fingerprint(scenario, this.options.argumentsOf?.(scenario) ?? []);
  }

  private fingerprintFile({ id }: PlannedRun): string {
    return join(this.options.folder, FINGERPRINTS, id);
  }

  /** The result of the run's bundle, if that is whole, current and was not cut short. */
  private async finished(run: PlannedRun): Promise<RunResult | undefined> {
    const path = this.pathOf(run);
    if (!existsSync(path)) return undefined;
    const stored = await readFile(this.fingerprintFile(run), "utf8").catch(() => undefined);
    if (stored && stored !== (await this.fingerprintOf(run.scenario))) {
      this.options.onWarning?.(
        `${path}: its scenario, skills, workspace or command have changed, so it is recorded again`,
      );
      return undefined;
    }
    try {
      const recording = await openRecording(path);
      const result = await grade(recording, run.rubric);
      const lacksVerify = run.scenario.verify && !recording.manifest?.members["verify.json"];
      if (lacksVerify || (result.errorKind && result.errorKind !== "input")) return undefined;
      await this.savePictures(result, recording);
      return result;
    } catch (error) {
      this.options.onWarning?.(`${unreadable(path, error).error}. It is recorded again`);
      return undefined;
    }
  }

  /** A picture that cannot be made changes no verdict. */
  private async savePictures(result: RunResult, recording: Recording): Promise<void> {
    try {
      await this.options.onGraded?.(result, recording);
    } catch (error) {
      this.options.onWarning?.(`${result.path}: there is no picture of its failure: ${causeOf(error)}`);
    }
  }

  private reasonToSkip(): string | undefined {
    const { signal, maxCost } = this.options;
    if (signal?.aborted) return "the suite was stopped. --resume goes on from here";
    if (maxCost === undefined || this.spent + 1e-9 < maxCost) return undefined;
    return `the suite has spent its --max-cost of ${formatCost(maxCost)}. --resume goes on from here`;
  }

  private async attempt(run: PlannedRun): Promise<RunResult> {
    const path = this.pathOf(run);
    const reason = this.reasonToSkip();
    if (reason) return { path, variant: {}, status: "skipped", error: reason, checks: [] };
    try {
      await this.record(run, path);
      const recording = await openRecording(path);
      const result = await grade(recording, run.rubric);
      this.spent += result.cost ?? 0;
      if (this.options.maxCost !== undefined && recording.record && result.cost === undefined) {
        this.options.onWarning?.(`${path}: the agent does not tell its cost, so --max-cost cannot count it`);
      }
      if (run.scenario.verify && this.options.signal?.aborted && !recording.manifest?.members["verify.json"]) {
        Object.assign(result, {
          status: "error",
          errorKind: "killed",
          error: "the run was stopped before verify ended",
        });
      }
      await this.savePictures(result, recording);
      return result;
    } catch (error) {
      // Any error fails this run alone, so that the other runs and the report survive.
      return unreadable(path, fileError(path, "write", error));
    }
  }

  private async record(run: PlannedRun, path: string): Promise<void> {
    const variant = run.id.replace(/\d+$/, "");
    if (this.unstartable.has(variant)) throw this.unstartable.get(variant);
    if (this.options.resume) await setAside(path);
    // Taken first, so that a skill which is edited meanwhile is not held to have been tested.
    const fingerprint = await this.fingerprintOf(run.scenario);
    try {
      await this.options.record(run, path);
    } catch (error) {
      // These two are about this run's own bundle; any other fault would stop its repeats as well.
      if (error instanceof InputError && !["already-exists", "cannot-write"].includes(error.code))
        this.unstartable.set(variant, error);
      throw error;
    }
    await writeWholeFile(this.fingerprintFile(run), fingerprint);
  }
}

/** Records and grades the runs, `jobs` at a time. One that cannot be recorded is an error, and the others go on. */
export async function runPlan(runs: readonly PlannedRun[], options: PlanRunOptions): Promise<RunResult[]> {
  const suite = new Suite(options);
  await suite.refuseMistakes(runs);
  return pLimit(options.jobs ?? 1).map(runs, (run) => suite.resultOf(run));
}
