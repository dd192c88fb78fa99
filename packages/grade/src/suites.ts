import { basename, dirname } from "node:path";
import { groupBy, inputError } from "@tuicast/base";
import type { Manifest, SuitePlan } from "@tuicast/bundle";
import { MOST_RUNS, runsOfPlan, variantOfRun } from "./suite-plan.ts";

// Tells which bundles in some folders make up a suite, which of its runs are missing, and what other suites left there.

export interface MissingRun {
  /** Its name, such as `sum.low.1`. */
  run: string;
  /** Such as `3/3`, if the suite has shards. */
  shard?: string;
  /** The folder that its killed recorder left. */
  partial?: string;
}

/** A bundle or a partial folder. What cannot be read has no manifest. */
export interface Stored {
  path: string;
  isPartial: boolean;
  manifest?: Pick<Manifest, "suite" | "scenario" | "agent" | "startedAt" | "source">;
}

export interface Completeness {
  /** The runs of the suite that are not there, each with its name in `run`. */
  missing: MissingRun[];
  /** Bundles of another suite, which are not graded. */
  leftovers: string[];
}

interface StoredRun extends Stored {
  run: string;
  startedAt: number;
  plan?: SuitePlan;
}

/** The runs of one scenario that one suite recorded, with one version of the agent. */
interface Batch {
  scenario?: string;
  plan?: SuitePlan;
  planKey: string;
  members: StoredRun[];
}

function storedRunOf(stored: Stored): StoredRun {
  const { suite, startedAt = 0 } = stored.manifest ?? {};
  if (suite && (suite.repeats > MOST_RUNS || suite.variants.length * suite.repeats > 10 * MOST_RUNS)) {
    throw inputError("past-limit", `${stored.path}: its suite has more runs than tuicast would record`);
  }
  const name = basename(stored.path).replace(/(\.tuicast)?((\.\d{13})?\.partial)?$/, "");
  return { ...stored, run: suite?.run ?? name, startedAt, plan: suite };
}

/** Only `run` numbers its repeats, also in bundles that hold no plan. A reshoot copies the number. */
function isOfSuite({ manifest }: StoredRun): boolean {
  return manifest?.suite !== undefined || (manifest?.scenario?.repeat !== undefined && !manifest.source);
}

/** `--resume` keeps bundles that hold an earlier plan. They are its own if it has their run, with the same inputs. */
function wasKeptBy(plan: SuitePlan, { run, manifest }: StoredRun): boolean {
  const [wanted, own] = [plan, manifest?.suite].map((one) => variantOfRun(one?.variants ?? [], run));
  return (
    wanted !== undefined && Number(manifest?.scenario?.repeat) <= plan.repeats && (!own || own.digest === wanted.digest)
  );
}

/** The newest first. */
function batchesOf(members: readonly StoredRun[]): Batch[] {
  const byAge = members.filter(isOfSuite).sort((a, b) => b.startedAt - a.startedAt);
  const keyOf = (plan: SuitePlan | undefined): string =>
    plan ? JSON.stringify([plan.variants, plan.repeats, plan.shards]) : "";
  const resumed = groupBy(
    byAge.filter(({ manifest }) => manifest?.suite?.resumed),
    ({ plan }) => keyOf(plan),
  ).map(([newest]) => newest);
  for (const member of byAge) {
    const keeper = resumed.find(
      ({ startedAt, manifest }) => startedAt > member.startedAt && wasKeptBy(manifest?.suite as SuitePlan, member),
    );
    if (keeper) member.plan = keeper.manifest?.suite;
  }
  const scenarioOf = ({ plan, manifest }: StoredRun): string => JSON.stringify([keyOf(plan), manifest?.scenario?.name]);
  // A suite may have several agents, but one version of each. The newest versions go together, then those before them.
  const ageOfVersion = new Map<StoredRun, number>();
  for (const own of groupBy(byAge, (member) => scenarioOf(member) + member.manifest?.agent?.name)) {
    const versions = groupBy(own, ({ plan, manifest }) => plan && manifest?.agent?.version);
    for (const [age, members] of versions.entries()) for (const member of members) ageOfVersion.set(member, age);
  }
  const groups = groupBy(byAge, (member) => scenarioOf(member) + ageOfVersion.get(member));
  return groups.map((group) => {
    const { plan, manifest } = group[0];
    return { scenario: manifest?.scenario?.name, plan, planKey: keyOf(plan), members: group };
  });
}

