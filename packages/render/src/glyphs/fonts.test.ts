import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/helpers/cli.ts";
import { DRACULA, draw } from "../../../../test/helpers/pictures.ts";
import { packageFile } from "../canvas.ts";

const UNASSIGNED = "\u{50000}";
const hasInk = (pixels) => pixels.some((color) => color !== DRACULA.bg);
const isColorful = (pixels) => pixels.some((color) => Math.abs((color >> 16) - (color & 255)) > 40);

async function drawn(size, output, options) {
  const warnings = [];
  return { picture: await draw(size, output, { ...options, onWarning: (text) => warnings.push(text) }), warnings };
}

function folderWith(...files) {
  const folder = scratch();
  for (const file of files) copyFileSync(packageFile(`dejavu-fonts-ttf/ttf/${file}`), join(folder, file));
  return folder;
}

test("CJK and emoji each fill two cells, and leave the bar in column 9", async () => {
  const { picture, warnings } = await drawn("10x1", "か中한✅|");
  expect(warnings).toEqual([]);
  for (let col = 0; col < 8; col++) expect(hasInk(picture.cell(col)), `column ${col}`).toBe(true);
  expect(new Set([0, 2, 4, 6].map((col) => picture.cell(col, 0, 2).join())).size).toBe(4);
  expect(picture.cell(8, 0, 2)).toEqual((await draw("2x1", "|")).pixels());
});

test("symbols, icons and other scripts all come from shipped fonts", async () => {
  const samples = [..."→✓✗✱⚙◆⬝△⏺⏵⎿⌘∑λЖאعก體ｱ\uf07c\ue718\u{f0668}", "e\u0301", "x\u0302", "❤\ufe0e"];
  for (const text of samples) {
    const { picture, warnings } = await drawn("3x1", text);
    expect([hasInk(picture.pixels()), isColorful(picture.pixels()), warnings], text).toEqual([true, false, []]);
  }
});

test.each(["🚀", "❤️", "👍🏽", "👩‍💻", "🇧🇷", "🏳️‍🌈", "❤️‍🔥", "🏳️‍⚧️", "1️⃣", "🫠"])(
  "%s is one picture in colour, the full height of a letter",
  async (emoji) => {
    const { picture, warnings } = await drawn("3x1", emoji);
    expect([isColorful(picture.cell(0)), isColorful(picture.cell(1)), hasInk(picture.cell(2)), warnings]).toEqual([
      true,
      true,
      false,
      [],
    ]);
    // Two pictures that failed to join would be shrunk to half the height.
    const rows = [...Array(20).keys()].filter((y) => hasInk(picture.pixels(0, y, 20, 1)));
    expect(rows.length).toBeGreaterThan(12);
  },
);

test("decomposed text, as in macOS file names, looks as composed text does", async () => {
  const text = "éñがパ한글";
  expect((await draw("12x1", text.normalize("NFD"))).pixels()).toEqual((await draw("12x1", text)).pixels());
});

test("an emoji in a title or caption keeps its colours", async () => {
  // The window's buttons lie further left.
  const titleBar = async (title) => (await draw("30x1", "", { title })).pixels(100, 0, 100, 30);
  expect([isColorful(await titleBar("ok 🔴")), isColorful(await titleBar("ok"))]).toEqual([true, false]);
});

test("skin tones and flags are told apart", async () => {
  const picture = await draw("8x1", "👍🏻👍🏿🇯🇵🇧🇷");
  expect(new Set([0, 2, 4, 6].map((col) => picture.cell(col, 0, 2).join())).size).toBe(4);
});

test("a large icon spreads into a blank, and shrinks beside a letter", async () => {
  expect(hasInk((await draw("2x1", "\uf07c")).cell(1))).toBe(true);
  expect((await draw("2x1", "\uf07cx")).cell(1)).toEqual((await draw("2x1", " x")).cell(1));
});

test.each([8, 10, 12, 13, 16, 24])("at %i px, an ordinary symbol leaves the blank after it alone", async (fontSize) => {
  for (const symbol of "△▲◆●⚠⚙") {
    const picture = await draw("2x1", symbol, { fontSize });
    const half = picture.width / 2;
    expect(hasInk(picture.pixels(half, 0, half, picture.height)), symbol).toBe(false);
  }
});

test("a symbol that spreads starts in its own cell, and keeps a gap before the next word", async () => {
  const picture = await draw("2x1", "⬟");
  expect([hasInk(picture.pixels(0, 0, 2, 20)), hasInk(picture.pixels(15, 0, 5, 20))]).toEqual([true, false]);
});

test("what no font has is drawn as a box, and named in one warning", async () => {
  const { picture, warnings } = await drawn("6x1", `${UNASSIGNED}\x1b[1m${UNASSIGNED}\u{10fffd}`);
  expect(hasInk(picture.cell(0))).toBe(true);
  expect(warnings).toEqual([
    expect.stringMatching(/^no font has \u{50000} \(U\+50000\), \u{10fffd} \(U\+10FFFD\)\. /u),
  ]);
});

test("a font folder fills gaps, and leads only when its family is named", async () => {
  // The serif font alone has the bold mathematical alphabet; ours have plain letters only.
  const fontDir = [folderWith("DejaVuMathTeXGyre.ttf")];
  const text = "gg\u{1d4d0}";
  const before = await draw("3x1", text);
  const filled = await draw("3x1", text, { fontDir });
  expect(filled.cell(0)).toEqual(before.cell(0));
  expect(filled.cell(2)).not.toEqual(before.cell(2));
  expect((await draw("3x1", text, { fontDir, fontFamily: "DejaVu Math TeX Gyre" })).cell(0)).not.toEqual(
    before.cell(0),
  );
  // The folder's font is now known to the process as a system font is, and still changes nothing unasked.
  expect((await draw("3x1", text)).pixels()).toEqual(before.pixels());
});

test("the shipped font can be named, and a list may have names that are not installed", async () => {
  const plain = (await draw("2x1", "ag")).pixels();
  const { picture, warnings } = await drawn("2x1", "ag", { fontFamily: "No Such Mono, 'JetBrains Mono'" });
  expect([picture.pixels(), warnings]).toEqual([plain, []]);
});

test("a font or a folder that is not there is refused", async () => {
  await expect(draw("2x1", "", { fontFamily: "No Such Mono" })).rejects.toThrow(/"No Such Mono" is neither installed/);
  await expect(draw("2x1", "", { fontDir: [join(scratch(), "nope")] })).rejects.toThrow(
    /nope: cannot read fonts: no such/,
  );
  await expect(draw("2x1", "", { fontDir: [scratch()] })).rejects.toThrow(/has no font files/);
});
