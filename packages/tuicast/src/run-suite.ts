import { join } from "node:path";
import { adapterNamed } from "@tuicast/agents";
import { checkReportPath, formatSize, inputError, safeJson, type Warn, writeWholeFile } from "@tuicast/base";
import { buildReport, markdownReport, type Report, type RunResult, rubricWarnings } from "@tuicast/grade";
import { leadsInto, type Status } from "@tuicast/recorder";
import { type AgentOptions, executableOf, refuseForSeveral } from "./agent-options.ts";
import { type BaselineOptions, baselineOf } from "./baseline.ts";
import { replaceScreens } from "./failure-screens.ts";
import { checkOption, checkPassRate, requireOutput } from "./options.ts";
import { withOverrides } from "./overrides.ts";
import { DEFAULTS, recordRun } from "./record.ts";
import { withSources } from "./results/sources.ts";
import { type ScenarioData, scenariosFrom } from "./scenarios.ts";
import { secretsOf } from "./secrets.ts";
import { type Plan, planSuite, type Shard } from "./suite/plan.ts";
import { runPlan } from "./suite/suite.ts";

export { parseDollars } from "@tuicast/scenario";
export type { Shard };

/** Where a suite is saved, how much of it runs, and how it is graded. */
export interface SuiteOptions extends AgentOptions, BaselineOptions {
  /** The folder for the bundles, the pictures of failures, `report.json` and `summary.md`. */
  output: string;
  /** How often each variant runs. By default once. */
  repeat?: number;
  /** How many run at a time. By default one. */
  jobs?: number;
  /** Records only one of several even parts of the suite: `{index, count}`, with `index` from 1. */
  shard?: Shard;
  /** No run starts once those of this call have cost so many US dollars. */
  maxCost?: number;
  /** The share of graded runs that must pass, from 0 to 1. By default 1. */
  minPassRate?: number;
  /** Grades the finished bundles that are there, and records only the rest. */
  resume?: boolean;
  /** Records everything again, in place of the bundles that are there. */
  overwrite?: boolean;
  /** Masks the secrets in each bundle once it is graded, and before it gets its name. */
  redact?: boolean;
  /** The agent to record, in place of those that each scenario names. */
  agent?: string;
  /** A program and its arguments, to record in place of an agent. */
  command?: string[];
  /** Stops the runs under way, whose bundles are still saved, and starts no other. */
  signal?: AbortSignal;
  /** Gets the ids of all runs, such as `sum.low.1`, before the first starts. */
  onPlan?: (ids: string[]) => void;
  /** Told many times a second what a run is doing. */
  onStatus?: (id: string, status: Status) => void;
  /** Gets each run's result. `isResumed` says that its bundle was recorded earlier. */
  onResult?: (id: string, result: RunResult, isResumed: boolean) => void;
  /** Gets the report before it is saved, so that a full disk cannot keep it from being shown. */
  onReport?: (report: Report) => void;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

function checkOptions(options: SuiteOptions): void {
  requireOutput("runSuite", options, "folder");
  const { repeat, jobs, shard, maxCost, minPassRate, resume, overwrite } = options;
  const isCount = (value = 0): boolean => Number.isInteger(value) && value >= 1;
  for (const [name, value] of Object.entries({ repeat, jobs })) {
    checkOption("runSuite", name, value, isCount(value), "a whole number from 1");
  }
  const isShard = shard !== undefined && isCount(shard.index) && isCount(shard.count) && shard.index <= shard.count;
  checkOption("runSuite", "shard", shard, isShard, "{index, count} with index from 1 to count");
  checkOption("runSuite", "maxCost", maxCost, Number(maxCost) > 0, "above 0");
  checkOption("runSuite", "resume", resume, !(resume && overwrite), "left out with overwrite");
  checkPassRate("runSuite", minPassRate);
  if (options.baseline !== undefined && leadsInto(options.baseline, options.output)) {
    const advice = "Choose a folder outside it for -o";
    throw inputError("bad-option", "the new bundles would land in the baseline", { place: options.baseline, advice });
  }
}

/** Asks each agent once. Where none is installed, `--resume` can still grade what is there. */
function versionFinder(options: SuiteOptions): (agent: string) => Promise<string | undefined> {
  const versions = new Map<string, Promise<string | undefined>>();
  const find = async (agent: string): Promise<string> =>
    (await adapterNamed(agent).find(executableOf(agent, options).bin, process.env)).version;
  return (agent) => {
    if (!versions.has(agent))
      versions.set(
        agent,
        find(agent).catch(() => undefined),
      );
    return versions.get(agent) as Promise<string | undefined>;
  };
}

async function recordAll(plan: Plan, options: SuiteOptions): Promise<RunResult[]> {
  const { output: folder, command, jobs, resume, overwrite, redact, maxCost, signal, onStatus, onResult } = options;
  const { maskText } = await secretsOf();
  const onWarning: Warn = (message) => options.onWarning?.(maskText(message));
  const versionOf = versionFinder(options);
  for (const warning of [...new Set(plan.variants.map(({ rubric }) => rubric))].flatMap(rubricWarnings))
    onWarning(warning);
  return runPlan(plan, {
    folder,
    jobs,
    resume,
    overwrite,
    redact,
    maxCost,
    signal,
    onWarning,
    argumentsOf: (scenario) => command ?? (scenario.shell ? [] : executableOf(scenario.agent as string, options).args),
    versionOf: command ? undefined : async ({ agent, shell }) => (shell ? undefined : versionOf(agent as string)),
    record({ id, scenario, variant, repeat }, saving) {
      onStatus?.(id, { turn: 0, phase: "starting", elapsed: 0 });
      return recordRun(scenario, {
        ...options,
        ...saving,
        repeat,
        variant: Object.keys(variant).length ? variant : undefined,
        overwrite: overwrite || resume,
        onStatus: (status) => onStatus?.(id, status),
        onWarning: (message) => onWarning(`${id}: ${message}`),
      });
    },
    onGraded: (run, recording) => replaceScreens(folder, run, recording),
    onResult: (result, { id }, isResumed) => onResult?.(id, result, isResumed),
  });
}

/**
 * Records and grades scenarios over their matrix and repeats, as `tuicast run` does. Look at `status`: neither a failed
 * check nor a run that cannot be recorded throws.
 *
 * @throws {InputError} if a scenario or an option is faulty, before anything runs.
 */
export async function runSuite(
  scenarios: string | ScenarioData | readonly (string | ScenarioData)[],
  options: SuiteOptions,
): Promise<Report> {
  checkOptions(options);
  const { output, repeat, shard, agent, command, minPassRate, failOnRegression } = options;
  const loaded = (await scenariosFrom(scenarios, "scenario")).map((scenario) => withOverrides(scenario, { agent }));
  if (loaded.length === 0) throw inputError("bad-option", "runSuite needs a scenario");
  const idle = command ? undefined : loaded.find(({ steps }) => !steps?.length);
  if (idle) {
    const advice = "To grade bundles by it, use `tuicast check`";
    throw inputError("bad-scenario", `${idle.file ?? idle.name ?? "the scenario"} has no steps to run`, { advice });
  }
  const plan = planSuite(loaded, { repeat, shard, defaults: { size: formatSize(DEFAULTS.size) } });
  const agents = plan.variants.flatMap(({ scenario }) => (scenario.shell ? [] : (scenario.agent as string)));
  refuseForSeveral([...new Set(agents)], options);
  const [json, summary] = [join(output, "report.json"), join(output, "summary.md")];
  for (const path of [json, summary]) await checkReportPath(path);
  // Read first, so that a faulty one costs no run, and so that it may be the report that this suite replaces.
  const baseline = await baselineOf([...new Set(plan.variants.map(({ rubric }) => rubric))], options);
  options.onPlan?.(plan.runs.map(({ id }) => id));
  const report = buildReport(await recordAll(plan, options), minPassRate, {
    baseline,
    failOnRegression,
    otherShards: plan.otherShards,
  });
  options.onReport?.(report);
  await writeWholeFile(json, `${safeJson(report)}\n`);
  await writeWholeFile(summary, markdownReport(report));
  return withSources(report, { scenarios: loaded });
}
