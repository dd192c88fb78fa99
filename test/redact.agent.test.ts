import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { OPENCODE_V2 } from "./helpers/agents.mjs";
import { json, output, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { allFrames, anthropicKey, everythingIn, hiddenTexts, tracesIn, wholeBundle } from "./helpers/secrets.ts";

const newPath = (name = "copy.tuicast") => join(scratch(), name);

describe("a key that the real OpenCode prints, streams and wraps", () => {
  const { key, body } = anthropicKey();
  const [original, copy] = [newPath("run.tuicast"), newPath()];
  let recorded: Awaited<ReturnType<typeof tuicast>>;

  beforeAll(async () => {
    const filler = Array.from({ length: 14 }, (_, index) => `- point ${index + 1} of the advice`).join("\n");
    const scenario = {
      size: "50x24",
      files: { "key.txt": `${key}\n` },
      opencode: { verbosity: "medium" },
      script: [
        { tools: [{ name: "shell", input: { command: "cat key.txt" } }] },
        { text: `The key is ${key} and:\n\n${filler}` },
      ],
      steps: [{ prompt: "Show me the key." }],
    };
    const file = scratchFile("key.json", JSON.stringify(scenario));
    recorded = await tuicast(["record", file, "-o", original, "--opencode", OPENCODE_V2]);
    await output(["redact", original, "-o", copy]);
  });

  test("makes record warn once, without printing it", () => {
    expect(recorded.status).toBe(0);
    expect(recorded.stderr.match(/seems to hold a secret \(Anthropic key\)/g)).toHaveLength(1);
    expect(tracesIn(recorded.stdout + recorded.stderr, body)).toEqual([]);
  });

  test("leaves no trace, and no other cell changes", async () => {
    const rows = (await allFrames(original)).flatMap(({ lines }) => lines.map(({ text }) => text));
    expect([rows.some((row) => row.includes(body.slice(50, 60))), rows.some((row) => row.includes(body))]).toEqual([
      true,
      false,
    ]);
    expect(tracesIn(await wholeBundle(copy), body)).toEqual([]);
    expect((await hiddenTexts(original, copy)).filter((text) => !body.includes(text))).toEqual([]);
  });

  test("is found from the screens alone", async () => {
    const [cast, castCopy] = [newPath("run.cast"), newPath("copy.cast")];
    await output(["export", original, "-o", cast]);
    expect((await json(["redact", cast, "-o", castCopy])).findings).toHaveLength(1);
    expect(tracesIn(await everythingIn(castCopy), body)).toEqual([]);
  });

  test("leaves a bundle that every command takes", async () => {
    const rubric = scratchFile("rubric.yaml", "expect: [{ tools: [shell] }, { ever: sk-ant-api03- }]");
    const commands = [
      ["info", copy],
      ["session", copy],
      ["frame", copy, "--at", "tool:1"],
      ["png", copy, "-o", newPath("a.png")],
      ["gif", copy, "--select", "tool:1..", "-o", newPath("a.gif")],
      ["export", copy, "-o", newPath("a.html")],
      ["grep", "point 14", copy],
      ["diff", copy, copy],
      ["check", copy, "--rubric", rubric],
      ["redact", copy, "--check"],
    ];
    for (const args of commands)
      expect(await tuicast(args)).toMatchObject({ status: 0, stderr: expect.not.stringContaining("seems to") });
  });

  test("leaves a bundle that can be shot again", async () => {
    const again = newPath("again.tuicast");
    await output(["reshoot", copy, "--size", "100x50", "-o", again, "--opencode", OPENCODE_V2], {
      env: { HOME: scratch() },
    });
    expect((await output(["frame", again])).replace(/\s/g, "")).toContain(
      `issk-ant-api03-${"*".repeat(body.length)}and`,
    );
    expect((await allFrames(again)).at(-1)).toMatchObject({ cols: 100, rows: 50 });
    expect(tracesIn(await wholeBundle(again), body)).toEqual([]);
  });
});
