import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testAgent } from "../../packages/agents/kit/test/conformance.ts";
import { scratch, tuicast } from "../helpers/cli.ts";
import { cliWithFakeAgent, FAKE_AGENT } from "../helpers/fake-agent.ts";
import { scenarioFile } from "../helpers/recording.ts";

const cli = cliWithFakeAgent();

describe.concurrent("the fake agent", () => {
  testAgent({
    name: "fake",
    bin: FAKE_AGENT,
    cli,
    asksForTouch: { ask: "touch" },
    privateText: "own instructions",
    hasCost: false,
    canRestore: true,
    canEdit: true,
  });

  const scenario = { script: [{ text: "Hello" }], steps: [{ prompt: "hi" }], expect: [{ answer: "Hello" }] };
  const run = (data, ...flags) =>
    tuicast(
      ["run", scenarioFile({ ...scenario, ...data }), "-o", join(scratch(), "out"), "--agent", "fake", ...flags],
      { cli },
    );

  test("runs in a suite, which says that it cannot count its cost", async () => {
    const markdown = join(scratch(), "summary.md");
    const flags = ["--agent-bin", `fake=${FAKE_AGENT}`, "--max-cost", "1", "--json", "--markdown", markdown];
    const { status, stdout, stderr } = await run({}, ...flags);
    expect([status, stderr], stdout).toEqual([0, expect.stringContaining("--max-cost cannot count it")]);
    const report = JSON.parse(stdout);
    for (const totals of [report, report.variants[0]])
      expect([totals.cost, totals.unknownCosts]).toEqual([undefined, 1]);
    expect(readFileSync(markdown, "utf8")).toContain("| unknown |");
  });

  test.each([
    [{ matrix: { verbosity: "low" } }, "Fake has no verbosity setting"],
    [{ fake: { aks: "touch" } }, 'The nearest known key is "ask"'],
    [{ expect: [{ not: { tool: "Run" } }] }, 'it is "shell" in every version of Fake'],
  ])("brings its own words to a scenario: %j", async (data, message) => {
    expect(await run(data)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
