import { execFileSync } from "node:child_process";
import { openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { eventfulBundle, graded } from "../../../test/helpers/graded.ts";
import { hasProgram } from "../../../test/helpers/programs.ts";
import { parseScenario } from "../../../test/helpers/scenarios.ts";
import { grade } from "./grade.ts";
import { buildReport } from "./report.ts";
import { junitReport } from "./reports/junit.ts";
import { markdownReport } from "./reports/markdown.ts";
import { textReport } from "./reports/text.ts";
import { rubricOf } from "./rubric.ts";
import { starterRubric } from "./starter.ts";

async function run(repeat, { answer, verbosity = "low", ...manifest } = {}) {
  const scenario = { name: "fix", variant: { verbosity }, repeat };
  const path = await eventfulBundle({ answer, manifest: { scenario, settings: { verbosity }, ...manifest } });
  return graded(path, ["answer: done", "tools: [shell]"]);
}

const suite = () =>
  Promise.all([
    run(1),
    run(2, { answer: "No idea" }),
    run(3, { answer: "Sorry" }),
    run(4, { ended: "timeout", reason: "throttled", answer: "" }),
    run(1, { verbosity: "high" }),
  ]);

describe("rates", () => {
  test("are per variant and per check, and leave out runs that were cut short", async () => {
    const report = buildReport(await suite());
    expect(report).toMatchObject({
      status: "error",
      runs: 5,
      passed: 2,
      failed: 2,
      errors: 1,
      passRate: 0.5,
      cost: 0.25,
    });
    expect(report.variants).toMatchObject([
      { variant: { verbosity: "high" }, passRate: 1 },
      { variant: { verbosity: "low" }, passRate: 1 / 3, seconds: 80, checks: [{ passRate: 1 / 3 }, { passRate: 1 }] },
    ]);
  });

  test("pass a gate that they meet exactly", async () => {
    const runs = (await suite()).filter(({ status }) => status !== "error");
    expect([undefined, 0.51, 0.5].map((gate) => buildReport(runs, gate).status)).toEqual([
      "failed",
      "failed",
      "passed",
    ]);
  });

  test("do not depend on the order of the runs", async () => {
    const runs = await suite();
    expect(buildReport(runs.toReversed())).toEqual(buildReport(runs));
  });

  test("are printed after the faults, and a fault that repeats is told once", async () => {
    const text = textReport(buildReport(await suite(), 0.8)).replace(/\/\S+\.tuicast/g, "RUN");
    expect(text).toMatchInlineSnapshot(`
      "FAIL answer: done  (rubric.yaml:2, fix verbosity=low)
        run       RUN
        expected  an answer with "done"
        found     "No idea"
        screen    at 20s, frame 7
           1 │┃ go on
           2 │No idea
        open it   tuicast scrub RUN --at end
        also in   tuicast scrub RUN --at end
                  found "Sorry"

      ERROR fix verbosity=low
        cause     the run was cut short (timeout): throttled
        run       RUN
        screen    at 20s, frame 7
           1 │┃ go on
        open it   tuicast scrub RUN --at end

      fix verbosity=high  1/1 passed (100%) · $0.0500 and 20s
        ✓ answer: done    rubric.yaml:2
        ✓ tools: [shell]  rubric.yaml:3

      fix verbosity=low  1/3 passed (33.3%), 1 error · $0.0500 and 20s a run
        ✗ 1/3 33.3%  answer: done    rubric.yaml:2
        ✓ 3/3  100%  tools: [shell]  rubric.yaml:3

      ERROR 2 of 4 graded runs passed (50%; the gate is 80%), 1 error · $0.2500 · 1m40s recorded"
    `);
  });
});

describe("recorded text stays text", () => {
  const HOSTILE = '<b a="1">&amp; ]]> <!-- \x00\x07\x1b]0;x\x07\x9b\ufffe\uffff\ud800 ``` | [a](b)\n::error::x\n# h';

  async function hostileReport() {
    const scenario = { name: HOSTILE, variant: { verbosity: "low" } };
    const verify = JSON.stringify({ command: HOSTILE, passed: false, error: HOSTILE, seconds: 1, output: HOSTILE });
    const dialogs = [{ time: 1, kind: "permission", text: HOSTILE }];
    const failing = await eventfulBundle({
      answer: HOSTILE,
      manifest: { scenario, dialogs },
      members: { "verify.json": verify },
    });
    const cut = await eventfulBundle({ manifest: { scenario, ended: "failed", reason: HOSTILE } });
    const checks = [
      `{answer: absent, name: ${JSON.stringify(HOSTILE)}}`,
      "verify: passed",
      "dialog: question",
      "ever: bye",
    ];
    return buildReport([await graded(failing, checks), await graded(cut, checks)]);
  }

  test.runIf(hasProgram("xmllint"))("in JUnit, which stays valid and keeps errors apart from failures", async () => {
    const input = junitReport(await hostileReport());
    const ask = (xpath) => execFileSync("xmllint", ["--xpath", xpath, "-"], { input, encoding: "utf8" }).trim();
    expect(ask("concat(count(//testcase), count(//failure), count(//error), count(//b))")).toBe("5310");
    expect(ask("concat(/*/@tests, /*/@failures, /*/@errors)")).toBe("531");
    expect(ask("string(//failure)")).toContain('<b a="1">&amp; ]]> <!-- ␀␇␛');
  });

  test("in a terminal or a log, where no line can pass for a command to the CI runner", async () => {
    const text = textReport(await hostileReport());
    expect(text).not.toMatch(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/);
    expect(text).not.toMatch(/^\s*::/m);
  });

  test("in Markdown", async () => {
    const outsideFences = markdownReport(await hostileReport()).replace(/^(`{3,})text\n.*?\n\1$/gms, "");
    expect(outsideFences).toContain("\\<b a=");
    expect(outsideFences).not.toMatch(/(?<!\\)(<b|<!--|\[a\]|`)|^# h|\x1b/m);
  });
});

describe("a starter rubric", () => {
  const statusOn = async (path, text) =>
    (await grade(await openRecording(path), rubricOf(parseScenario(text, "r.yaml")))).status;
  const starter = async (...paths) => starterRubric(await Promise.all(paths.map((path) => openRecording(path))));
  const [low, medium] = [recordingPath("sum-low.tuicast"), recordingPath("sum-medium.tuicast")];

  test("passes its own run, and tells the demo's runs apart", async () => {
    const text = await starter(low);
    expect([await statusOn(low, text), await statusOn(medium, text)]).toEqual(["passed", "failed"]);
  });

  test("of several runs has what they share", async () => {
    const text = await starter(low, medium);
    expect(text).toContain("tools: [shell, read, shell]");
    expect(await statusOn(medium, text)).toBe("passed");
  });

  test("has the skills and the work, and quotes what YAML would misread", async () => {
    const path = await eventfulBundle({ answer: "- yes: #1 \x1b" });
    const text = await starter(path);
    for (const part of ["skill: tidy", "verify: passed", '"app/[id].js"']) expect(text).toContain(part);
    expect(text + (await starter(await eventfulBundle({ answer: "\x9b" })))).not.toMatch(/[\x1b\x9b]/);
    expect(await statusOn(path, text)).toBe("passed");
  });

  test("of a plain cast has its last words", async () => {
    expect(await starter(castFile("30x3", ["took 12 ms\r\nAll green"]))).toMatch(/expect:\n {2}- screen: All green\n$/);
  });

  test("is not made from a run that was cut short, or from nothing", async () => {
    await expect(starter(await eventfulBundle({ manifest: { ended: "killed" } }))).rejects.toThrow("cut short");
    await expect(starter(castFile("9x2", [" "]))).rejects.toThrow("no fact");
  });
});
