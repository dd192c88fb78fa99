import { copyFileSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@tuicast/base";
import { agentSettings } from "@tuicast/scenario";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { scratch } from "../../../../test/helpers/cli.ts";
import { eventfulBundle } from "../../../../test/helpers/graded.ts";
import { parseScenario } from "../../../../test/helpers/scenarios.ts";
import { withOverrides } from "../overrides.ts";
import { planSuite } from "./plan.ts";
import { runPlan } from "./suite.ts";

const scenario = (name, more = "", checks = "[answer: done]") =>
  parseScenario(`expect: ${checks}\n${more}`, `${name}.yaml`);
const ids = ({ runs }) => runs.map(({ id }) => id);

describe("a plan", () => {
  test("has every variant with its values in place, once before any repeats", () => {
    const plan = planSuite([scenario("a", "matrix: {verbosity: [low, high, low], model: p/m, size: 80X24}")], {
      repeat: 2,
    });
    expect(ids(plan)).toEqual(
      ["high.p_m.80x24.1", "low.p_m.80x24.1", "high.p_m.80x24.2", "low.p_m.80x24.2"].map((id) => `a.${id}`),
    );
    expect(plan.runs[0].scenario).toMatchObject({
      files: {},
      size: { cols: 80 },
      opencode: { verbosity: "high", model: "p/m" },
    });
  });

  test("gives each agent its own block, and the top-level model where that has none", () => {
    const more = "matrix: {agent: [opencode, codex]}\nmodel: p/m\ncodex: {model: own}";
    const checks = "[answer: a, {answer: b, when: {agent: codex, model: own}}]";
    const { runs } = planSuite([scenario("a", more, checks)]);
    expect(runs.map((run) => [run.id, agentSettings(run.scenario).model])).toEqual([
      ["a.codex.1", "own"],
      ["a.opencode.1", "p/m"],
    ]);
    const narrowed = withOverrides(scenario("a", more, checks), { agent: "opencode" });
    expect(ids(planSuite([narrowed]))).toEqual(["a.opencode.1"]);
  });

  test("splits into even shards that have each run once, in whatever order the files come", () => {
    const names = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,4}$/), { minLength: 1, maxLength: 5 });
    const small = fc.integer({ min: 1, max: 7 });
    fc.assert(
      fc.property(names, small, small, (list, repeat, count) => {
        const scenarios = list.map((name) => scenario(name, "matrix: {verbosity: [low, high]}"));
        const shardsOf = (all) =>
          Array.from({ length: count }, (_, n) => ids(planSuite(all, { repeat, shard: { index: n + 1, count } })));
        const shards = shardsOf(scenarios);
        const sizes = shards.map((shard) => shard.length);
        expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
        expect(shards.flat().sort()).toEqual(ids(planSuite(scenarios, { repeat })).sort());
        expect(shardsOf(scenarios.toReversed())).toEqual(shards);
      }),
    );
  });

  test("keeps a name from leaving the folder", () => {
    expect(ids(planSuite([scenario("a", "name: ../../b c")]))).toEqual(["_._.._b_c.1"]);
  });

  test.each([
    [[scenario("a"), scenario("b", "name: a")], 'b.yaml: a.yaml is also named "a"'],
    [[scenario("a b"), scenario("A_b")], "would both be saved as"],
    [[scenario("a", "", "[]")], "there are no checks"],
    [[scenario("a", "matrix: {agent: [codex, opencode]}\nmodel: sonnet")], "a.yaml:3: expected provider/id"],
    [
      [scenario("a", "matrix: {agent: [opencode, codex]}\nscript:\n- tools: [name: webfetch]")],
      'a.yaml:4: Codex has no tool that does what "webfetch" does',
    ],
    [[scenario("a", "", "[{answer: a, when: {agent: codex}}]")], "no check applies to a run with agent=opencode"],
    [[scenario("a", "", "[{answer: a, when: {verbosity: low}}]")], "but no run sets it"],
    [[scenario("a", "matrix: {model: [a/b]}", "[{answer: a, when: {model: a/c}}]")], "can match nothing"],
    [
      [scenario("a", "matrix: {model: [a/b, a/c]}", "[{answer: a, when: {model: a/c}}]")],
      "no check applies to a run with agent=opencode model=a/b",
    ],
  ])("is refused before anything runs (%#)", (scenarios, message) =>
    expect(() => planSuite(scenarios)).toThrow(message),
  );
});

