import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./helpers/cli.ts";
import { frameAt, processesWith, recorded, sessionDatabase, shell } from "./helpers/recording.ts";
import { STORED_KEY, userHome } from "./helpers/user-home.ts";

const ask = { permission: { bash: { "*": "allow", "touch *": "ask" } } };
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

test("the user's own sign-in answers, flags write no file, and a bundle holds only its own run", async () => {
  const script = [
    { text: "Earlier answer" },
    { text: "Later answer" },
    { text: "Continued answer" },
    { text: "Again" },
  ];
  const user = await userHome(script, { config: { agent: { build: { model: "mine/usual" } } } });
  const [project, link] = [scratch(), join(scratch(), "link")];
  symlinkSync(project, link);
  const live = (...args) => recorded({}, { args: ["--cwd", link, ...args], env: user.env });
  const earlier = await live("--prompt", "Earlier prompt");
  expect(earlier.record.sessions).toMatchObject([{ model: "mine/usual", directory: project }]);
  const configBefore = contentsOf(user.configFolder);

  const later = await live("--prompt", "Later prompt", "--model", "mine/other", "--verbosity", "low");
  expect(later).toMatchObject({ status: 0, manifest: { warnings: [], settings: { scripted: false } } });
  expect(later.record.sessions).toMatchObject([{ model: "mine/other", turns: [{ prompt: "Later prompt" }] }]);
  expect(new Set(user.requests.map(({ authorization }) => authorization))).toEqual(new Set([`Bearer ${STORED_KEY}`]));
  const everything =
    (await sessionDatabase(later)).bytes.toString("latin1") + later.printed + JSON.stringify(later.manifest);
  for (const foreign of [STORED_KEY, "Earlier", earlier.record.sessions[0].id])
    expect(everything).not.toContain(foreign);
  expect([contentsOf(user.configFolder), readdirSync(project)]).toEqual([configBefore, []]);

  const continued = await live("--prompt", "Go on", "--opencode-arg=--continue");
  expect(continued.record.sessions).toMatchObject([{ id: later.record.sessions[0].id, turns: [{ prompt: "Go on" }] }]);
  expect((await sessionDatabase(continued)).bytes.includes("Later prompt")).toBe(false);
  expect(await frameAt(continued.path, "turn:1")).toContain("Continued answer");

  const whole = await live("--prompt", "Once more", "--opencode-arg=--continue", "--include-history");
  expect(whole.turns.map(({ prompt }) => prompt)).toEqual(["Later prompt", "Go on", "Once more"]);
  expect(user.query("SELECT id FROM session_v2")).toHaveLength(2);
  expect(processesWith(user.home)).toEqual([]);
});

test("another model than the one asked for is reported loudly", async () => {
  const user = await userHome([{ text: "Hello" }]);
  const project = scratch();
  mkdirSync(join(project, ".opencode/command"), { recursive: true });
  writeFileSync(join(project, ".opencode/command/greet.md"), "---\nmodel: mine/usual\n---\nSay hello to $ARGUMENTS\n");
  const args = ["--cwd", project, "--model", "mine/other"];
  const run = await recorded({ steps: [{ command: "/greet Sam" }] }, { args, env: user.env });
  expect(run.turns).toMatchObject([{ prompt: "Say hello to Sam", outcome: "succeeded" }]);
  expect(run.stderr).toContain("WRONG MODEL: mine/other was asked for, but mine/usual answered");
});

test("with no provider, the run says to sign in", async () => {
  const user = await userHome([], { config: { model: undefined, provider: undefined, enabled_providers: ["nobody"] } });
  const run = await recorded({ steps: [{ prompt: "hi" }] }, { env: user.env });
  expect(run).toMatchObject({ status: 3, stderr: expect.stringContaining("OpenCode has no model to use") });
});

test("no session is left to resume unattended without a word", async () => {
  const user = await userHome([shell("sleep 600"), shell("touch x"), shell("touch y"), shell("touch z")], {
    config: ask,
  });
  const project = scratch();
  const live = (...args) => recorded({}, { args: ["--cwd", project, "--prompt", "go", ...args], env: user.env });
  const sessions = () => user.query("SELECT id, time_suspended IS NOT NULL AS suspended FROM session_v2");

  const interrupted = await live("--turn-timeout", "10");
  const { id } = interrupted.record.sessions[0];
  expect([interrupted.status, sessions()]).toEqual([3, [{ id, suspended: 0 }]]);

  const rejected = await live("--permission", "reject");
  expect(rejected.stderr).toContain(`removed session ${rejected.record.sessions[0].id}`);
  expect([rejected.turns[0].outcome, sessions()]).toEqual(["rejected", [{ id, suspended: 0 }]]);

  const blocked = await live("--json");
  expect(blocked.stderr).toMatch(/The last screen:[\s\S]*warning: removed session/);
  expect(JSON.parse(blocked.stdout)).toMatchObject({
    ended: "blocked",
    warnings: [expect.stringContaining("removed session")],
  });

  const notOurs = await live("--permission", "reject", "--opencode-arg=--session", `--opencode-arg=${id}`);
  expect(notOurs.stderr).toContain(`session ${id} is left suspended`);
  expect(sessions()).toEqual([{ id, suspended: 1 }]);
});
