import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { renderPng } from "@tuicast/render";
import { locate, openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { SPECIMEN } from "../scripts/specimen.mjs";
import { CHROMIUM, openPage } from "./helpers/browser.ts";
import { castFile, ROOT, recordingPath, scratch, scratchFile } from "./helpers/cli.ts";
import { difference, TOLERANCE } from "./helpers/difference.ts";
import { animate, decodePng, GRID, Picture } from "./helpers/pictures.ts";
import { hasProgram } from "./helpers/programs.ts";
import { HOSTILE, svgOf } from "./helpers/svg.ts";

/** Keeps the recording's own clock. */
const UNEDITED = { select: "0..last", idleTimeLimit: 1000, keepWaits: true, fpsCap: 240 };

async function pngOf(cast, at, options) {
  const recording = await openRecording(cast);
  return decodePng(await renderPng((await locate(recording, at)).frame, { ...options, recording }));
}

async function opened(path, { width, height }) {
  const { page } = await openPage(path, { isPlayer: false, viewport: { width, height } });
  return { page, shot: async () => decodePng(await page.screenshot({ omitBackground: true })) };
}

/** As a README shows it. */
function inImg(svg, width = svg.width) {
  const image = `<img width="${width}" src="data:image/svg+xml;base64,${Buffer.from(svg.source).toString("base64")}">`;
  const size = { width, height: Math.floor((svg.height * width) / svg.width) };
  return opened(scratchFile("readme.html", `<!doctype html><body style="margin:0;overflow:hidden">${image}`), size);
}

/** Gives a function that shows the animation at a second. */
async function seeker(svg) {
  const { page, shot } = await opened(svg.path, svg);
  return async (seconds) => {
    await page.evaluate(async (time) => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = time;
      }
      await document.fonts.ready;
    }, seconds * 1000);
    return shot();
  };
}

async function expectStill(cast, options, at = "end") {
  const { shot } = await inImg(await svgOf(cast, { ...options, at }));
  expect(difference(await shot(), await pngOf(cast, at, options))).toBeLessThan(TOLERANCE);
}

