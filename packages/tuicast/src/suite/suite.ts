import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf, fileError, formatCost, InputError, inputError, makeFolder } from "@tuicast/base";
import { Member, type SuiteInfo, type SuitePlan } from "@tuicast/bundle";
import { type GradeOptions, grade, type RunResult, refuseEdited, unreadable, variantOfRun } from "@tuicast/grade";
import { checkFolders, leadsInto } from "@tuicast/recorder";
import { openRecording, type Recording } from "@tuicast/replay";
import { type LoadedScenario, placeIn } from "@tuicast/scenario";
import pLimit from "p-limit";
import { environmentOf, maskResult } from "../mask-results.ts";
import type { Publish } from "../recording/save.ts";
import { redact } from "../redact.ts";
import { Fingerprints } from "./fingerprint.ts";
import type { Plan, PlannedRun } from "./plan.ts";
import { setAside, whyOutdated } from "./resume.ts";

export interface PlanRunOptions extends GradeOptions {
  /** Where the bundles go. */
  folder: string;
  /** Makes the bundle at `output`. It throws an InputError if it cannot start, and resolves for a run cut short. */
  record(run: PlannedRun, saving: { output: string; suite: SuiteInfo; publish?: Publish }): Promise<unknown>;
  /** The command or arguments that `record` starts a run with. A bundle that was made with others is not current. */
  argumentsOf?(scenario: LoadedScenario): readonly string[];
  /** The version of the agent that `record` would start. The same holds for it. */
  versionOf?(scenario: LoadedScenario): Promise<string | undefined>;
  jobs?: number;
  /** Grades the finished bundles that are there, and records only the rest. */
  resume?: boolean;
  overwrite?: boolean;
  /** Masks each bundle's secrets once it is graded, and before it gets its name. */
  redact?: boolean;
  /** No run starts once those of this call have cost so many dollars. */
  maxCost?: number;
  /** No run starts once it is aborted. */
  signal?: AbortSignal;
  onResult?: (result: RunResult, run: PlannedRun, isResumed: boolean) => void;
}

function pathOf(folder: string, { id }: PlannedRun): string {
  return join(folder, `${id}.tuicast`);
}

async function refuseMistakes(
  runs: readonly PlannedRun[],
  { folder, resume, overwrite }: PlanRunOptions,
): Promise<void> {
  for (const scenario of new Map(runs.map((run) => [run.rubric, run.scenario])).values()) {
    await checkFolders(scenario);
    if (scenario.workspace && leadsInto(scenario.workspace, folder)) {
      const cause = `${folder} is inside the workspace, so each run would see the bundles of the others`;
      throw inputError("bad-option", `${placeIn(scenario, ["workspace"])}: ${cause}. Choose another folder for -o`);
    }
  }
  const paths = runs.flatMap((run) => [pathOf(folder, run), `${pathOf(folder, run)}.partial`]);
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
  try {
    makeFolder(folder);
  } catch (error) {
    throw fileError(folder, "write", error);
  }
}

class Suite {
  private spent = 0;
  /** A variant that could not start would only fail again. */
  private readonly unstartable = new Map<string, InputError>();

  constructor(
    private readonly plan: SuitePlan,
    private readonly options: PlanRunOptions,
  ) {}

  async resultOf(run: PlannedRun): Promise<RunResult> {
    const { folder, resume, onResult } = this.options;
    const path = pathOf(folder, run);
    // Any error fails this run alone, so that the other runs and the report survive.
    const failed = async (error: unknown): Promise<RunResult> => {
      const result = unreadable(path, fileError(path, "write", error));
      await maskResult(result);
      return result;
    };
    const earlier = resume && existsSync(path) ? await this.resumed(run, path).catch(failed) : undefined;
    const result = earlier ?? (await this.attempt(run, path).catch(failed));
    const { scenario, variant, repeat } = run;
    const whole = { ...result, scenario: scenario.name, variant, repeat, rubric: scenario.file };
    onResult?.(whole, run, earlier !== undefined);
    return whole;
  }

  /** A bundle that stays in the folder, under any name, is masked like the new ones. */
  private async resumed(run: PlannedRun, path: string): Promise<RunResult | undefined> {
    const { onWarning } = this.options;
    const recordAgain = (error: unknown): undefined =>
      void onWarning?.(`${unreadable(path, error).error}. It is recorded again`);
    const recording = await openRecording(path).catch(recordAgain);
    const result =
      recording && !recording.manifest?.edited ? await this.finished(run, recording).catch(recordAgain) : undefined;
    if (recording && this.options.redact && !recording.manifest?.redacted) await this.mask(recording, run);
    // Someone put an edited bundle there on purpose, so it is an error, and not a run to record again.
    if (recording) refuseEdited(recording);
    return result;
  }

