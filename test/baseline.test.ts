import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";

describe("against a baseline,", async () => {
  const scenario = scratchFile("hi.yaml", "expect: [screen: hi, screen: there]");
  const run = (folder, words, ...flags) =>
    tuicast(["run", scenario, "-o", folder, "--min-pass-rate", "0", ...flags, "--", "echo", words]);
  const [old, now] = [scratch(), scratch()];
  await run(old, "hi there", "--repeat", "2");
  const regressed = await run(now, "hi", "--baseline", old, "--fail-on-regression");
  const check = (rubric, ...flags) => tuicast(["check", now, "--rubric", rubric, "--min-pass-rate", "0", ...flags]);

  test("a regression fails a run only where that is asked for", async () => {
    expect(regressed.status, regressed.stderr).toBe(1);
    expect(regressed.stdout).toMatch(/screen: there .* worse, 2\/2 → 0\/1\n[\s\S]*--repeat 1\d on both sides/);
    expect((await check(scenario, "--baseline", old)).status).toBe(0);
    expect((await check(scenario, "--baseline", now, "--fail-on-regression")).status).toBe(0);
  });

  test("every form of report says what changed", async () => {
    const [junit, markdown] = [join(scratch(), "j.xml"), join(scratch(), "m.md")];
    const flags = ["--baseline", old, "--fail-on-regression", "--junit", junit, "--markdown", markdown, "--json"];
    const { status, comparison } = JSON.parse((await check(scenario, ...flags)).stdout);
    expect([status, comparison.change, "results" in comparison]).toEqual(["failed", "worse", false]);
    expect(readFileSync(junit, "utf8")).toContain('<failure message="worse, 2/2 → 0/1" type="regression"/>');
    for (const path of [junit, markdown]) expect(readFileSync(path, "utf8")).toMatch(/time \d[\s\S]*no clear change/);
  });

  test("bundles are graded by today's rubric, and a report keeps its own checks", async () => {
    const rubric = scratchFile("hi.yaml", "expect: [screen: other, {name: Renamed, screen: there}]");
    const changesFrom = async (baseline) => {
      const { comparison } = JSON.parse((await check(rubric, "--baseline", baseline, "--json")).stdout);
      return comparison.variants[0].checks.map(({ change }) => change);
    };
    expect(await changesFrom(old)).toEqual(["same", "worse"]);
    expect(await changesFrom(join(old, "report.json"))).toEqual(["new", "worse", "removed"]);
  });

  test("nothing in common is an error, and no pass", async () => {
    const other = readFileSync(join(old, "report.json"), "utf8").replaceAll('"scenario": "hi"', '"scenario": "bye"');
    const { status, stdout } = await check(
      scenario,
      "--baseline",
      scratchFile("r.json", other),
      "--fail-on-regression",
    );
    expect([status, stdout]).toEqual([3, expect.stringMatching(/bye +removed, was 2\/2[\s\S]*Nothing could be/)]);
  });

  test.each([
    [["--fail-on-regression"], "needs a --baseline"],
    [["--baseline", "absent"], "absent: cannot read"],
    [["--baseline", scratchFile("r.json", '{"results": [')], "r.json: not JSON"],
    [["--baseline", scratchFile("r.json", '{"name": "a"}')], "results must be of type array"],
    [["--baseline", scratchFile("r.json", '{"results": []}')], "the baseline has no graded run"],
  ])("a faulty one is refused before anything runs (%#)", async (flags, message) => {
    const { status, stderr } = await run(scratch(), "hi", ...flags);
    expect([status, stderr, stderr.includes("Running")]).toEqual([2, expect.stringContaining(message), false]);
  });

  test("its bundles are never written over", async () => {
    const link = join(scratch(), "link");
    symlinkSync(old, link);
    for (const folder of [old, link])
      expect((await run(folder, "hi", "--baseline", old, "--overwrite")).stderr).toContain(
        "would land in the baseline",
      );
  });
});

test("the report says how cost, tokens, time and calls moved", async () => {
  const low = recordingPath("sum-low.tuicast");
  const { stdout } = await tuicast(["check", low, "--rubric", recordingPath("sum.yaml"), "--baseline", low]);
  expect(stdout).toMatch(/cost \$[\d.]+ \(same\) · tokens [\d,]+ \(same\) · time .* · tool calls 3 \(same\)/);
});

describe("against the baseline of a whole suite,", async () => {
  const sized = (sizes) => scratchFile("hi.yaml", `matrix: {size: [${sizes}]}\nexpect: [screen: hi]`);
  const [old, first, today] = [scratch(), scratch(), sized("40x5, 50x5, 70x5")];
  await tuicast(["run", sized("40x5, 50x5, 60x5"), "-o", old, "--", "echo", "hi"]);
  const compared = async (command, program = []) => {
    const { status, stdout } = await tuicast([
      ...command,
      "--baseline",
      old,
      "--fail-on-regression",
      "--json",
      ...program,
    ]);
    const { comparison, notes } = JSON.parse(stdout);
    return { status, notes, changes: comparison.variants.map(({ variant, change }) => `${variant.size} ${change}`) };
  };
  const shard = (part, folder = scratch(), word = "hi") =>
    compared(["run", today, "-o", folder, "--shard", part, "--min-pass-rate", "0"], ["--", "echo", word]);

  test("a shard calls removed only what the suite has lost, and so does a check of that shard", async () => {
    const run = await shard("1/3", first);
    expect(run).toMatchObject({ status: 0, changes: ["40x5 same", "60x5 removed"] });
    expect(run.notes).toContainEqual(expect.stringContaining("1 variant is not compared"));
    expect(await compared(["check", first, "--rubric", today, "--allow-missing"])).toEqual(run);
  });

  test("a shard fails on a regression of its own, but not for having nothing to compare", async () => {
    expect(await shard("2/3", scratch(), "bye")).toMatchObject({ status: 1, changes: ["50x5 worse", "60x5 removed"] });
    expect(await shard("3/3")).toMatchObject({ status: 0, changes: ["70x5 new", "60x5 removed"] });
    expect(await shard("4/4")).toMatchObject({ status: 0, changes: ["60x5 removed"] });
  });
});
