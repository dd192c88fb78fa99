import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Member } from "@tuicast/bundle";
import { describe, expect, test } from "vitest";
import { CLI, castFile, json, output, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { isLinuxWith } from "./helpers/programs.ts";

/** A folder with one original of each kind, some of them under names that don't tell. */
function originals() {
  const cwd = scratch();
  for (const name of ["a.tuicast", "b.tuicast", "bundle.png", "bundle.gif", "bundle.txt"])
    copyFileSync(recordingPath("sum-low.tuicast"), join(cwd, name));
  for (const name of ["a.cast", "cast.json", "cast.html"]) copyFileSync(castFile("20x3", ["hi"]), join(cwd, name));
  for (const name of ["r.yaml", "rubric", "summary.md"])
    writeFileSync(join(cwd, name), "# A rubric\nexpect: [never: absent]\n");
  writeFileSync(join(cwd, "r.json"), '{"expect": [{"never": "absent"}]}');
  symlinkSync("a.tuicast", join(cwd, "link.xml"));
  const contents = () => readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "latin1")]);
  return { cwd, contents };
}

test.each([
  "check --rubric r.yaml --junit a.tuicast b.tuicast",
  "check --rubric r.yaml --markdown a.tuicast",
  "check b.tuicast --rubric r.yaml --markdown a.cast",
  "check b.tuicast --rubric r.yaml --junit r.yaml",
  "check b.tuicast --rubric r.json --junit r.json",
  "check b.tuicast --rubric r.yaml --junit rubric",
  "check b.tuicast --rubric r.yaml --junit cast.json",
  "check b.tuicast --rubric r.yaml --junit link.xml",
  "check b.tuicast --rubric r.yaml --junit new.tuicast",
  "check --init b.tuicast -o a.tuicast --overwrite",
  "run r.yaml -o out --markdown r.json -- true",
  "run r.yaml -o . -- true",
  "record r.yaml -o r.yaml --overwrite -- true",
  "record -o rubric --overwrite -- true",
  "record -o new.gif -- true",
  "redact a.tuicast -o r.yaml --overwrite",
  "redact a.tuicast -o new.txt",
  "export b.tuicast -o a.cast",
  "export a.cast -o a.cast",
  "export a.cast -o cast.html",
  "export a.cast -o bundle.txt --overwrite",
  "png a.cast -o bundle.png",
  "gif a.cast -o bundle.gif",
])("`%s` is refused, and changes no file", async (command) => {
  const { cwd, contents } = originals();
  const before = contents();
  const { status, stderr } = await tuicast(command.split(" "), { cwd });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/would be lost|already exists|the name of a|a bundle or a cast/),
  ]);
  expect(contents()).toEqual(before);
});

test("what can be made again is replaced, and another cast only with --overwrite", async () => {
  const { cwd } = originals();
  const again = [
    "export a.cast -o x.cast",
    "export a.cast -o x.txt",
    "check a.cast --rubric r.yaml --junit x.xml --markdown x.md",
  ];
  for (const command of [...again, ...again, "export b.tuicast -o x.cast --overwrite"])
    await output(command.split(" "), { cwd });
  expect(await json(["info", "x.cast"], { cwd })).toMatchObject({ kind: "cast", cols: 120 });
  expect(readFileSync(join(cwd, "x.txt"), "utf8")).toBe("hi\n");
});

describe("the extension decides the format", () => {
  test("of a recording", async () => {
    const cwd = scratch();
    await output(["record", "-o", "x.CAST", "--", "echo", "hi"], { cwd });
    const [header] = readFileSync(join(cwd, "x.CAST"), "utf8").split("\n");
    expect([JSON.parse(header).version, await output(["frame", "x.CAST"], { cwd }), readdirSync(cwd)]).toEqual([
      3,
      "hi\n",
      ["x.CAST"],
    ]);
  });

  test("of a starter rubric", async () => {
    const path = join(scratch(), "r.json");
    await output(["check", "--init", castFile("20x3", ["hi"]), "-o", path]);
    expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({ expect: [{ screen: "hi" }] });
  });
});

describe("an error gives the true cause", () => {
  test.each([
    ["record a.tuicast -o x", /a\.tuicast: this is a recording, not a scenario/],
    ["run a.cast -o x", /a\.cast: this is a recording, not a scenario/],
    ["record typo.yaml -o x", /unknown key "framesPerSecond"\. Here a key is one of name, /],
  ])("of `%s`", async (command, cause) => {
    const { cwd } = originals();
    writeFileSync(join(cwd, "typo.yaml"), "framesPerSecond: 50ms");
    expect(await tuicast(command.split(" "), { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(cause),
    });
    expect(existsSync(join(cwd, "x"))).toBe(false);
  });

  test.runIf(isLinuxWith("unshare"))("of `run` onto a read-only disk (Linux only)", () => {
    const [{ cwd }, disk] = [originals(), scratch()];
    const script = `mount -t tmpfs -o ro none ${disk} && exec "$@"`;
    const run = [process.execPath, CLI, "run", "r.yaml", "-o", join(disk, "new/out"), "--", "true"];
    const { status, stderr } = spawnSync("unshare", ["-rm", "sh", "-c", script, "sh", ...run], {
      cwd,
      encoding: "utf8",
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot write: the disk is read-only")]);
  });
});

test("a starter rubric has a program's own exit status, and not the signal that ended a driven one", async () => {
  const starter = async (steps) => {
    const cwd = scratch();
    writeFileSync(join(cwd, "s.yaml"), `steps: ${steps}`);
    await output(["record", "s.yaml", "-o", "x.tuicast", "--", "sh", "-c", "echo ready; read line; exit 3"], { cwd });
    return output(["check", "--init", "x.tuicast"], { cwd });
  };
  const [ended, exited] = await Promise.all(["[wait: ready]", "[wait: ready, press: enter, sleep: 0.3]"].map(starter));
  expect([ended, exited]).toEqual([
    expect.not.stringContaining("exitStatus"),
    expect.stringContaining("exitStatus: 3"),
  ]);
});

test.each(Object.values(Member))("no report replaces %s of an unzipped bundle", async (member) => {
  const { cwd } = originals();
  for (const name of [Member.cast, member]) writeFileSync(join(cwd, name), "{}");
  const { status } = await tuicast(["check", "a.cast", "--rubric", "r.yaml", "--junit", member], { cwd });
  expect([status, readFileSync(join(cwd, member), "utf8")]).toEqual([2, "{}"]);
});