  /** The result of a bundle that is whole, current and was not cut short. */
  private async finished({ id, scenario, rubric }: PlannedRun, recording: Recording): Promise<RunResult | undefined> {
    const { versionOf, onWarning } = this.options;
    const outdated = await whyOutdated(recording, {
      fingerprint: variantOfRun(this.plan.variants, id)?.digest,
      agentVersion: await versionOf?.(scenario),
    });
    if (outdated) return void onWarning?.(`${recording.name}: ${outdated}, so it is recorded again`);
    const result = await grade(recording, rubric);
    const lacksVerify = scenario.verify && !recording.manifest?.members[Member.verify];
    if (lacksVerify || (result.errorKind && result.errorKind !== "input")) return undefined;
    return this.conclude(result, recording, scenario);
  }

  private async conclude(result: RunResult, recording: Recording, scenario: LoadedScenario): Promise<RunResult> {
    await maskResult(result, recording, environmentOf(scenario));
    try {
      await this.options.onGraded?.(result, recording);
    } catch (error) {
      // A picture that cannot be made changes no verdict.
      this.options.onWarning?.(`${result.path}: there is no picture of its failure: ${causeOf(error)}`);
    }
    return result;
  }

  /** Writes the masked copy under the recording's name. */
  private async mask(recording: Recording, { scenario }: PlannedRun): Promise<void> {
    const { onWarning } = this.options;
    await redact(recording, recording.name, { overwrite: true, environment: environmentOf(scenario), onWarning });
  }

  private reasonToSkip(): string | undefined {
    const { signal, maxCost } = this.options;
    if (signal?.aborted) return "the suite was stopped. --resume goes on from here";
    if (maxCost === undefined || this.spent + 1e-9 < maxCost) return undefined;
    return `the suite has spent its --max-cost of ${formatCost(maxCost)}. --resume goes on from here`;
  }

  private async attempt(run: PlannedRun, path: string): Promise<RunResult> {
    const reason = this.reasonToSkip();
    if (reason) return { path, variant: {}, status: "skipped", error: reason, checks: [] };
    let result: RunResult | undefined;
    // Graded first, since a check that forbids a secret would pass on the masked copy.
    const gradeAndMask: Publish = async (packed) => {
      result = await this.gradeNew(run, packed);
      await this.mask(packed, run);
    };
    await this.record(run, path, this.options.redact ? gradeAndMask : undefined);
    return result ?? this.gradeNew(run, await openRecording(path));
  }

  private async gradeNew({ scenario, rubric }: PlannedRun, recording: Recording): Promise<RunResult> {
    const { maxCost, signal, onWarning } = this.options;
    const result = await grade(recording, rubric);
    this.spent += result.cost ?? 0;
    if (maxCost !== undefined && result.costUnknown) {
      onWarning?.(`${recording.name}: the agent does not tell its cost, so --max-cost cannot count it`);
    }
    if (scenario.verify && signal?.aborted && !recording.manifest?.members[Member.verify]) {
      Object.assign(result, { status: "error", errorKind: "killed", error: "the run was stopped before verify ended" });
    }
    return this.conclude(result, recording, scenario);
  }

  private async record(run: PlannedRun, output: string, publish?: Publish): Promise<void> {
    const { resume } = this.options;
    if (this.unstartable.has(run.variantId)) throw this.unstartable.get(run.variantId);
    if (resume) await setAside(output);
    const suite = { ...this.plan, run: run.id, resumed: resume || undefined };
    try {
      await this.options.record(run, { output, suite, publish });
    } catch (error) {
      // These two are about this run's own bundle; any other fault would stop its repeats as well.
      if (error instanceof InputError && !["already-exists", "cannot-write"].includes(error.code))
        this.unstartable.set(run.variantId, error);
      throw error;
    }
  }
}

/** Records and grades the runs, `jobs` at a time. One that cannot be recorded is an error, and the others go on. */
export async function runPlan(
  { runs, variants, repeats, shards }: Plan,
  options: PlanRunOptions,
): Promise<RunResult[]> {
  await refuseMistakes(runs, options);
  // Taken first, so that a skill which is edited meanwhile is not held to have been tested.
  const fingerprints = new Fingerprints();
  const digested = await Promise.all(
    variants.map(async ({ id, scenario }) => ({
      id,
      scenario: scenario.name ?? "",
      digest: await fingerprints.of(scenario, options.argumentsOf?.(scenario) ?? []),
    })),
  );
  const suite = new Suite({ variants: digested, repeats, shards }, options);
  return pLimit(options.jobs ?? 1).map(runs, (run) => suite.resultOf(run));
}
