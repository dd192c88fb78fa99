import { describe, expect, test } from "vitest";
import { BROWSER, openPage } from "./helpers/browser.ts";
import { castFile } from "./helpers/cli.ts";
import { LONG_CAPTION, LONG_NOTE, notedBundle } from "./helpers/noted-bundle.ts";
import { exportHtml } from "./helpers/page.ts";
import { hasProgram } from "./helpers/programs.ts";

const html = await exportHtml(await notedBundle());
const CURRENT = '.note-list [aria-current="true"] .text';

describe.runIf(hasProgram(BROWSER))("the page", () => {
  test("lists notes, and a click, M or a search goes to one", async () => {
    const { page, text, press, eventually } = await openPage(html);
    expect(await text(".facts")).toContain("edited2 notes");
    expect(await page.locator(".note-list .text").allInnerTexts()).toEqual([LONG_NOTE, "Why ask\ntwice?"]);
    await page.click(".note-list li:last-child button");
    expect([await text(".now"), await text(CURRENT)]).toEqual(["0:12.0", "Why ask\ntwice?"]);
    await press("M");
    expect([await text(".now"), await text(CURRENT)]).toEqual(["0:05.0", LONG_NOTE]);
    await page.locator(".mark.note").last().click();
    expect(await text(".now")).toBe("0:12.0");
    await page.fill(".query", "last word");
    await eventually(".match-count").toBe("1 found");
    await press("Enter");
    expect([await text(".now"), await text(".note-list mark")]).toEqual(["0:05.0", "last word"]);
    expect(await text(".key-list")).not.toContain("add a note");
  });

  test("shows a cast's notes alike, and has no band where there is no caption", async () => {
    const cast = castFile("20x3", [
      [1, "o", "a"],
      [2, "m", "note: look"],
    ]);
    const { page, text } = await openPage(await exportHtml(cast), { hash: "#at=2" });
    expect([await text(CURRENT), await page.locator(".mark.marker").count()]).toEqual(["look", 0]);
    expect(await page.isVisible(".band")).toBe(false);
  });

  test.each([
    [1280, 720],
    [375, 667],
  ])("at %ix%i has captions and keys under a screen that stays put", async (width, height) => {
    const { page, text, eventually } = await openPage(html, { viewport: { width, height } });
    const boxOf = (selector) => page.locator(selector).boundingBox();
    const layout = async () => [await boxOf(".viewport"), await boxOf(".band"), await boxOf(".timeline")];
    const [screen, band, timeline] = await layout();
    expect(band.y).toBeGreaterThanOrEqual(screen.y + screen.height);
    for (const [at, caption] of [
      [3, "Short"],
      [9, ""],
      [5, LONG_CAPTION],
    ]) {
      await page.evaluate((hash) => location.assign(hash), `#at=${at}`);
      await eventually(".caption-text").toBe(caption);
      expect(await layout()).toEqual([screen, band, timeline]);
      expect(await page.isVisible(".dimmed")).toBe(at === 5);
    }
    expect([await page.locator(".pressed kbd").allTextContents(), await text(".pressed")]).toEqual([
      ["Ctrl+C", "↓"],
      "Ctrl+C↓×3",
    ]);
    const marked = await page
      .locator(".highlights > div")
      .evaluateAll((boxes) => boxes.map(({ style }) => [style.left, style.top, style.width]));
    expect(marked).toEqual([["24px", "26px", "48px"]]);
  });
});
