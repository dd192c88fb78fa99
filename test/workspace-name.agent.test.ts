import { readBytes } from "@tuicast/bundle/file";
import { expect, test } from "vitest";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, frameAt, recorded, scenarioFile, shell } from "./helpers/recording.ts";

// The sealed environment has a folder of this name too.
const scenario = {
  workspaceName: "config",
  files: { "a.txt": "1\n" },
  script: [shell("ls -A > listed"), { text: "Listed." }],
  steps: [{ prompt: "List it" }],
  verify: { run: 'basename "$PWD"; cat listed' },
};

async function expectPatchAndVerify(run) {
  expect(String(await readBytes(await run.member("changes.patch")))).toContain("+++ b/listed");
  expect(JSON.parse(String(await readBytes(await run.member("verify.json")))).output).toBe("config\na.txt\nlisted\n");
}

test("OpenCode 2 shows a named workspace as ~/NAME, and so does a reshoot", async () => {
  const run = await recorded(scenario);
  expect(await frameAt(run.path)).toMatch(/^ +~\/config /m);
  expect(run.printed).not.toContain("tuicast-work");
  await expectPatchAndVerify(run);
  const again = bundlePath();
  await tuicast(["reshoot", run.path, "-o", again, "--opencode", OPENCODE_V2], { env: { HOME: scratch() } });
  expect(await frameAt(again)).toMatch(/^ +~\/config /m);
});

test("1.x works in it too, and shortens its path on the home screen", async () => {
  const run = await recorded(scenario, { opencode: OPENCODE_V1 });
  expect(await frameAt(run.path, "prompt:1")).toMatch(/^ +~\/config /m);
  await expectPatchAndVerify(run);
});

test("a run in place cannot have the name", async () => {
  const file = scenarioFile({ workspaceName: "app", steps: [{ prompt: "go" }] });
  expect(await tuicast(["record", file, "--cwd", scratch(), "-o", bundlePath()])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot be used with workspaceName"),
  });
});
