import { renderPng } from "@tuicast/render";
import { frameAt, openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { BROWSER, openPage } from "./helpers/browser.ts";
import { castFile, recordingPath } from "./helpers/cli.ts";
import { difference, TOLERANCE } from "./helpers/difference.ts";
import { exportHtml } from "./helpers/page.ts";
import { decodePng } from "./helpers/pictures.ts";
import { hasProgram } from "./helpers/programs.ts";
import { workedBundle } from "./helpers/worked-bundle.ts";

const [worked, bugfix] = [await exportHtml(await workedBundle()), await exportHtml(recordingPath("bugfix.tuicast"))];

/** Whether all of an element's box is in the window, with nothing else over its middle. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, right, bottom } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint((x + right) / 2, (y + bottom) / 2));
    return x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight + 1 && isOnTop;
  });

describe.runIf(hasProgram(BROWSER))("the page", () => {
  test("says that verify failed, and shows its output, the patch, dialogs, retries and Markdown", async () => {
    const { page, text, press } = await openPage(worked);
    const all = (selector) => page.locator(selector).allTextContents();
    expect([await text(".verdict"), await page.locator(".verdict.good").count()]).toEqual(["verify failed", 0]);
    expect((await all(".entry .name")).join()).toBe(
      "turn 1,shell,answer,turn 2,retry,shell,dialog,answer,verify,modified,added,added",
    );
    expect(await all(":is(.dialog, .retry) .gist")).toEqual([
      "attempt 2 (429): unshown retry",
      "permission (allow): unshown dialog",
    ]);
    expect(await text("[aria-current] .gist")).toMatch(/^What I did Fixed the sum in sum.js & ran/);

    await press("Enter");
    expect(await all(".markdown :is(h2, strong, code, td, pre)")).toEqual([
      "What I did",
      "the sum",
      "sum.js",
      "empty",
      "0",
      "if (a < b) total += 1;",
    ]);
    expect(await all('.markdown ol[start="3"] > li')).toEqual([
      "See the docs (https://example.com/docs)",
      "image: a chart (https://example.com/chart.png)",
    ]);
    expect(await text(".markdown p")).toContain("<img src=x onerror=alert(1)>");

    await press("ArrowDown");
    expect([await text(".verify .fault"), await all(".verify pre")]).toEqual([
      "exit 3",
      ["npm test", "unshown failure"],
    ]);
    await press("ArrowDown");
    expect([await text(".change[open] .when"), await text(".diff .hunk")]).toEqual(["+1 −1", "@@ -1,3 +1,3 @@"]);
    expect(await all(".diff :is(.removed, .added)")).toEqual([
      expect.stringMatching(/^-for \(let at = 1/),
      expect.stringMatching(/^\+for .*<b>patched<\/b>$/),
    ]);
    await press("ArrowDown");
    expect(await text(".change[open] .body")).toContain("binary");
    expect(await page.locator("img, a, .entries b").count()).toBe(0);

    await page.click(".marks .retry");
    expect([await text("[aria-current] .name"), await text(".now")]).toEqual(["retry", "0:12.5"]);
  });

  test("stops at each match on Enter, keeps the field's letters, and finds statuses and the work", async () => {
    const { page, text, press, eventually } = await openPage(worked);
    await press("/");
    await page.keyboard.type("needle\n\n");
    await eventually(".match-count").toBe("2 of 4");
    for (const number of [3, 4, 1]) {
      await press("Enter");
      const current = page.locator("mark.current");
      expect([await text(".match-count"), await isInView(current)]).toEqual([`${number} of 4`, true]);
      expect(await current.evaluate((mark) => mark.nextSibling.textContent.slice(0, 2))).toBe(` ${number}`);
    }
    await page.keyboard.type(" 3");
    await eventually(".match-count").toBe("1 found");
    expect(await page.getAttribute(".play", "aria-label")).toBe("Play");
    for (const [typed, name] of [
      ["429", "retry"],
      ["exit 1", "shell"],
      ["permission", "dialog"],
      ["unshown failure", "verify"],
      ["patched", "modified"],
      ["**the", "answer"],
    ]) {
      await page.fill(".query", typed);
      await press("Enter");
      await eventually(".match-count").toBe("1 of 1");
      expect(await text(".entry[aria-current][open] .name")).toBe(name);
    }
    expect(await text("mark.current")).toBe("**the");
  });

  test("copies the row that is dragged along, wherever beside it the drag ends", async () => {
    const { page } = await openPage(bugfix, { viewport: { width: 1500, height: 600 } });
    const [screen, viewport] = [
      await page.locator(".screen").boundingBox(),
      await page.locator(".viewport").boundingBox(),
    ];
    const rows = await page.locator(".rows > div").allTextContents();
    const number = rows.findLastIndex((row) => /\w{4}/.test(row));
    const y = screen.y + ((number + 0.5) * screen.height) / rows.length;
    const [left, right] = [screen.x + 1, screen.x + screen.width - 1];
    for (const [from, to] of [
      [left, right + 6],
      [left, viewport.x + viewport.width - 9],
      [left, 1400],
      [right, viewport.x + 9],
      [viewport.x + 9, right],
    ]) {
      await page.evaluate(() => getSelection().removeAllRanges());
      await page.mouse.move(from, y);
      await page.mouse.down();
      await page.mouse.move(to, y, { steps: 3 });
      await page.mouse.up();
      expect((await page.evaluate(() => String(getSelection()))).trim(), `from ${from} to ${to}`).toBe(
        rows[number].trim(),
      );
    }
  });

  test("has one total and one duration, and a link opens what was open", async () => {
    const { page, text, press, eventually } = await openPage(bugfix);
    const facts = await page.locator(".facts li").allTextContents();
    expect(await text(".total")).toMatch(/ · \$0\.1089$/);
    const [tokens, cost] = (await text(".total")).split(" · ");
    expect(facts).toEqual(expect.arrayContaining([tokens, `${cost} (made up)`, await text(".duration")]));
    expect(facts.join()).not.toMatch(/\ds/);
    await page.locator(".entry.tool summary").nth(1).click();
    await press("c");
    const [hash, body] = [await page.evaluate(() => location.hash), await text("[open] .body")];
    const [frame, linked] = [await text(".frame"), await openPage(bugfix, { hash })];
    expect([await linked.text("[open] .body"), await linked.text(".frame")]).toEqual([body, frame]);
    await page.evaluate(() => location.assign("#at=start&open=1,999"));
    await eventually("[open] .name").toBe("turn 1");
  });

  test("keeps a held playhead still, and plays on space after a speed is picked", async () => {
    const { page, text, press } = await openPage(worked);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.focus(".speed");
    await page.selectOption(".speed", "2");
    await press(" ");
    expect(await page.getAttribute(".play", "aria-label")).toBe("Pause");
    const { x, y, width, height } = await page.locator(".bar").boundingBox();
    await page.mouse.move(x + (width * 9.05) / 18, y + height / 2);
    await page.mouse.down();
    await page.clock.runFor(1000);
    expect(await text(".now")).toBe("0:09.0");
    await page.mouse.up();
    await page.clock.runFor(1000);
    expect(await text(".now")).toMatch(/^0:1(0\.9|1\.[01])$/);
  });

  test("on phones has its outcome and cost in view, a usable search field and a readable call", async () => {
    const { page, tap, press } = await openPage(bugfix, { isMobile: true, hasTouch: true });
    const sizeOf = (selector) => page.locator(selector).boundingBox();
    for (const [width, height] of [
      [390, 720],
      [844, 390],
      [375, 553],
      [360, 640],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      for (const shown of [
        page.locator(".verdict"),
        page.locator(".facts li", { hasText: "$" }),
        page.locator(".play"),
      ]) {
        expect(await isInView(shown), `${shown} at ${width}`).toBe(true);
      }
      await page.fill(".query", "sum");
      await page.getByText(/\d+ found/).waitFor();
      expect((await sizeOf(".query")).width).toBeGreaterThan(110);
      await press("Escape", "Escape");
      await tap('.entry.tool[data-status="failed"] summary');
      expect([
        await isInView(page.locator(".entries")),
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      ]).toEqual([true, true]);
      expect((await sizeOf(".entries")).height).toBeGreaterThan(240);
      await press("Escape", "End");
    }
  });

  test("draws icons, symbols, emoji, CJK, syllables and marks as the PNG does, also under the cursor", async () => {
    const rows = [
      "\ue0b6\x1b[7m \uf07c \x1b[m\ue0b0 \ue725 \u{f0219} \ue718\ue718 ⏺ ⎿ ⏵⏵ ✳ ⬝ ⚙",
      "🚀👩‍💻🇯🇵❤️‍🔥1️⃣ 你好こん안녕\x1b[1m太字\x1b[m",
      "\x1b[31mनमस्ते \x1b[32mक्षि\x1b[m বাংলা தமிழ் น้ำ שלום q\u0323\u0307 \x1b[8m你\x1b[m",
      "中\b\b",
    ];
    const cast = castFile("35x4", [rows.join("\r\n")]);
    // At this density a cell of the page is 24 by 52 pixels, as it is in the PNG.
    const { page } = await openPage(await exportHtml(cast), { deviceScaleFactor: 2.5 });
    const pngOf = async (path) =>
      decodePng(
        await renderPng(await frameAt(await openRecording(path), "end"), {
          fontSize: 20,
          lineHeight: 1.3,
          scale: 2,
          padding: 0,
        }),
      );
    const painted = await page.locator(".paint").evaluate((canvas) => {
      const copy = Object.assign(document.createElement("canvas"), { width: 35 * 24, height: 4 * 52 });
      copy.getContext("2d").drawImage(canvas, 0, -1, copy.width, copy.height);
      return copy.toDataURL().split(",")[1];
    });
    const shown = decodePng(Buffer.from(painted, "base64"));
    expect(difference(shown, await pngOf(cast), 12)).toBeLessThan(TOLERANCE);
    expect(difference(shown, await pngOf(castFile("35x4", [rows.join("\r\n").replace("⏺", " ")])), 12)).toBeGreaterThan(
      TOLERANCE,
    );
    expect(await page.locator(".cell:not(.drawn)").allTextContents()).toEqual(["你"]);
  });
});
