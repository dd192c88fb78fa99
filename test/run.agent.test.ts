import { join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { OPENCODE_V2 } from "./helpers/agents.mjs";
import { ROOT, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { scenarioFile } from "./helpers/recording.ts";

describe("run, with the real OpenCode", () => {
  test("passes the sum scenario and the changelog skill, and loads tuicast's own skill", async () => {
    const skill = scratchFile(
      "skill.json",
      JSON.stringify({
        skills: [join(ROOT, "skills/tuicast")],
        script: [{ tools: [{ name: "skill", input: { id: "tuicast" } }] }, { text: "Loaded." }],
        steps: [{ prompt: "Test my skill." }],
        expect: [{ skill: "tuicast" }, { tool: "skill", status: "completed", output: "## Troubleshooting" }],
      }),
    );
    const folder = scratch();
    const scenarios = [recordingPath("sum.yaml"), recordingPath("changelog.yaml"), skill];
    const { status, stdout, stderr } = await tuicast([
      "run",
      ...scenarios,
      "-o",
      folder,
      "--jobs",
      "2",
      "--opencode",
      OPENCODE_V2,
    ]);
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain("PASSED 4 of 4 runs passed");
    expect(stderr).toMatch(/\[\d\/4\] ✓ sum verbosity=medium #1/);
    const { manifest } = await openRecording(join(folder, "sum.medium.1.tuicast"));
    expect(manifest.scenario).toEqual({ name: "sum", variant: { verbosity: "medium" }, repeat: 1 });
  }, 480_000);

  test("starts no run once --max-cost is spent", async () => {
    const file = scenarioFile({
      script: [{ text: "Hello" }],
      steps: [{ prompt: "hi" }],
      expect: [{ answer: "Hello" }],
    });
    const flags = ["-o", scratch(), "--repeat", "3", "--max-cost", "0.000001", "--json", "--opencode", OPENCODE_V2];
    const { status, stdout } = await tuicast(["run", file, ...flags]);
    expect([status, JSON.parse(stdout)]).toMatchObject([3, { passed: 1, skipped: 2 }]);
  });
});
