import { describe, expect, test } from "vitest";
import { BROWSER, openPage } from "./helpers/browser.ts";
import { output } from "./helpers/cli.ts";
import { goodAndBad } from "./helpers/made-run.ts";
import { exportHtml } from "./helpers/page.ts";
import { hasProgram } from "./helpers/programs.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const [good, bad] = await goodAndBad({ output: MARKUP });
const html = await exportHtml(good, bad);

const screensOf = (page) =>
  Promise.all(
    ["a", "b"].map(
      async (side) => `${(await page.locator(`.run-${side} .rows > div`).allTextContents()).join("\n").trimEnd()}\n`,
    ),
  );

describe.runIf(hasProgram(BROWSER))("the page of two runs", () => {
  test("goes from difference to difference, with both screens at the paired call", async () => {
    const { page, text, press, eventually } = await openPage(html);
    const all = (selector) => page.locator(selector).allTextContents();
    const [a, b] = [await page.locator(".run-a").boundingBox(), await page.locator(".run-b").boundingBox()];
    expect([b.y, b.x > a.x + a.width]).toEqual([a.y, true]);
    expect(await text(".facts")).toBe("3 differencesIn step by turn and call.");
    expect(await all(".run .verdict")).toEqual(["succeeded", "failed"]);
    expect(new Set(await all(".run-name")).size).toBe(2);
    await press("d");
    expect(await text(".what-differs")).toBe("1 of 3 · shell wander: only in B");
    expect([await page.isVisible(".run-a .waiting"), await page.isVisible(".run-b .waiting")]).toEqual([true, false]);
    await page.click(".next-difference");
    const frames = [await output(["frame", good, "--at", "tool:2"]), await output(["frame", bad, "--at", "tool:3"])];
    expect(await screensOf(page)).toEqual(frames);
    expect(await all(".changes > div")).toEqual(["Aall pass", `B${MARKUP}`]);
    await press("c");
    await expect.poll(() => page.evaluate(() => location.hash)).toBe("#at=difference:2");
    await page.click(".step-call summary");
    expect(await all(".own-time")).toEqual(["0:03.5", "0:08.5"]);
    await page.fill(".query", "out of wander");
    await eventually(".match-count").toBe("2 found");
    await press("Enter");
    expect([
      await page.locator(".run-a .matches > div").count(),
      await page.locator(".run-b .matches > div").count(),
    ]).toEqual([0, 1]);
    await press("Escape", "Home", ..."++++++", " ");
    await eventually(".run-b .rows").toContain("gave up");
    expect(await text(".run-a .rows")).toContain("fixed");
  });

  test("on a phone is stacked and no wider than it, follows a link, and says what it lacks without the record", async () => {
    const viewport = { width: 375, height: 667 };
    const { page, text } = await openPage(await exportHtml(good, bad, "--no-record"), {
      viewport,
      hash: "#at=b:text:wander",
    });
    const [a, b] = [await page.locator(".run-a").boundingBox(), await page.locator(".run-b").boundingBox()];
    expect([b.x, b.y > a.y + a.height]).toEqual([a.x, true]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    expect((await screensOf(page))[1]).toMatch(/\$ wander\n$/);
    expect(await text(".facts")).toContain("In step by turn only");
    expect(await page.locator(".step-call").count()).toBe(0);
  });
});
