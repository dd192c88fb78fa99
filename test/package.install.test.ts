import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUNDLED } from "../scripts/build/libraries.mjs";
import { CLI, output, ROOT, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { inTerminal } from "./helpers/terminal.ts";

const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const [LOW, MEDIUM] = ["low", "medium"].map((verbosity) => recordingPath(`sum-${verbosity}.tuicast`));

/** Options that run a copy of the build with only these packages, and with no program on the PATH. */
function installedWith(names) {
  const home = scratch();
  cpSync(dirname(CLI), join(home, "dist"), { recursive: true });
  writeFileSync(join(home, "package.json"), '{"type":"module"}');
  for (const name of names) {
    mkdirSync(dirname(join(home, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(home, "node_modules", name));
  }
  return { cli: join(home, "dist/tuicast.js"), cwd: home, env: { PATH: scratch(), NODE_PATH: "" } };
}

describe("without OpenCode, node-pty and better-sqlite3", () => {
  const bare = installedWith(Object.keys(manifest.dependencies));

  test.each([
    ["info", [LOW], "total: 18"],
    ["session", [LOW], "**Tool: shell**"],
    ["frame", [LOW], "+ 2 commands"],
    ["grep", ["total: 18", LOW], "total: 18"],
    ["diff", [LOW, LOW], "same"],
    ["check", [LOW, "--rubric", recordingPath("sum.yaml")], "passed"],
    ["--help", [], "record"],
  ])("%s works", async (command, args, expected) => {
    expect(await output([command, ...args], bare)).toContain(expected);
  });

  test.each([
    ["png", "a.png"],
    ["gif", "a.gif"],
    ["export", "a.html"],
    ["export", "a.cast"],
  ])("%s writes the same %s as with them", async (command, name) => {
    const full = join(scratch(), name);
    await Promise.all([output([command, MEDIUM, "-o", name], bare), output([command, MEDIUM, "-o", full])]);
    expect(readFileSync(join(bare.cwd, name)).equals(readFileSync(full))).toBe(true);
  });

  test("scrub works", async () => {
    const terminal = inTerminal([process.execPath, bare.cli, "scrub", LOW, "--at", "end"], { ...bare, rows: 60 });
    await terminal.waitFor("+ 2 commands");
    terminal.send("q");
    expect((await terminal.exited).status).toBe(0);
  });

  test("redact works, and says that a bundle's copy goes without its database", async () => {
    await output(
      ["redact", recordingPath("opencode/v2-low.cast"), "--secret", "all the numbers", "-o", "r.cast"],
      bare,
    );
    expect(await output(["frame", "r.cast"], bare)).toMatch(/Add up (?!all the numbers).{15} in a\.txt/);
    const { status, stderr } = await tuicast(["redact", LOW, "-o", "r.tuicast"], bare);
    expect([status, stderr]).toEqual([0, expect.stringContaining("goes without it")]);
  });

  test("record names what is missing, and writes nothing", async () => {
    const { status, stderr } = await tuicast(["record", "-o", "a.tuicast", "--", "/bin/sh", "-c", ":"], bare);
    expect(stderr).toContain("needs node-pty");
    expect([status, ...["a.tuicast", "a.tuicast.partial"].map((name) => existsSync(join(bare.cwd, name)))]).toEqual([
      2,
      false,
      false,
    ]);
  });
});

const withoutNative = () =>
  installedWith(Object.keys(manifest.dependencies).filter((name) => name !== "@napi-rs/canvas"));

test("the library opens and checks a bundle where no native module is installed", () => {
  const { cwd, env } = withoutNative();
  const script = `
    import * as tuicast from "./dist/index.js";
    const run = await tuicast.openRecording(process.argv[1]);
    const report = await tuicast.check(run, { expect: [{ answer: 18 }, { never: "awk" }] });
    const refusal = await tuicast.check(process.argv[1], {}).catch((error) => error instanceof tuicast.InputError);
    const screen = tuicast.frameText(await tuicast.frameAt(run));
    console.log(JSON.stringify({ text: tuicast.formatReport(report), refusal, screen }));`;
  const args = ["--input-type=module", "-e", script, MEDIUM];
  const result = JSON.parse(execFileSync(process.execPath, args, { cwd, env, encoding: "utf8" }));
  expect(result).toMatchObject({ refusal: true, screen: expect.stringContaining("total: 18") });
  expect(result.text).toMatch(/FAIL never: awk {2}\(expect\[1\]/);
});

describe("doctor", () => {
  test("says what to do about each thing that is missing, and that grading needs none", async () => {
    const nothing = withoutNative();
    const { status, stdout } = await tuicast(["doctor", "--json"], nothing);
    const { ok, checks } = JSON.parse(stdout);
    expect([status, ok, checks.length]).toEqual([1, false, 7]);
    for (const check of checks) expect(check).toMatchObject({ ok: false, fix: expect.stringMatching(/install/i) });
    expect(await output(["check", LOW, "--rubric", recordingPath("sum.yaml")], nothing)).toContain("passed");
  });
});

test.each(["arm64", "x64"])("node-pty's helper for macOS on %s comes executable", (arch) => {
  expect(statSync(join(ROOT, `node_modules/node-pty/prebuilds/darwin-${arch}/spawn-helper`)).mode & 0o111).toBe(0o111);
});

test("the build passes on the licence of each bundled library", () => {
  const notices = readFileSync(join(dirname(CLI), "THIRD-PARTY-NOTICES.txt"), "utf8").split(/^-{80}\n\n/m);
  for (const name of ["ink", "react", "yoga-layout", "zod"]) {
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(/Copyright.*Permission is hereby granted/s);
  }
});

test("docs/install.md lists each library that is bundled, in the program or in a page", () => {
  const listed = readFileSync(join(ROOT, "docs/install.md"), "utf8").split("## Bundled libraries")[1];
  const notices = readFileSync(join(dirname(CLI), "THIRD-PARTY-NOTICES.txt"), "utf8");
  const copied = Object.keys(manifest.dependencies).filter((name) => notices.includes(`\n\n${name} `));
  expect([...BUNDLED, ...copied].filter((name) => !listed.includes(`\`${name}\``))).toEqual([]);
});
