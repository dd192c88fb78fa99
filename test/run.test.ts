import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { describe, expect, test, vi } from "vitest";
import { CLI, json, ROOT, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { parseScenario } from "./helpers/scenarios.ts";
import { inTerminal } from "./helpers/terminal.ts";

const listing = (folder) =>
  readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .map((name) => name.replace(/at-[\d.]+s/, "at-T"))
    .sort();

test("the scenario in tuicast's skill is a valid one", () => {
  const [, source] = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, "skills/tuicast/SKILL.md"), "utf8"));
  expect(parseScenario(source, "SKILL.md").expect).toHaveLength(3);
});

describe("run, with another program", () => {
  const sizes = () =>
    scratchFile(
      "sizes.yaml",
      "matrix: {size: [40x5, 60x5]}\nexpect:\n  - screen: 5 60\n  - {changed: made, exact: true}\n",
    );
  // `mkdir` would fail in a workspace that another run had used.
  const PROGRAM = ["--", "sh", "-c", "mkdir made && touch made/it && stty size"];

  test("keeps every bundle, with a picture of each failure, and gates on the pass rate", async () => {
    const [file, folder] = [sizes(), scratch()];
    const run = (...flags) => tuicast(["run", file, "-o", folder, "--repeat", "2", "-j", "3", ...flags, ...PROGRAM]);
    const { status, stdout } = await run();
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/✗ 0\/2 +0% +screen: "5 60".*\n +✓ 2\/2 +100% +changed/),
    ]);
    const failed = (id) => [`${id}.check-1.at-T.png`, `${id}.check-1.at-T.txt`, `${id}.tuicast`];
    const kept = ["sizes.60x5.1.tuicast", "sizes.60x5.2.tuicast", "summary.md"];
    expect(listing(folder)).toEqual(["report.json", ...failed("sizes.40x5.1"), ...failed("sizes.40x5.2"), ...kept]);

    const resumed = await run("--resume", "--min-pass-rate", "0.5");
    expect([resumed.status, resumed.stderr.match(/recorded earlier/g).length]).toEqual([0, 4]);
    const startTimes = () =>
      Promise.all(kept.slice(0, 2).map(async (name) => (await openRecording(join(folder, name))).manifest.startedAt));
    const before = await startTimes();
    expect([(await run()).status, await startTimes()]).toEqual([2, before]);
    const again = await run("--overwrite");
    expect([again.status, again.stderr]).toEqual([1, expect.not.stringContaining("recorded earlier")]);
    expect(Math.min(...(await startTimes()))).toBeGreaterThan(Math.max(...before));
    // The pictures of the earlier failures are gone, and no bundle was set aside.
    expect(listing(folder)).toHaveLength(10);
  });

  test("with --jobs has that many runs under way at once", async () => {
    const [file, meeting] = [scratchFile("meet.yaml", "timeout: 20\nexpect: [screen: met]"), scratch()];
    const meet = `cd ${meeting}; touch $$; until [ $(ls | wc -l) = 2 ]; do sleep 0.05; done; echo met`;
    const flags = ["-o", scratch(), "--repeat", "2", "--jobs", "2"];
    const { status, stdout } = await tuicast(["run", file, ...flags, "--", "sh", "-c", meet]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("2 of 2 runs passed")]);
  });

  test("in shards gives, through check, the report of the whole suite", async () => {
    const [file, folder] = [sizes(), scratch()];
    const reports = [];
    for (const shard of ["1/3", "2/3", "3/3"]) {
      const flags = ["-o", join(folder, shard[0]), "--shard", shard, "--repeat", "2", "--json"];
      reports.push(JSON.parse((await tuicast(["run", file, ...flags, ...PROGRAM])).stdout));
    }
    expect(reports.map(({ runs }) => runs)).toEqual([2, 1, 1]);
    const combined = await json(["check", folder, "--rubric", file, "--min-pass-rate", "50"]);
    expect(combined.variants).toMatchObject([
      { variant: { size: "40x5" }, failed: 2 },
      { variant: { size: "60x5" }, passed: 2 },
    ]);
    const facts = ({ path, status, variant, repeat, seconds }) =>
      JSON.stringify([path, status, variant, repeat, seconds]);
    expect(combined.results.map(facts).sort()).toEqual(reports.flatMap(({ results }) => results.map(facts)).sort());
  });

  test("of a shard with no runs is no obstacle to check, unless it is all there is", async () => {
    const [file, full, empty] = [sizes(), scratch(), scratch()];
    for (const shard of ["1/3", "2/3"]) await tuicast(["run", file, "-o", full, "--shard", shard, ...PROGRAM]);
    await tuicast(["run", file, "-o", empty, "--shard", "3/3", ...PROGRAM]);
    expect(await json(["check", full, empty, "--rubric", file, "--min-pass-rate", "0"])).toMatchObject({ runs: 2 });
    expect((await tuicast(["check", empty, "--rubric", file])).stderr).toContain("the folder has no *.tuicast file");
  });

  test("keeps its own reports where --junit cannot be written", async () => {
    const folder = scratch();
    expect((await tuicast(["run", sizes(), "-o", folder, "--junit", folder, ...PROGRAM])).status).toBe(2);
    expect(listing(folder)).toEqual(expect.arrayContaining(["report.json", "summary.md"]));
  });

  test("reports a time-out as an error, not as a failed check", async () => {
    const folder = scratch();
    const file = scratchFile("slow.yaml", "timeout: 1\nexpect: [screen: never]");
    const { status, stdout } = await tuicast([
      "run",
      file,
      "-o",
      folder,
      "--junit",
      join(folder, "j.xml"),
      "--",
      "sleep",
      "600",
    ]);
    expect([status, stdout]).toEqual([3, expect.stringContaining("no run was graded, 1 error")]);
    expect(readFileSync(join(folder, "j.xml"), "utf8")).toContain('failures="0" errors="1"');
    expect(listing(folder)).toContain("slow.1.error.at-T.png");
  });

  test("shows live progress, and on ctrl+c saves the run under way and starts no other", async () => {
    const folder = scratch();
    const file = scratchFile("long.yaml", "expect: [screen: x]");
    const terminal = inTerminal([
      process.execPath,
      CLI,
      "run",
      file,
      "-o",
      folder,
      "--repeat",
      "3",
      "--",
      "sleep",
      "600",
    ]);
    await terminal.waitFor(/● 0\/3 done · long\.1 .* [1-9]\d*s/);
    terminal.send("\x03");
    await terminal.waitFor(/same command with --resume/);
    expect((await terminal.exited).status).toBe(3);
    await vi.waitFor(() => expect(existsSync(join(folder, "long.1.tuicast"))).toBe(true));
    expect(JSON.parse(readFileSync(join(folder, "report.json"), "utf8"))).toMatchObject({ errors: 1, skipped: 2 });
  });

  test.each([
    [["--shard", "0/2"], "--shard: expected i/n"],
    [["--repeat", "1.5"], "--repeat: expected a whole number"],
    [["--max-cost", "cheap"], "--max-cost: expected US dollars"],
    [["--resume", "--overwrite"], "cannot be used with"],
    [[], "has no steps to run"],
  ])("refuses %j before it records", async (flags, message) => {
    const folder = join(scratch(), "out");
    expect(await tuicast(["run", sizes(), "-o", folder, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(folder)).toBe(false);
  });
});
