// What every adapter must do, tried through the built CLI on the real program. Each agent's folder has a test that calls it.
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { SHARED_TOOLS, toolCalls } from "@tuicast/bundle";
import { readBytes } from "@tuicast/bundle/file";
import { frameAt, openRecording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import { describe, expect, test, vi } from "vitest";
import { CLI, scratch, tuicast } from "../../../../test/helpers/cli.ts";
import { bundlePath, processesWith, scenarioFile, shell } from "../../../../test/helpers/recording.ts";
import { githubKey } from "../../../../test/helpers/secrets.ts";
import { testWholeAgent } from "./whole-agent.ts";

const PATIENCE = { timeout: 90_000, interval: 50 };
const prompts = (...texts) => texts.map((prompt) => ({ prompt }));
const answers = (...texts) => texts.map((text) => ({ text }));
const tool = (name, input) => ({ tools: [{ name, input }] });
const screenAt = async (recording, at) => frameText(await frameAt(recording, at));

async function membersOf({ manifest, member }, names = Object.keys(manifest.members)) {
  const sources = await Promise.all(names.map(member));
  return String(Buffer.concat(await Promise.all(sources.map(readBytes))));
}

/** Starts `record` in a home and a temporary folder of its own, which also tell its processes from all others. */
function start({ cli = CLI, prepare }, data, env) {
  const [path, home, temporary] = [bundlePath(), scratch(), scratch()];
  const { scenario, args } = prepare(data);
  const options = { cli, cwd: scratch(), env: { ...env, HOME: home, TMPDIR: temporary } };
  const running = tuicast(["record", scenarioFile(scenario), "-o", path, ...args], options);
  const finished = async () => {
    const { status, stderr } = await running;
    expect(existsSync(path), stderr).toBe(true);
    return { status, stderr, path, ...(await openRecording(path)) };
  };
  return { path, home, temporary, running, finished };
}

/**
 * For any adapter. `subject.prepare(scenario)` gives the `scenario` and the `args` of `record` that make its program take
 * each prompt and show the text of the script's next reply.
 */
export function testAdapter(subject) {
  const { cli = CLI } = subject;

  test("times its turns in order, and leaves no process or file behind", async () => {
    const run = start(subject, {
      script: answers("First answer", "Second answer"),
      steps: prompts("ask one", "ask two"),
    });
    const recording = await run.finished();
    expect(recording, recording.stderr).toMatchObject({ status: 0, manifest: { ended: "completed", warnings: [] } });
    const times = recording.manifest.turns.flatMap(({ prompt, start, end }) => [prompt, start, end]);
    expect([times.length, times]).toEqual([6, times.toSorted((a, b) => a - b)]);
    expect(await screenAt(recording, "turn:1")).toContain("First answer");
    expect(await screenAt(recording, "prompt:2")).not.toContain("ask two");
    expect(await screenAt(recording, "end")).toContain("Second answer");
    expect([processesWith(run.temporary), readdirSync(run.home), readdirSync(run.temporary)]).toEqual([[], [], []]);
  });

  test("is recovered after kill -9, from a folder that was moved", async () => {
    const steps = [...prompts("ask one"), { marker: "answered" }, { sleep: 600 }];
    const { path, running, temporary } = start(subject, { script: answers("First answer"), steps });
    await vi.waitFor(
      () => expect(readFileSync(`${path}.partial/terminal.cast`, "utf8")).toContain('"answered"'),
      PATIENCE,
    );
    running.child.kill("SIGKILL");
    await running;
    await vi.waitFor(() => expect(processesWith(temporary)).toEqual([]), PATIENCE);
    const moved = join(scratch(), "moved");
    renameSync(`${path}.partial`, moved);
    expect(await tuicast(["recover", moved, "-o", path], { cli })).toMatchObject({ status: 0 });
    const recording = await openRecording(path);
    expect([recording.manifest.ended, existsSync(moved)]).toEqual(["killed", false]);
    expect(await screenAt(recording, "turn:1")).toContain("First answer");
    expect(recording.run.turns.map(({ recorded }) => recorded?.prompt)).toEqual([
      subject.hasRecord ? "ask one" : undefined,
    ]);
  });
}

/**
 * For an agent that keeps a record. `asksForTouch` is a block of settings with which the command `touch` needs permission
 * and no other tool does, and tool output shows on screen. `privateText` is a piece of the agent's own instructions.
 * `dialogText` and `retryText` are what its screen says at a permission dialog and during a retry. With `userHome`,
 * `testWholeAgent` runs too.
 */
export function testAgent(agent) {
  const { name, bin, cli = CLI, asksForTouch, privateText, hasCost, canRestore, canEdit } = agent;
  const { dialogText = "Allow", retryText = /retrying/i } = agent;
  const prepare = (data) => ({ scenario: { agent: name, [name]: asksForTouch, ...data }, args: ["--agent-bin", bin] });
  const subject = { cli, prepare, hasRecord: true };
  const record = (data, env) => start(subject, data, env).finished();
  const command = (...args) => tuicast(args, { cli });
  const check = async (path, ...checks) => {
    const { stdout } = await command("check", path, "--json", "--rubric", scenarioFile({ expect: checks }));
    return JSON.parse(stdout).results[0].checks.map(({ status }) => status);
  };

  testAdapter(subject);
  if (agent.userHome) testWholeAgent(agent, record);

  describe("in a run with every kind of event,", () => {
    const { key, body } = githubKey();
    let recorded = null;
    const eventful = () => {
      recorded ??= record({
        size: "100x70",
        files: { "a.txt": "one\n" },
        permission: "allow",
        script: [
          tool("read", { path: "a.txt" }),
          shell("printf '%s line\\n' first second; exit 3"),
          tool("edit", { path: "a.txt", oldString: "one", newString: "eleven" }),
          { text: "It is edited" },
          { error: { status: 429, retryAfter: 1 } },
          shell("touch made"),
          tool("subagent", { agent: "general", description: "Look", prompt: "Look around" }),
          shell("echo below"),
          ...answers("Nothing there", `The key is ${key}`),
        ],
        steps: prompts("edit it", "go on"),
      });
      return recorded;
    };

    test("the record has the shared names and inputs, on the cast's clock", async () => {
      const { status, stderr, run, manifest } = await eventful();
      expect([status, manifest.warnings], stderr).toEqual([0, []]);
      expect(run.turns.flatMap(({ calls }) => calls)).toMatchObject([
        { name: "read", input: { path: expect.stringMatching(/a\.txt$/) }, output: expect.stringContaining("one") },
        { name: "shell", status: "completed", exitCode: 3, output: expect.stringContaining("second line") },
        { name: "edit", input: { oldString: "one", newString: "eleven" } },
        { name: "shell", input: { command: "touch made" } },
        { name: "subagent", number: 5 },
        { name: "shell", bySubagent: true, rootNumber: 5 },
      ]);
      for (const { span, recorded } of run.turns) {
        for (const { name, input, start, end } of toolCalls([recorded])) {
          expect(SHARED_TOOLS.get(name).inputs).toEqual(expect.arrayContaining(Object.keys(input)));
          expect([span.start <= start, start <= end, end <= span.end]).toEqual([true, true, true]);
        }
      }
    });

    test("positions show what they name", async () => {
      const recording = await eventful();
      expect(await screenAt(recording, "tool:1")).not.toContain("second line");
      expect(await screenAt(recording, "tool:2")).toContain("second line");
      expect(await screenAt(recording, "tool:2")).not.toContain("eleven");
      expect(await screenAt(recording, "error:1")).toBe(await screenAt(recording, "tool:2"));
      expect(await screenAt(recording, "tool:3")).toContain("eleven");
      for (const text of [dialogText, "touch made"]) expect(await screenAt(recording, "dialog:1")).toContain(text);
      expect(await screenAt(recording, "retry:1")).toMatch(retryText);
    });

    test("checks of the record, the screen and the work hold, and an unknown cost is an error", async () => {
      const { path } = await eventful();
      const holding = [
        { tools: ["read", "shell", "edit", "shell", "subagent"], exact: true },
        { answer: "It is edited", turn: 1 },
        { dialog: "permission", text: "touch made", count: 1, turn: 2 },
        { retry: true, count: 1 },
        { changed: ["a.txt", "made"], exact: true },
        { outcome: "succeeded" },
      ];
      expect(await check(path, ...holding, { max: { toolOutputLines: 1 }, turn: 1 }, { max: { cost: 9 } })).toEqual([
        ...holding.map(() => "passed"),
        "failed",
        hasCost ? "passed" : "error",
      ]);
      expect("cost" in JSON.parse((await command("info", path, "--json")).stdout)).toBe(hasCost);
    });

    test("no member has the agent's instructions, and after redact none has the secret", async () => {
      const original = await eventful();
      const native = Object.keys(original.manifest.nativeMembers);
      expect(String(await readBytes(await original.member(native[0])))).toContain(body);
      expect(await membersOf(original)).not.toContain(privateText);
      const path = bundlePath();
      expect(await command("redact", original.path, "-o", path)).toMatchObject({ status: 0 });
      const copy = await openRecording(path);
      expect(Object.keys(copy.manifest.members)).toEqual(Object.keys(original.manifest.members));
      expect(copy.manifest.nativeMembers).toEqual(original.manifest.nativeMembers);
      expect(await membersOf(copy)).not.toContain(body.slice(0, 12));
    });

    test(canRestore ? "reshoot shows the transcript again" : "reshoot says that it cannot be done", async () => {
      const [source, path] = [await eventful(), bundlePath()];
      const { status, stderr } = await command(
        "reshoot",
        source.path,
        "--size",
        "90x80",
        "--agent-bin",
        bin,
        "-o",
        path,
      );
      expect(status, stderr).toBe(canRestore ? 0 : 2);
      if (!canRestore) return;
      const again = await openRecording(path);
      expect(await screenAt(again, "end")).toMatch(/second line[\s\S]*It is edited[\s\S]*go on/);
      expect(again.run.calls.map(({ name }) => name)).toEqual(source.run.calls.map(({ name }) => name));
    });

    const edited = async (...args) => {
      const path = bundlePath();
      const { status, stderr } = await command("edit", ...args, "-o", path);
      expect(status, stderr).toBe(0);
      const recording = await openRecording(path);
      const native = Object.keys(recording.manifest.nativeMembers ?? {});
      expect(native, stderr).toEqual(canEdit ? Object.keys((await eventful()).manifest.nativeMembers) : []);
      return { path, native, ...recording };
    };
    const reshot = async (source) => {
      const path = bundlePath();
      const { status, stderr } = await command("reshoot", source, "--size", "90x80", "--agent-bin", bin, "-o", path);
      expect(status, stderr).toBe(0);
      return screenAt(await openRecording(path), "end");
    };

    test("edit takes the last turn and its subagent out of every member", async () => {
      const cut = await edited((await eventful()).path, "--select", "..turn:1");
      expect(cut.run.calls.map(({ name }) => name)).toEqual(["read", "shell", "edit"]);
      expect(await membersOf(cut)).not.toMatch(
        new RegExp(`go on|touch made|Look around|echo below|Nothing there|${body}`),
      );
      if (canEdit && canRestore) expect(await reshot(cut.path)).toMatch(/second line[\s\S]*It is edited/);
    });

    test("edit joins a bundle to itself, and takes calls out of the middle of a turn", async () => {
      const { path } = await eventful();
      const cut = await edited(path, path, "--cut", "start..prompt:3", "--cut", "tool:6+1ms..prompt:4");
      expect(cut.run.turns.map(({ recorded }) => recorded.prompt)).toEqual(["edit it", "go on"]);
      expect(await membersOf(cut, ["session.json", ...cut.native])).not.toMatch(/eleven|It is edited/);
      if (!canEdit || !canRestore) return;
      const screen = await reshot(cut.path);
      expect(screen).toMatch(/edit it[\s\S]*go on[\s\S]*touch made/);
      expect(screen).not.toMatch(/eleven|It is edited/);
    });
  });

  test("prompts arrive literally", async () => {
    const texts = ["/help me", "!echo hi", "one\n\n  日本語 @a.txt"];
    const { run } = await record({ script: answers("Reply 1", "Reply 2", "Reply 3"), steps: prompts(...texts) });
    expect(run.turns.map(({ recorded }) => recorded.prompt)).toEqual(texts);
  });

  test("a rejection ends its turn, and a provider's error fails the run", async () => {
    const script = [shell("touch made"), { error: { status: 400, message: "bad request" } }];
    const { status, run, manifest } = await record({
      permission: "reject",
      script,
      steps: prompts("one", "two", "never"),
    });
    expect(run.turns.map(({ recorded }) => recorded.outcome)).toEqual(["rejected", "failed"]);
    expect([status, manifest.ended, manifest.reason]).toEqual([3, "failed", expect.stringContaining("bad request")]);
  });

  test("a dialog that nothing answers blocks the run", async () => {
    const { status, manifest } = await record({ script: [shell("touch made")], steps: prompts("go") });
    expect([status, manifest.ended, manifest.reason]).toEqual([3, "blocked", expect.stringContaining("touch made")]);
  });
}