describe("a suite", () => {
  const [good, throttled, wrong] = [{}, { manifest: { ended: "timeout" } }, { answer: "no" }];
  const save = async (kind, { output, suite }) =>
    copyFileSync(await eventfulBundle({ ...kind, manifest: { ...kind.manifest, suite } }), output);
  const statuses = (results) => results.map(({ status }) => status).join(" ");
  /** Stands in for the recorder: run `n` gives the n-th bundle, and costs five cents. */
  const giving = (...bundles) => vi.fn(({ repeat }, saving) => save(bundles[repeat - 1] ?? good, saving));
  const plan = (repeat, ...args) => planSuite([scenario("a", ...args)], { repeat });

  test("runs `jobs` at a time", async () => {
    let [active, most] = [0, 0];
    const record = async (_run, saving) => {
      most = Math.max(most, ++active);
      await vi.waitFor(() => expect(most).toBeGreaterThanOrEqual(3), 60_000);
      await save(good, saving);
      active--;
    };
    expect(await runPlan(plan(7), { folder: scratch(), record, jobs: 3 })).toHaveLength(7);
    expect(most).toBe(3);
  });

  test("starts no run once its budget is spent, and a resumed one goes on", async () => {
    const options = { folder: scratch(), record: giving(), maxCost: 0.1 };
    expect(statuses(await runPlan(plan(4), options))).toBe("passed passed skipped skipped");
    expect(statuses(await runPlan(plan(4), { ...options, resume: true }))).toBe("passed passed passed passed");
    expect(options.record).toHaveBeenCalledTimes(4);
  });

  test("when resumed keeps failures, records errors again, and loses no bundle", async () => {
    const folder = scratch();
    expect(statuses(await runPlan(plan(4), { folder, record: giving(good, wrong, throttled) }))).toBe(
      "passed failed error passed",
    );
    await expect(runPlan(plan(4), { folder, record: giving() })).rejects.toThrow("Pass --resume");
    writeFileSync(join(folder, "a.4.tuicast"), "PK damaged");
    const record = giving();
    expect(statuses(await runPlan(plan(4), { folder, record, resume: true }))).toBe("passed failed passed passed");
    expect(record.mock.calls.map(([run]) => run.id)).toEqual(["a.3", "a.4"]);
    expect(readdirSync(folder)).toContain("a.3.tuicast.old-1");
  });

  test("when resumed grades anew after a change to the rubric, and records anew after one to a skill", async () => {
    const skill = scratch();
    const options = { folder: scratch(), record: giving(), resume: true };
    const run = (checks) => runPlan(plan(1, `skills: [${skill}]`, checks), options);
    await run();
    expect(statuses(await run("[answer: other]"))).toBe("failed");
    expect(options.record).toHaveBeenCalledTimes(1);
    writeFileSync(join(skill, "SKILL.md"), "edited");
    await run();
    expect(options.record).toHaveBeenCalledTimes(2);
  });

  test("when resumed records anew after an edit made during the run, and for another program", async () => {
    const skill = scratch();
    const record = vi.fn(async (_run, saving) => {
      writeFileSync(join(skill, "SKILL.md"), "edited");
      await save(good, saving);
    });
    const options = { folder: scratch(), record, resume: true };
    const callsAfter = async (...program) => {
      await runPlan(plan(1, `skills: [${skill}]`), { ...options, argumentsOf: () => program });
      return record.mock.calls.length;
    };
    expect([await callsAfter("a"), await callsAfter("a"), await callsAfter("a"), await callsAfter("b")]).toEqual([
      1, 2, 2, 3,
    ]);
  });

  test("when resumed reads the fingerprint of a bundle without a plan from the file beside it", async () => {
    const options = { folder: scratch(), record: giving(), resume: true };
    copyFileSync(await eventfulBundle(), join(options.folder, "a.1.tuicast"));
    copyFileSync(await eventfulBundle(), join(options.folder, "a.2.tuicast"));
    mkdirSync(join(options.folder, ".inputs"));
    writeFileSync(join(options.folder, ".inputs/a.2"), "of another scenario");
    await runPlan(plan(2), options);
    expect(options.record.mock.calls.map(([run]) => run.id)).toEqual(["a.2"]);
  });

  test("records nothing where its folder is a file, or holds what a killed suite left", async () => {
    const [folder, record] = [scratch(), giving()];
    mkdirSync(join(folder, "a.2.tuicast.partial"));
    await expect(runPlan(plan(2), { folder, record })).rejects.toThrow("Pass --resume");
    await expect(runPlan(plan(2), { folder: await eventfulBundle(), record })).rejects.toThrow("-o takes a folder");
    expect(record).not.toHaveBeenCalled();
  });

  test("goes on after a scenario that cannot start, and does not try that one again", async () => {
    const record = vi.fn(async ({ scenario }, saving) => {
      if (scenario.name === "a") throw new InputError("no such program");
      await save(good, saving);
    });
    const runs = planSuite([scenario("a"), scenario("b")], { repeat: 2 });
    expect(statuses(await runPlan(runs, { folder: scratch(), record }))).toBe("error passed error passed");
    expect(record).toHaveBeenCalledTimes(3);
  });

  test("keeps its verdict where a picture cannot be made", async () => {
    const onWarning = vi.fn();
    const onGraded = () => Promise.reject(new Error("no canvas"));
    expect(statuses(await runPlan(plan(1), { folder: scratch(), record: giving(wrong), onGraded, onWarning }))).toBe(
      "failed",
    );
    expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("no canvas"));
  });

  test("is refused where its bundles would land in the workspace", async () => {
    const workspace = scratch();
    mkdirSync(join(workspace, "out"));
    const link = join(scratch(), "link");
    symlinkSync(workspace, link);
    for (const folder of [join(workspace, "out"), join(link, "new")]) {
      const running = runPlan(plan(1, `workspace: ${workspace}`), { folder, record: giving() });
      await expect(running).rejects.toThrow("is inside the workspace");
    }
  });
});