/** A run that was killed after an earlier one of its name had finished is not finished. */
function finishedRuns(members: readonly StoredRun[]): Set<string> {
  const latest = groupBy(members, ({ run }) => run).map((attempts) =>
    attempts.reduce((a, b) => (b.startedAt > a.startedAt || (b.startedAt === a.startedAt && a.isPartial) ? b : a)),
  );
  return new Set(latest.filter(({ isPartial }) => !isPartial).map(({ run }) => run));
}

function isWhole({ plan, scenario, members }: Batch): boolean {
  const variants = plan?.variants.filter((variant) => variant.scenario === scenario) ?? [];
  return finishedRuns(members).size >= variants.length * (plan?.repeats ?? 0);
}

function shareFolder(a: Batch, b: Batch): boolean {
  const folders = new Set(a.members.map(({ path }) => dirname(path)));
  return b.members.some(({ path }) => folders.has(dirname(path)));
}

/** In a folder the newest suite counts, and besides it each scenario that a rubric names. */
function currentBatches(batches: readonly Batch[], named: readonly (string | undefined)[]): Batch[] {
  const isNamed = ({ scenario }: Batch): boolean => named.includes(scenario);
  const current: Batch[] = [];
  for (const batch of [...batches.filter(isNamed), ...batches.filter((one) => !isNamed(one))]) {
    const replaces = (newer: Batch): boolean =>
      newer.scenario === batch.scenario
        ? shareFolder(newer, batch) || !isWhole(batch)
        : newer.planKey !== batch.planKey && !isNamed(batch) && shareFolder(newer, batch);
    // A suite's scenarios stand or fall together, unless one of them was recorded again.
    const isOfCurrentPlan = (one: Batch): boolean => one.planKey === batch.planKey && one.scenario !== batch.scenario;
    const rivals = current.some(isOfCurrentPlan)
      ? current.filter(({ scenario }) => scenario === batch.scenario)
      : current;
    if (!rivals.some(replaces)) current.push(batch);
  }
  return current;
}

function missingRuns(current: readonly Batch[], loose: readonly StoredRun[]): MissingRun[] {
  const partialOf = (run: string, members: readonly StoredRun[]): string | undefined =>
    members.find((member) => member.isPartial && member.run === run)?.path;
  return groupBy(current, ({ planKey }) => planKey).flatMap((batches): MissingRun[] => {
    const { plan } = batches[0];
    // A bundle that cannot be read is an error of its own.
    const members = [...batches.flatMap((batch) => batch.members), ...loose.filter(({ manifest }) => !manifest)];
    const finished = finishedRuns(members);
    // Another suite may have recorded one of this one's scenarios since.
    const has = (list: readonly Batch[], name: string): boolean =>
      list.some(({ scenario }) => (scenario ?? "") === name);
    const planned = plan
      ? runsOfPlan(plan).filter(({ variant: { scenario } }) => has(batches, scenario) || !has(current, scenario))
      : [];
    return planned
      .filter(({ run }) => !finished.has(run))
      .map(({ run, shard }) => ({
        run,
        shard: plan && plan.shards > 1 ? `${shard}/${plan.shards}` : undefined,
        partial: partialOf(run, members),
      }));
  });
}

/** `named` are the scenarios of the rubrics. */
export function completenessOf(stored: readonly Stored[], named: readonly (string | undefined)[]): Completeness {
  const members = stored.map(storedRunOf);
  const batches = batchesOf(members);
  const current = currentBatches(batches, named);
  const left = new Set(batches.filter((batch) => !current.includes(batch)).flatMap((batch) => batch.members));
  const missing = missingRuns(
    current,
    members.filter((member) => !isOfSuite(member)),
  );
  // A recording that no plan names, and that was killed, is missing too.
  const finished = finishedRuns(members);
  const unplanned = members.filter(
    (member) =>
      member.isPartial &&
      !member.plan &&
      !left.has(member) &&
      !finished.has(member.run) &&
      !missing.some(({ run }) => run === member.run),
  );
  return {
    missing: [...missing, ...unplanned.map(({ run, path }) => ({ run, partial: path }))],
    leftovers: members.filter((member) => left.has(member) && !member.isPartial).map(({ path }) => path),
  };
}
