import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { OPENCODE_V2 } from "./helpers/agents.mjs";
import { json, output, scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, frameAt, opened, processesWith, recorded, scenarioFile, shell } from "./helpers/recording.ts";
import { userHome } from "./helpers/user-home.ts";

const PATIENCE = { timeout: 90_000, interval: 50 };

/** Starts a driven run of OpenCode, and returns once its second turn is stuck in a tool. */
async function stuckRun(scenario, env) {
  const [path, cwd] = [bundlePath(), scratch()];
  const file = scenarioFile({ ...scenario, steps: [{ prompt: "one" }, { prompt: "two" }] });
  const running = tuicast(["record", file, "-o", path, "--opencode", OPENCODE_V2], {
    cwd,
    env: { ...env, TMPDIR: cwd },
  });
  await vi.waitFor(
    () => expect(existsSync(join(cwd, "pid")) && readFileSync(join(cwd, "pid"), "utf8")).toMatch(/\d/),
    PATIENCE,
  );
  return { path, running, tag: cwd };
}
const script = [{ text: "First answer" }, shell("echo $PPID > pid; sleep 600")];

test("Ctrl+C in a driven run interrupts the turn and keeps the record", async () => {
  const { path, running, tag } = await stuckRun({ script });
  running.child.kill("SIGINT");
  expect((await running).status).toBe(3);
  expect((await opened(path)).turns.map(({ outcome }) => outcome)).toEqual(["succeeded", "interrupted"]);
  expect(processesWith(tag)).toEqual([]);
});

test("an OpenCode that crashes leaves a good bundle and no process", async () => {
  const crash = shell("kill -KILL $(ps -o ppid= -p $PPID); sleep 600");
  const tag = scratch();
  const run = await recorded({ script: [crash], steps: [{ prompt: "go" }] }, { env: { TMPDIR: tag } });
  expect(run).toMatchObject({
    status: 3,
    manifest: { ended: "failed", exit: { signal: "SIGKILL" } },
    turns: [{ prompt: "go" }],
  });
  expect(processesWith(tag)).toEqual([]);
});

test("after kill -9, recover gives the cast and the record, also from a folder that was moved", async () => {
  const { path, running, tag } = await stuckRun({ script });
  expect((await tuicast(["recover", `${path}.partial`, "-o", path])).stderr).toContain("is still recording");
  running.child.kill("SIGKILL");
  await running;
  await vi.waitFor(() => expect(processesWith(tag)).toEqual([]), PATIENCE);
  expect((await tuicast(["record", "-o", path, "--", "true"])).stderr).toContain("tuicast recover");
  const moved = join(scratch(), "moved");
  renameSync(`${path}.partial`, moved);
  await output(["recover", moved, "-o", path]);
  expect(await json(["info", path])).toMatchObject({ ended: "killed", turns: 2, answer: "First answer" });
  expect(await frameAt(path, "turn:1")).toContain("First answer");
  expect(existsSync(moved)).toBe(false);
});

test("an unreadable database costs no cast; recover adds the record later, and only warns of a suspended session", async () => {
  const user = await userHome(script);
  const { path, running, tag } = await stuckRun({}, user.env);
  running.child.kill("SIGKILL");
  await running;
  await vi.waitFor(() => expect(processesWith(tag)).toEqual([]), PATIENCE);
  const folder = join(user.databasePath, "..");
  renameSync(folder, `${folder}-away`);
  const first = await tuicast(["recover", `${path}.partial`, "-o", path]);
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining("the bundle has no record") });
  expect(await frameAt(path)).toContain("First answer");
  renameSync(`${folder}-away`, folder);
  const second = await tuicast(["recover", `${path}.partial`, "-o", path, "--overwrite"]);
  expect(second.stderr).toContain("is left suspended");
  expect((await opened(path)).turns).toHaveLength(2);
  expect(user.query("SELECT id FROM session_v2")).toHaveLength(1);
});
