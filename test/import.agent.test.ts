import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE_CODE, CODEX, OPENCODE_V2 } from "./helpers/agents.mjs";
import { json, output, ROOT, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { contentsOf, madeUpUser, storeOpenCode } from "./helpers/import.ts";
import { storeTranscript } from "./helpers/transcripts.ts";

function storeUnfinished(user, agent, command) {
  const turns = [
    { prompt: "Add them up", command: "true", answer: "total: 18" },
    { prompt: "Leave a mark", command },
  ];
  if (agent !== "opencode") return storeTranscript(user, agent, turns);
  const { database } = storeOpenCode(user, "v2-low");
  const running = JSON.stringify({ status: "running", input: { command }, metadata: {} });
  database.exec("UPDATE session_v2 SET time_suspended = 1; DELETE FROM session_message WHERE type = 'idle'");
  database
    .prepare("UPDATE session_message SET data = json_set(data, '$.content[1].state', json(?)) WHERE data LIKE '%awk%'")
    .run(running);
}

test.each([
  ["opencode", OPENCODE_V2],
  ["claude-code", CLAUDE_CODE],
  ["codex", CODEX],
])("%s draws an unfinished turn, runs nothing, and leaves the home as it was", async (agent, bin) => {
  const [user, proof] = [madeUpUser(), join(scratch(), "ran")];
  storeUnfinished(user, agent, `touch ${proof}`);
  const [before, path] = [contentsOf(user.home), join(user.cwd, "out.tuicast")];
  const flags = ["--agent-bin", bin, "--size", "100x60", "--verbosity", "high", "-o", path];
  const { status, stderr } = await user.run(["--last", ...flags], { PATH: process.env.PATH });
  expect([status, stderr]).toEqual([0, expect.stringContaining("the last turn is unfinished")]);
  // A request to the model would have cost the bundle its screen.
  expect(await json(["info", path]), stderr).toMatchObject({
    imported: { screen: true },
    settings: { verbosity: "high" },
  });
  expect([existsSync(proof), contentsOf(user.home)]).toEqual([false, before]);
  const checks = [{ screen: "total: 18" }, { not: { dialog: "permission" } }, { ended: "completed" }];
  const { stdout } = await tuicast([
    "check",
    path,
    "--json",
    "--rubric",
    scratchFile("r.json", JSON.stringify({ expect: checks })),
  ]);
  expect(JSON.parse(stdout).results[0].checks.map(({ status }) => status)).toEqual(["passed", "error", "error"]);
});

test("reshoot gives a screen to an import that had none", async () => {
  const path = join(scratch(), "drawn.tuicast");
  const source = join(ROOT, "test/fixtures/format-3.tuicast");
  await output(["reshoot", source, "-o", path, "--agent-bin", OPENCODE_V2], { env: { HOME: scratch() } });
  const info = await json(["info", path]);
  expect(info).toMatchObject({ format: 3, imported: { screen: true }, cols: 120, cost: 0.0168, warnings: [] });
  expect(await output(["frame", path])).toMatch(/Add up all[\s\S]*total: 18/);
});