describe.runIf(hasProgram(CHROMIUM))("in Chromium", () => {
  const specimen = () => scratchFile("specimen.cast", SPECIMEN);

  test("the tolerance catches a missing glyph, and a row that is off by two pixels", async () => {
    const still = (text) => castFile("20x2", [`\x1b[?25l${text}`]);
    const shown = await (await inImg(await svgOf(still("Hello, world"), { at: "end" }))).shot();
    const png = await pngOf(still("Hello, world"), "end");
    expect(difference(shown, png)).toBeLessThan(TOLERANCE);
    expect(difference(shown, await pngOf(still("Hello  world"), "end"))).toBeGreaterThan(TOLERANCE);
    const lower = new Picture(png.width, png.height, Buffer.from(png.data).copyWithin(2 * png.width * 4, 0));
    expect(difference(shown, lower)).toBeGreaterThan(TOLERANCE);
  });

  test.each([
    { title: "A title 🚀 你好" },
    { theme: "github-light", scale: 2, boldIsBright: true, crop: "12..60,4.." },
    { width: 700, aspect: "1:1", background: "steelblue", window: true },
    {
      height: 500,
      margin: 20,
      borderRadius: 12,
      windowBar: "rings-right",
      letterSpacing: 1,
      background: "transparent",
    },
  ])("a still of every kind of glyph is the PNG, with %j", (options) => expectStill(specimen(), options));

  test("a still of an agent is the PNG", () => expectStill(recordingPath("bugfix.tuicast"), {}, "dialog:1"));

  test("vowels in two parts are whole", () => expectStill(castFile("8x2", ["น้ำ กำ\r\nນ້ຳ ทำ"])));

  test("other scripts and marks keep to their cells", () =>
    expectStill(
      castFile("30x5", [
        "שלום abc עולם |\r\nمرحبا (12) بالعالم |\r\nq\u0323\u0307x\u0301z\u0302 |\r\nสวัสดี नमस्ते |\r\n\u{10fffd} -> != |",
      ]),
    ));

  test("the user's font is embedded, and a face that it lacks is imitated", async () => {
    const fontDir = [scratch()];
    copyFileSync(join(ROOT, "node_modules/dejavu-fonts-ttf/ttf/DejaVuMathTeXGyre.ttf"), join(fontDir[0], "a.ttf"));
    const cast = castFile("24x2", ["\x1b[?25lplain text \x1b[1mbold\x1b[0m"]);
    await expectStill(cast, { fontDir, fontFamily: "DejaVu Math TeX Gyre" });
  });

  test("an agent's animation is the PNG at each moment, and again in its second loop", async () => {
    const cast = recordingPath("opencode/v2-long.cast");
    const svg = await svgOf(cast, { ...GRID, ...UNEDITED });
    const at = await seeker(svg);
    for (const time of [3, 21, 47.5, 72, 90]) {
      const loops = time === 21 ? svg.duration : 0;
      expect(difference(await at(time + loops), await pngOf(cast, `${time}`, GRID))).toBeLessThan(TOLERANCE);
    }
  });

  test("every frame is the GIF's, through scrolls, cursors, a resize, captions, keys and highlights", async () => {
    const spin = [..."|/-\\|"].map((char, step) => `\r${char} a row that is long enough to be cut ${step}`);
    const cast = castFile("44x4", [
      [0, "o", "\x1b]2;One\x07one 你\r\ntwo\r\n\x1b[44mthree\x1b[0m\r\n\uf09b x"],
      "\b\b",
      "\x1b[1;6H",
      "\x1b[5 q\x1b[4;1H\nfour \x1b[4:3;58;5;1mfive\x1b[0m 🚀\r\n",
      ...spin,
      [10, "o", "\x1b[3 q\x1b[H\x1bMback\x1b]2;Two\x07"],
      [10.9, "i", "\x03"],
      [12, "r", "46x5"],
      [13, "o", "\x1b]11;#ffffff\x07\x1b]10;#000000\x07"],
    ]);
    const edits = { caption: ["2..4=A caption 🎉"], highlight: ["5..7=five"], showKeys: true };
    const options = { ...GRID, ...UNEDITED, ...edits, window: true, fpsCap: 30, background: "teal" };
    const [svg, gif] = [await svgOf(cast, options), await animate(cast, options)];
    expect(svg.duration).toBeCloseTo(gif.duration / 100);
    const at = await seeker(svg);
    for (const { picture, start, delay } of gif.play())
      expect(difference(await at((start + delay / 2) / 100), picture), `at ${start}`).toBeLessThan(TOLERANCE);
  });

  test("a long scroll stays in place", async () => {
    const lines = Array.from({ length: 400 }, (_, line) => [line / 10, "o", `\r\nline ${line}`]);
    const cast = castFile("12x3", lines);
    const at = await seeker(await svgOf(cast, UNEDITED));
    for (const time of [0.05, 19.15, 19.35, 19.55, 39.85])
      expect(difference(await at(time), await pngOf(cast, `${time}`))).toBeLessThan(TOLERANCE);
  });

  test("it plays by itself in an <img>, and without a loop it stays on its last frame", async () => {
    const cast = castFile("12x2", [[0, "o", "first"], "\r\nsecond", "\r\nthird"]);
    const { shot } = await inImg(await svgOf(cast, { ...UNEDITED, lastFrameDuration: 0, loop: false }));
    const last = await pngOf(cast, "2");
    await expect.poll(async () => difference(await shot(), last), { timeout: 60_000 }).toBeLessThan(TOLERANCE);
    await new Promise((done) => setTimeout(done, 300));
    expect(difference(await shot(), last)).toBeLessThan(TOLERANCE);

    const looping = await inImg(await svgOf(cast, { ...UNEDITED, lastFrameDuration: 1 }));
    for (const picture of [last, await pngOf(cast, "0")])
      await expect
        .poll(async () => difference(await looping.shot(), picture), { timeout: 60_000, interval: 170 })
        .toBeLessThan(TOLERANCE);
  });

  test("blocks and backgrounds have no seams when a page scales the picture", async () => {
    const cast = castFile("9x6", [`\x1b[?25l\x1b[31m${"█".repeat(27)}\x1b[41m${" ".repeat(27)}`]);
    const { shot } = await inImg(await svgOf(cast, { at: "end", padding: 8 }), 77);
    expect((await shot()).colors(8, 8, 60, 90)).toEqual(new Set([0xff5555]));
  });

  test("text can be selected, and is what was recorded", async () => {
    const rows = [...HOSTILE.slice(0, 3), "  ┌──┐ a   b 你好 🚀 c"];
    const svg = await svgOf(castFile("50x4", [`\x1b[?25l${rows.join("\r\n")}`]), { ...GRID, at: "end" });
    const { page } = await opened(svg.path, svg);
    expect(await page.locator("text").allTextContents()).toEqual(rows);
    await page.mouse.move(1, 30);
    await page.mouse.down();
    await page.mouse.move(79, 30, { steps: 3 });
    await page.mouse.up();
    expect(await page.evaluate(() => String(getSelection()))).toBe("<script>");
  });
});
