// What is settled before the agent's interface starts, so that these take seconds.
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { offlineEnvironment } from "../packages/agents/opencode/sealed.ts";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { scratch, tuicast } from "./helpers/cli.ts";
import { scenarioFile } from "./helpers/recording.ts";
import { skillFile, writeFiles } from "./helpers/user-home.ts";

const asks = { config: { permission: { edit: "ask" } } };
const skillWith = (text) => join(writeFiles(scratch(), { "demo/SKILL.md": text }), "demo");
const tested = () => skillWith(skillFile("demo", "the tested"));
const numbered = (name) => ({ [name]: {}, [`${name}c`]: {} });

describe.concurrent("a run is refused", () => {
  test.each([
    ["with --auto and reject", { scenario: { permission: "reject" }, args: ["--auto"] }, "permission is reject"],
    ["with --yolo and a rule that asks", { scenario: { opencode: asks }, args: ["--yolo"] }, "permission is fail"],
    [
      "with autoaccept in the scenario and fail",
      { scenario: { permission: "fail", opencode: { cli: { session: { permissions: "autoaccept" } } } } },
      "autoaccept grants every permission",
    ],
    [
      "if the scenario takes Enter from its prompts",
      { scenario: { opencode: { cli: { keybinds: { "input.submit": "ctrl+s" } } } } },
      "input.submit does not have Enter",
    ],
    [
      "with two skills of one name",
      { skills: () => [tested(), skillWith(skillFile("demo", "a second"))] },
      "two skills are named demo",
    ],
    [
      "with more config files than can be kept apart from the home's",
      {
        home: { "opencode.json": {} },
        project: { ...numbered("opencode.json"), ...numbered(".opencode/opencode.json") },
      },
      "opencode.json cannot be kept out",
    ],
    [
      "on 1.x, with a skill that has no name",
      { opencode: OPENCODE_V1, skills: () => [skillWith("Only a body")] },
      "demo/SKILL.md has no name",
    ],
    [
      "on 1.x, live, with a namesake in the project's .opencode",
      {
        scenario: { script: undefined },
        opencode: OPENCODE_V1,
        skills: () => [tested()],
        project: { ".opencode/skill/x/SKILL.md": skillFile("demo", "x") },
      },
      "skill/x is also named demo",
    ],
    [
      "on 1.x, below a plugin",
      { opencode: OPENCODE_V1, home: { ".opencode/plugin/mine.ts": "" } },
      "mine.ts: OpenCode 1.x would load a plugin",
    ],
    [
      "on 1.x, with --pure where other settings could outrank the scenario's",
      { opencode: OPENCODE_V1, scenario: { opencode: asks }, project: { "opencode.json": {} }, args: ["--pure"] },
      "--pure",
    ],
  ])("%s", async (_, { opencode = OPENCODE_V2, scenario, skills, args = [], home = {}, project = {} }, message) => {
    const [HOME, cwd] = [writeFiles(scratch(), home), scratch()];
    mkdirSync(join(HOME, "project"));
    const file = scenarioFile({
      script: [{ text: "Paid" }],
      steps: [{ prompt: "go" }],
      skills: skills?.(),
      ...scenario,
    });
    const flags = ["--cwd", writeFiles(join(HOME, "project"), project), ...args.map((arg) => `--agent-arg=${arg}`)];
    const result = await tuicast(["record", file, "-o", "run.tuicast", "--opencode", opencode, ...flags], {
      cwd,
      env: offlineEnvironment({ PATH: process.env.PATH }, HOME),
    });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd)).toEqual([]);
  });
});
