import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { json, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { eventfulBundle } from "./helpers/graded.ts";

const [low, medium, changelog] = ["sum-low", "sum-medium", "changelog"].map((name) => recordingPath(`${name}.tuicast`));
const sum = recordingPath("sum.yaml");
const rubric = (...checks) =>
  scratchFile("rubric.yaml", `expect:\n${checks.map((check) => `  - ${check}\n`).join("")}`);

describe("check", () => {
  test("passes the examples' bundles, each by the rubric with its scenario's name", async () => {
    const report = await json(["check", low, medium, changelog, "--rubric", sum, recordingPath("changelog.yaml")]);
    expect(report).toMatchObject({ status: "passed", runs: 3, passRate: 1 });
    expect(report.variants.map(({ scenario, checks }) => [scenario, checks.length])).toEqual([
      ["changelog", 9],
      ["sum", 4],
      ["sum", 3],
    ]);
  });

  test("tells apart two runs with the same tools and answer, and shows why", async () => {
    const file = rubric("tools: [shell, read, shell]", "answer: 'total: 18'", "max: {toolOutputLines: 0}");
    expect((await tuicast(["check", "--rubric", file, low])).status).toBe(0);
    const { status, stdout } = await tuicast(["check", medium, "--rubric", file]);
    expect(status).toBe(1);
    expect(stdout).toContain(`FAIL max: {toolOutputLines: 0}  (${file}:4`);
    expect(stdout).toMatch(/expected +at most 0 lines.*\n +found +3 lines/);
    expect(stdout).toMatch(/> +\d+ │ +┃ +b\.txt/);
    const [, at] = /tuicast scrub \S+ --at (\S+)/.exec(stdout);
    expect(await output(["frame", medium, "--at", at])).toMatch(/┃ +18\n/);
  });

  test("leaves a failure's screen as text and PNG, with the time of its frame, and writes every report", async () => {
    const folder = scratch();
    const [junit, markdown, screens] = ["junit.xml", "summary.md", "screens"].map((name) => join(folder, name));
    const flags = ["--json", "--junit", junit, "--markdown", markdown, "--screens", screens];
    const { stdout } = await tuicast(["check", await eventfulBundle(), "--rubric", rubric("never: failing"), ...flags]);
    expect(readdirSync(screens)).toEqual(["test.check-1.at-6.1s.png", "test.check-1.at-6.1s.txt"]);
    const { screen } = JSON.parse(stdout).results[0].checks[0];
    expect(readFileSync(screen.png).subarray(1, 4).toString()).toBe("PNG");
    expect(readFileSync(screen.png.replace(/png$/, "txt"), "utf8")).toBe(`${screen.text}\n`);
    for (const file of [junit, markdown]) expect(readFileSync(file, "utf8")).toContain(screen.png);
  });

  test("exits with the most serious status, and still reports the other runs", async () => {
    const file = rubric("answer: total");
    const [failing, cut] = [await eventfulBundle(), await eventfulBundle({ manifest: { ended: "timeout" } })];
    const statusOf = async (...args) => (await tuicast(["check", low, ...args, "--rubric", file])).status;
    expect(await statusOf(failing)).toBe(1);
    expect(await statusOf(failing, "--min-pass-rate", "50%")).toBe(0);
    expect(await statusOf(failing, cut)).toBe(3);
    const { status, stdout, stderr } = await tuicast(["check", low, cut, "missing.tuicast", "--rubric", file]);
    expect([status, stderr]).toEqual([2, "error: missing.tuicast: cannot read: no such file or folder\n"]);
    expect(stdout).toContain("ERROR 1 of 1 graded run passed (100%), 2 errors");
  });

  test.each([
    [[low], "pass --rubric"],
    [["--rubric", sum], "at least one bundle"],
    [[scratch(), "--rubric", sum], "no *.tuicast file"],
    [[low, "--rubric", scratchFile("empty.yaml", "# nothing yet\n")], "there are no checks"],
    [[recordingPath("opencode/v2-low.cast"), "--rubric", rubric("not: {tool: a}")], "a plain cast has none"],
    [[changelog, "--rubric", sum, "--rubric", rubric("answer: a")], 'no rubric fits: its scenario is "changelog"'],
    [[low, "--rubric", sum, "--min-pass-rate", "120"], "expected a share"],
  ])("refuses what could only pass by accident (%#)", async (args, message) => {
    expect(await tuicast(["check", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("runs nothing that a bundle or a rubric names", async () => {
    const mark = join(scratch(), "ran");
    const command = `touch ${mark}`;
    const verify = JSON.stringify({ command, passed: true, seconds: 0, output: "" });
    const bundle = await eventfulBundle({ manifest: { command: ["touch", mark] }, members: { "verify.json": verify } });
    await output(["check", bundle, "--rubric", scratchFile("r.yaml", `verify: {run: ${command}}`)]);
    expect(existsSync(mark)).toBe(false);
  });

  test("--init writes a rubric that its run passes, and replaces no file unasked", async () => {
    const file = join(scratch(), "rubric.yaml");
    await output(["check", "--init", changelog, "-o", file]);
    expect(readFileSync(file, "utf8")).toBe(await output(["check", "--init", changelog]));
    expect((await json(["check", changelog, "--rubric", file])).status).toBe("passed");
    expect((await tuicast(["check", "--init", low, "-o", file])).stderr).toContain("already exists");
    await output(["check", "--init", low, "-o", file, "--overwrite"]);
    expect(readFileSync(file, "utf8")).toBe(await output(["check", "--init", low]));
  });
});
