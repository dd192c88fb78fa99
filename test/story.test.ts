// The edit list through the command line: one list for a GIF, a video, a page and an edited bundle.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { castFile, json, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { played } from "./helpers/edits.ts";
import { contentOf, exportHtml, unpacked } from "./helpers/page.ts";
import { decodeGif } from "./helpers/pictures.ts";
import { hasProgram } from "./helpers/programs.ts";
import { bundlePath, recorded, scenarioFile } from "./helpers/recording.ts";

const BUGFIX = recordingPath("bugfix.tuicast");
const SMALL = ["--font-size", "5"];
const outputPath = (name) => join(scratch(), name);
const pageData = (page) => JSON.parse(unpacked(/id="data-run">([^<]+)/.exec(readFileSync(page, "utf8"))[1]));

test("the README's command makes a GIF of at most 20 s, 700 pixels wide and under 1 MB", async () => {
  const path = outputPath("story.gif");
  const flags = ["--story", "--max-duration", "20s", "--width", "700", "--crop", "auto", "--window"];
  const { status, stderr } = await tuicast(["gif", BUGFIX, ...flags, "-o", path]);
  const { width, duration, delays } = decodeGif(path);
  expect([status, width, duration <= 2000, statSync(path).size < 1e6]).toEqual([0, 700, true, true]);
  expect(delays.filter((delay) => delay >= 100)).toHaveLength(8);
  expect(stderr).toMatch(/The story pauses on .*\nTo fit .* in 20s, /);
  expect(stderr).not.toContain("warning");
});

describe("one list", () => {
  const edit = scratchFile(
    "list.yaml",
    `select: prompt:2..turn:2
cut: retry:1..dialog:1
speed: dialog:1..turn:2=2
hold: turn:2=1s
caption: dialog:1..turn:2=<b>It asks</b> 日本 🎉
highlight: dialog:1..tool:3=Number
replace: sum.mjs=add.mjs
note: dialog:1=Should it ask here?
idleTimeLimit: 5s
lastFrameDuration: 0
`,
  );
  const list = ["--edit", edit];

  test("gives a GIF, a page and a bundle of one length, with the same captions and notes", async () => {
    const [gif, bundle] = [outputPath("a.gif"), bundlePath()];
    await output(["gif", BUGFIX, ...list, ...SMALL, "-o", gif]);
    await output(["edit", BUGFIX, ...list, "-o", bundle]);
    const page = await exportHtml(BUGFIX, ...list);
    const [info, data] = [await json(["info", bundle]), pageData(page)];
    expect(data.outline.duration).toBe(info.duration);
    // A GIF ends with its last change, a moment before the range does.
    expect(Math.abs(decodeGif(gif).duration / 100 - info.duration)).toBeLessThan(0.5);
    expect(info.notes).toMatchObject([{ text: "Should it ask here?" }]);
    const content = contentOf(page);
    for (const text of ["Should it ask here?", "It asks", "add.mjs"]) expect(content).toContain(text);
    for (const text of ["Rate limit", "Edit sum.mjs"]) expect(content).not.toContain(text);
    const shown = async (path, options) =>
      (await played(path, options)).shots.map(([, text, overlay]) => [text, overlay]);
    expect((await shown(bundle, { select: "0..last" })).at(-1)).toEqual((await shown(BUGFIX, { edit })).at(-1));
  });

  test.runIf(hasProgram("ffmpeg"))("gives a video too", async () => {
    const path = outputPath("a.mp4");
    await output(["export", BUGFIX, ...list, ...SMALL, "-o", path]);
    expect(statSync(path).size).toBeGreaterThan(1000);
  });

  test.each([".txt", ".cast"])("is refused for %s, which would ignore it", async (extension) => {
    const path = outputPath(`a${extension}`);
    const { status, stderr } = await tuicast(["export", BUGFIX, ...list, "-o", path]);
    expect([status, stderr, existsSync(path)]).toEqual([
      2,
      `error: --edit is for .html, .svg, .webp, .mp4 and .webm, not for ${extension}\n`,
      false,
    ]);
  });
});

test("an edited bundle's captions are drawn, and take part in a later edit", async () => {
  const [first, second] = [bundlePath(), bundlePath()];
  await output(["edit", castFile("8x1", ["alice", "!"]), "--caption", "1..2=By alice", "-o", first]);
  await output(["edit", first, "--replace", "alice=bob", "-o", second]);
  expect((await played(second)).shots.map(([, text, overlay]) => [text, overlay?.caption])).toEqual([
    ["bob", "By bob"],
    ["bob!", "By bob"],
  ]);
});

test("the text of an edited recording has the screen after a cut across a resize", async () => {
  const [cast, text] = [outputPath("a.cast"), outputPath("a.txt")];
  const events = [
    "one\r\n",
    [2, "o", "\x1b[H\x1b[2Jcut"],
    [2.5, "r", "12x4"],
    [3, "o", "\x1b[H\x1b[2Jtwo\r\nthree\r\n"],
    [4, "o", "four"],
  ];
  await output(["edit", castFile("8x3", events), "--cut", "2..3", "-o", cast]);
  await output(["export", cast, "-o", text]);
  expect(readFileSync(text, "utf8")).toBe("one\ntwo\nthree\nfour\n");
});

test("a page is searched for secrets as it is after the edits", async () => {
  const key = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  const cast = castFile("60x2", ["one", `\r${key}`, "\r\x1b[Kthree", "four"]);
  const warnings = async (...flags) => (await tuicast(["export", cast, ...flags, "-o", outputPath("a.html")])).stderr;
  expect(await warnings("--cut", "3..4")).toContain("seems to hold a secret");
  expect(await warnings("--cut", "2..3")).not.toContain("secret");
  expect(await warnings("--cut", "2..3", "--caption", `..=${key}`)).toContain("seems to hold a secret");
});

test("a highlight with no match leaves no file", async () => {
  const path = outputPath("a.gif");
  const { status, stderr } = await tuicast(["gif", BUGFIX, "--highlight", "..turn:1=Permission", ...SMALL, "-o", path]);
  expect([status, existsSync(path)]).toEqual([2, false]);
  expect(stderr).toMatch(/^error: --highlight: .*bugfix.tuicast: no frame in that range shows "Permission"\n$/);
});

describe("a scenario", () => {
  test("keeps the special keys of its steps, but not what they type, for the list in its edit key", async () => {
    const steps = [{ type: "hunter2" }, { press: ["ctrl+u", "up", "up"] }, { type: "echo done\n" }, { wait: "done" }];
    const file = scenarioFile({ size: "30x4", steps, edit: { showKeys: true } });
    const { manifest, path, dataOf } = await recorded(file, { command: ["cat"] });
    expect([manifest.keys.map(({ key }) => key), dataOf("i")]).toEqual([["Ctrl+U", "↑", "↑", "Enter"], []]);
    const { edited } = await played(path, { edit: file });
    expect(edited.map(({ overlay }) => overlay.keys)).toContain("Ctrl+U  ↑ ×2");
  });

  test("with a slip in its edit list is refused before it runs", async () => {
    const [file, path] = [scratchFile("run.yaml", "steps: [{ sleep: 0 }]\nedit:\n  hold: [trun:1=2s]\n"), bundlePath()];
    const { status, stderr } = await tuicast(["record", file, "-o", path, "--", "true"]);
    expect([status, existsSync(path)]).toEqual([2, false]);
    expect(stderr).toMatch(/run\.yaml:3: bad position "trun:1"/);
  });
});
