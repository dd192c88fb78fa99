import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";

/** The text of each form of a report, by name. */
async function reportsOf(args) {
  const [junit, markdown] = [join(scratch(), "j.xml"), join(scratch(), "m.md")];
  const { status, stdout } = await tuicast([...args, "--junit", junit, "--markdown", markdown]);
  const json = (await tuicast([...args, "--json"])).stdout;
  return {
    status,
    json: JSON.parse(json),
    all: [stdout, json, readFileSync(junit, "utf8"), readFileSync(markdown, "utf8")],
  };
}

describe("check of a folder", async () => {
  const scenario = scratchFile("hi.yaml", "expect: [screen: hi]");
  const run = (folder, ...flags) => tuicast(["run", scenario, "-o", folder, "-j", "3", ...flags, "--", "echo", "hi"]);
  const check = (folder, ...flags) => ["check", folder, "--rubric", scenario, ...flags];
  const twoShards = scratch();
  for (const shard of ["1/3", "2/3"]) await run(twoShards, "--repeat", "3", "--shard", shard);

  test("names a missing shard in every report and exits with 3, unless that is allowed", async () => {
    const { status, json, all } = await reportsOf(check(twoShards));
    expect([status, json]).toMatchObject([3, { status: "error", passed: 2, missing: [{ run: "hi.3", shard: "3/3" }] }]);
    for (const report of all) expect(report).toMatch(/hi\.3.*3\/3|3\/3.*hi\.3/s);
    expect(all[2]).toContain('errors="1"');
    const allowed = await reportsOf(check(twoShards, "--allow-missing"));
    expect([allowed.status, allowed.all[0], allowed.all[2]]).toEqual([
      0,
      expect.stringContaining("hi.3"),
      expect.stringContaining('errors="0"'),
    ]);
  });

  test("asks nothing of a bundle that is named by itself", async () => {
    expect((await tuicast(check(join(twoShards, "hi.1.tuicast")))).status).toBe(0);
  });

  test("counts neither what an earlier suite left nor what macOS adds, and counts what --resume kept", async () => {
    const folder = scratch();
    cpSync(twoShards, folder, { recursive: true });
    await run(folder, "--overwrite");
    writeFileSync(join(folder, "._hi.1.tuicast"), "\0\x05\x16\x07");
    const { status, json, all } = await reportsOf(check(folder));
    expect([status, json]).toMatchObject([0, { runs: 1, leftovers: [join(folder, "hi.2.tuicast")] }]);
    for (const report of all) expect(report).toContain("left by another suite");
    await run(folder, "--resume", "--repeat", "3");
    expect((await reportsOf(check(folder))).json).toMatchObject({ status: "passed", runs: 3, leftovers: [] });
  });

  test("takes no shard of another program for its own", async () => {
    const folder = scratch();
    await tuicast(["run", scenario, "-o", folder, "--repeat", "3", "--shard", "3/3", "--", "echo", "hi", "again"]);
    cpSync(twoShards, folder, { recursive: true });
    expect((await tuicast(check(folder))).status).toBe(3);
  });

  test("names a run that was killed, and never passes with no run at all", async () => {
    const folder = scratch();
    const waitForEnd = ["--", "sh", "-c", "echo hi; read line"];
    const slow = scratchFile("hi.yaml", "steps: [sleep: 600]\nexpect: [screen: hi]");
    const running = tuicast(["run", slow, "-o", folder, "--repeat", "2", ...waitForEnd], {
      env: { TMPDIR: scratch() },
    });
    await vi.waitFor(
      () => expect(readFileSync(join(folder, "hi.1.tuicast.partial/run.json"), "utf8")).toContain('"suite"'),
      60_000,
    );
    running.child.kill("SIGKILL");
    await running;
    const { status, stdout } = await tuicast(check(folder, "--allow-missing"));
    expect([status, stdout]).toEqual([
      3,
      expect.stringMatching(/hi\.1, hi\.2\n.*tuicast recover \S+hi\.1\.tuicast\.partial/),
    ]);
  });
});

test("--resume keeps a run after a file manager or an editor has been in its workspace", async () => {
  const [workspace, folder] = [scratch(), scratch()];
  const scenario = scratchFile("hi.yaml", `workspace: ${workspace}\nexpect: [screen: hi]`);
  const resume = async () => (await tuicast(["run", scenario, "-o", folder, "--resume", "--", "echo", "hi"])).stderr;
  await resume();
  for (const name of [".DS_Store", "._a.txt", "Thumbs.db", ".a.txt.swp", "a.txt~"])
    writeFileSync(join(workspace, name), "x");
  expect(await resume()).toContain("recorded earlier");
  writeFileSync(join(workspace, ".env"), "x");
  expect(await resume()).toContain("so it is recorded again");
});

test("every form of a report says that the model was scripted, and that the cost is made up", async () => {
  const rubric = scratchFile("r.yaml", "expect: [answer: '18']");
  const { json, all } = await reportsOf(["check", recordingPath("sum-low.tuicast"), "--rubric", rubric]);
  expect(json).toMatchObject({ scripted: true, results: [{ scripted: true }] });
  for (const report of all) expect(report).toMatch(/The model was scripted.*its cost is made up/);
});

test("`changed` sees what git ignores where it names it, and stores none of its content", async () => {
  const checks = [
    "not: {changed: [.env]}",
    "not: {changed: .git/hooks}",
    "not: {changed: node_modules}",
    "changed: '*.env'",
    "not: {changed: '**/*.js'}",
    "{changed: [], exact: true}",
    "not: {patch: private}",
  ];
  const scenario = scratchFile(
    "env.yaml",
    `files: {.gitignore: .env}\nexpect:\n${checks.map((check) => `  - ${check}\n`).join("")}`,
  );
  const work =
    "echo private > .env; mkdir -p .git/hooks node_modules/a; touch .git/hooks/pre-commit node_modules/a/b.js";
  const { stdout } = await tuicast(["run", scenario, "-o", scratch(), "--json", "--", "sh", "-c", work]);
  expect(
    JSON.parse(stdout)
      .results[0].checks.map(({ status }) => status)
      .join(" "),
  ).toBe("failed failed failed passed passed passed passed");
});

test("`run` refuses a mistyped tool before it records, and warns of text that looks like a regex", async () => {
  const folder = join(scratch(), "out");
  const run = (check) => tuicast(["run", scratchFile("a.yaml", `expect:\n  - ${check}`), "-o", folder, "--", "true"]);
  expect(await run("not: {tool: shel}")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a\.yaml:2: .*"shell"/),
  });
  mkdirSync(folder);
  expect(await run("never: /un?able/")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("looks like a regex"),
  });
});
