import { statSync } from "node:fs";
import { join } from "node:path";
import { frameAt, openRecording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { wrapFrame } from "../packages/viewer/src/embed/wrap.ts";
import { castFile, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { contentOf } from "./helpers/page.ts";
import { sampleBundle } from "./helpers/sample-bundle.ts";
import "./helpers/seed.ts";

async function embedded(input, name, ...flags) {
  const path = join(scratch(), name);
  return { path, ...(await tuicast(["export", input, "--embed", "-o", path, ...flags])) };
}

test("the file has the screen and captions, and nothing of the record, the manifest or the program's exit", async () => {
  const manifest = {
    end: 18,
    settings: { model: "private/model" },
    agent: { name: "private-agent", version: "1" },
    notes: [{ time: 1, text: "private note" }],
    dialogs: [{ time: 3, kind: "permission", text: "private dialog" }],
  };
  const bundle = await sampleBundle({ words: ["one", "two", "late"], manifest });
  const { path, status, stderr } = await embedded(bundle, "demo.html", "--caption", "2..4=Look here");
  expect([status, stderr]).toEqual([0, `Wrote ${path}\n`]);
  const content = contentOf(path);
  for (const text of ["answer two", "Look here"]) expect(content).toContain(text);
  expect(content).not.toMatch(/private|unshown|ses_1|demo\/model|ask late|after late/);
});

test("what is cropped away is not in the file, and a short recording makes a small one", async () => {
  const { path, stdout } = await embedded(
    castFile("80x24", ["kept words  CUT-RIGHT\r\nCUT-BELOW"]),
    "a.html",
    "--crop",
    "11x1",
  );
  expect([contentOf(path).includes("kept words"), /CUT-/.test(contentOf(path))]).toEqual([true, false]);
  expect(stdout).toContain('width="320" height="69"');
  expect(statSync(path).size).toBeLessThan(130_000);
});

test.each([
  ["export --embed", "a.html", false],
  ["export --no-record", "a.html", false],
  ["edit", "a.cast", false],
  ["export", "a.html", true],
])("a cut in `%s` to %s warns of the lost patch only if it would have held one", async (command, name, warns) => {
  const flags = ["--select", "prompt:2..sent:2", "-o", join(scratch(), name)];
  const { status, stderr } = await tuicast([...command.split(" "), recordingPath("bugfix.tuicast"), ...flags]);
  expect([status, stderr.includes("changes.patch")]).toEqual([0, warns]);
});

test("the iframe has the screen's shape, and its attributes are escaped", async () => {
  const cast = castFile("120x36", ["hi"], { title: '"><script>&' });
  const { stdout } = await embedded(cast, 'a b#".html');
  expect(stdout).toMatch(
    /^<iframe src="a%20b%23%22\.html" title="Terminal recording: &#34;&#62;&#60;script&#62;&#38;" [^<>]*><\/iframe>\n$/,
  );
  for (const part of ["aspect-ratio:700/496", 'loading="lazy"', 'sandbox="allow-scripts"'])
    expect(stdout).toContain(part);
});

test.each([
  [["-o", "a.html", "--autoplay"], "--autoplay is for .html with --embed"],
  [["-o", "a.svg", "--loop"], "--loop is for .html with --embed"],
  [["-o", "a.html", "--crop", "auto"], "A page takes it with --embed"],
  [["-o", "a.svg", "--embed"], "--embed is for .html, not for .svg"],
  [["-o", "a.html", "--embed", "--window"], "--window is for"],
  [["-o", "a.html", "--embed", "--poster", "turn:9"], "turn:9"],
  [["-o", "a.html", "--embed", "--crop", "900..,1"], "outside the screen"],
  [[recordingPath("sum-low.tuicast"), "-o", "a.html", "--embed"], "for one run"],
])("%j is refused", async (flags, cause) => {
  const result = await tuicast(["export", recordingPath("bugfix.tuicast"), ...flags], { cwd: scratch() });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

describe("a wrapped screen", () => {
  const screen = async (size, ...rows) =>
    frameAt(await openRecording(castFile(size, [`\x1b[?25l${rows.join("\r\n")}`])), "end");
  const wrapped = (frame, cols, rows, marked) => wrapFrame(frame, { cols, rows }, marked);

  test("breaks between words, repeats a border, and keeps a table and the footer in shape", async () => {
    const frame = await screen(
      "60x9",
      "  ┃  one two three four five six seven eight",
      "",
      "  │ name                  │ size                    │",
      "  │ 日本語.txt            │ 12                      │",
      ...["", "", "", ""],
      "  left                                               right",
    );
    expect(frameText(wrapped(frame, 26, 8).frame).split("\n")).toEqual([
      "┃  one two three four five",
      "┃  six seven eight",
      "",
      "│ name         │ size    │",
      "│ 日本語.txt   │ 12      │",
      "",
      "",
      "left                 right",
    ]);
  });

  test("shows its last rows, unless a highlight lies above them", async () => {
    const frame = await screen("40x9", ...Array.from({ length: 9 }, (_, row) => `row ${row} has some words in it`));
    expect(frameText(wrapped(frame, 16, 2).frame)).toBe("row 8 has some\nwords in it");
    const { frame: shown, marked } = wrapped(frame, 16, 2, [{ row: 1, col: 15, endCol: 20 }]);
    expect([shown.lines[0].text, marked]).toEqual(["words in it", [{ row: 0, col: 0, endCol: 5 }]]);
  });

  test("loses no letter", async () => {
    const word = fc.constantFrom("a", "word", "日本語", "x".repeat(30), " ", "      ", "─────", "┃ ", "é");
    const rows = fc.array(
      fc.array(word, { maxLength: 6 }).map((words) => words.join("")),
      { minLength: 1, maxLength: 4 },
    );
    const letters = (frame) => frameText(frame).replace(/\P{L}/gu, "");
    await fc.assert(
      fc.asyncProperty(rows, fc.integer({ min: 16, max: 60 }), async (lines, cols) => {
        const frame = await screen("200x5", "start", ...lines);
        expect(letters(wrapped(frame, cols, 100).frame)).toBe(letters(frame));
      }),
      { numRuns: 30 },
    );
  });
});
