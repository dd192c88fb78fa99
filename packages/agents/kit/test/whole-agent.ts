// The part of the conformance suite that takes a real agent: questions, skills, views, and a user's own set-up.
import { execFileSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { describe, expect, test, vi } from "vitest";
import { json, scratch, tuicast } from "../../../../test/helpers/cli.ts";
import { holding, rawMembers } from "../../../../test/helpers/members.ts";
import { bundlePath, byHand, frameAt, scenarioFile, shell } from "../../../../test/helpers/recording.ts";
import { skillFile, writeFiles } from "../../../../test/helpers/user-home.ts";

const options = ["Red", "Blue"].map((label) => ({ label, description: `Paint it ${label}` }));
const question = { name: "question", input: { questions: [{ question: "Which colour?", header: "Colour", options }] } };
const promptsOf = ({ run }) => run.turns.map(({ recorded }) => recorded.prompt);

/**
 * `userHome(script, {folder})` makes the home of a user who is signed in to a scripted model and trusts that folder.
 * `instructionsFile` is where the agent looks for a project's instructions.
 */
export function testWholeAgent({ name, bin, userHome, instructionsFile, privateText, asksForTouch }, record) {
  const agent = ["--agent", name, "--agent-bin", bin];

  test("a question is answered or dismissed, a skill is loaded, and Esc interrupts a command", async () => {
    const skill = writeFiles(scratch(), { "paint/SKILL.md": skillFile("paint", "painting") });
    const { status, stderr, run, manifest, path } = await record({
      files: {},
      skills: [join(skill, "paint")],
      script: [
        { tools: [question] },
        { tools: [{ name: "skill", input: { id: "paint" } }] },
        { text: "Painted" },
        { tools: [question] },
        { text: "This takes a while", ...shell("sleep 600") },
        { text: "Still here" },
      ],
      steps: [
        { prompt: "ask me" },
        { press: "down enter" },
        { prompt: "ask again" },
        { press: "escape" },
        { prompt: "be slow", wait: false },
        { wait: "sleep 600" },
        { sleep: 2 },
        { press: "escape" },
        { prompt: "go on" },
      ],
    });
    expect([status, manifest.warnings], stderr).toEqual([0, []]);
    const turns = run.turns.map(({ recorded }) => recorded);
    expect(turns.map(({ outcome }) => outcome)).toEqual(["succeeded", "rejected", "interrupted", "succeeded"]);
    const asked = { kind: "question", text: expect.stringContaining("Which colour?") };
    expect(manifest.dialogs).toMatchObject([asked, asked]);
    expect(run.turns[0].calls).toMatchObject([
      { name: "question", output: expect.stringContaining("Blue") },
      { name: "skill", input: { id: "paint" }, status: "completed" },
    ]);
    expect(turns[0].skills).toEqual(["paint"]);
    const unchanged = scenarioFile({ expect: [{ changed: [], exact: true }] });
    expect(await tuicast(["check", path, "--rubric", unchanged])).toMatchObject({ status: 0 });
  });

  test("a sealed run has none of the user's keys, and verbosity decides what is shown", async () => {
    const keys = { ANTHROPIC_API_KEY: "key-of-the-user", OPENAI_API_KEY: "key-of-the-user" };
    const script = [shell("env | grep -c of-the-user; printf '%s line\\n' printed"), { text: "Looked" }];
    const low = await record(
      { [name]: { ...asksForTouch, verbosity: "low" }, script, steps: [{ prompt: "look" }] },
      keys,
    );
    expect(low.run.calls[0].output, low.stderr).toMatch(/^0\s+printed line/);
    expect(await frameAt(low.path)).not.toContain("printed line");
    const high = bundlePath();
    await tuicast(["reshoot", low.path, "--verbosity", "high", "--agent-bin", bin, "-o", high]);
    expect(await frameAt(high)).toContain("printed line");
  });

  test("a retry whose wait passes the turn's limit ends the run at once", async () => {
    const script = [{ error: { status: 429, retryAfter: 55 } }];
    const { status, manifest } = await record({ turnTimeout: 45, script, steps: [{ prompt: "go" }] });
    expect([status, manifest.ended, manifest.reason]).toEqual([3, "timeout", expect.stringContaining("retry waits")]);
  });

  describe("in a user's own home,", () => {
    const PRIVATE = ["Words of the project's instructions", "private-remote", privateText];

    async function project(script) {
      const folder = realpathSync(writeFiles(scratch(), { [instructionsFile]: `${PRIVATE[0]}\n` }));
      const git = (...args) => execFileSync("git", args, { cwd: folder });
      git("init", "-q", "-b", "private-branch");
      git("remote", "add", "origin", "https://example.invalid/private-remote.git");
      const user = await userHome(script, { folder });
      return { ...user, options: { cwd: folder, env: user.env } };
    }

    async function expectNothingPrivate(path) {
      const members = await rawMembers(path);
      expect(PRIVATE.flatMap((text) => holding(members, text))).toEqual([]);
      // An agent may show the branch on screen.
      expect(holding(members, "private-branch").filter((member) => member !== "terminal.cast")).toEqual([]);
    }

    test("a live run sends prompts whole, writes no setting and keeps no instruction; import takes it again", async () => {
      const long = Array.from({ length: 9 }, (_, line) => `Line ${line} ${"word ".repeat(200)}end`).join("\n");
      const texts = ["exit", "ends in a backslash \\", "# $paint ?", long];
      const user = await project([shell("echo seen"), ...texts.map((_, index) => ({ text: `Reply ${index + 1}` }))]);
      const settings = () => user.settingsFiles.map((file) => readFileSync(file, "utf8"));
      const [before, path] = [settings(), bundlePath()];
      const scenario = scenarioFile({ permission: "allow", steps: texts.map((prompt) => ({ prompt })) });
      const { status, stderr } = await tuicast(["record", scenario, "-o", path, ...agent], user.options);
      expect(status, stderr).toBe(0);
      const live = await openRecording(path);
      expect([promptsOf(live), settings()]).toEqual([texts, before]);
      const sent = JSON.stringify(user.requests);
      for (const text of [PRIVATE[0], privateText, long]) expect(sent).toContain(JSON.stringify(text).slice(1, -1));
      await expectNothingPrivate(path);

      const requests = user.requests.length;
      const { id } = live.record.sessions[0];
      expect(JSON.stringify(await json(["import", "--list"], user.options))).toContain(id);
      const copy = bundlePath();
      const imported = await tuicast(["import", "--last", "--agent-bin", bin, "-o", copy], user.options);
      expect(imported.status, imported.stderr).toBe(0);
      const again = await openRecording(copy);
      expect([promptsOf(again), again.run.calls.map((call) => call.name)]).toEqual([texts, ["shell"]]);
      expect(again.record.sessions[0].tokens).toEqual(live.record.sessions[0].tokens);
      expect(await frameAt(copy)).toContain("Reply 4");
      expect([user.requests.length, settings()]).toEqual([requests, before]);
      await expectNothingPrivate(copy);
    });

    test("a run by hand has its turns, and none of another run's in the same folder", async () => {
      const user = await project(["First answer", "Foreign answer", "Second answer"].map((text) => ({ text })));
      const terminal = byHand(agent, user.options);
      // Keys can be lost while an agent loads, and a person would press them again.
      const repeatUntil = (keys, isDone) =>
        vi.waitFor(
          () => {
            if (isDone()) return;
            terminal.send(keys);
            throw new Error(`${JSON.stringify(keys)} had no effect:\n${terminal.screen()}`);
          },
          { timeout: 90_000, interval: 1500 },
        );
      const announced = (state) => terminal.received().split(`state=${state}`).length - 1;
      const ask = async (text, answer) => {
        const before = announced("done");
        terminal.send(text);
        await terminal.waitFor(text);
        await repeatUntil("\r", () => terminal.screen().includes(answer) && announced("done") > before);
      };
      await repeatUntil("", () => announced("idle") > 0);
      await ask("first question", "First answer");
      await tuicast(["record", "--prompt", "foreign question", "-o", bundlePath(), ...agent], user.options);
      await ask("second question", "Second answer");
      terminal.send("/exit");
      await terminal.waitFor("/exit");
      await repeatUntil("\r", () => terminal.screen().includes("Wrote "));
      const { status, manifest, path } = await terminal.finished();
      expect([status, manifest.ended, manifest.warnings]).toEqual([0, "completed", []]);
      expect(promptsOf(await openRecording(path))).toEqual(["first question", "second question"]);
      expect(await frameAt(path, "turn:1")).toContain("First answer");
      expect(await frameAt(path, "prompt:2")).not.toContain("second question");
      expect(await frameAt(path)).toContain("Second answer");
    });
  });
}
