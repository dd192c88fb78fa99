import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BROWSER, openPage } from "./helpers/browser.ts";
import { castFile, output, recordingPath, scratch } from "./helpers/cli.ts";
import { hasProgram } from "./helpers/programs.ts";
import { frameAt } from "./helpers/recording.ts";

const PATIENCE = { timeout: 90_000 };
const LONG_LINE =
  "The total of the three lines is twelve, and not the text that the function gave before it was put right today.";

/** Opens a post with the printed iframe in it, `above` pixels from its top. */
async function post(input, flags, { above = 0, width = 900, ...options } = {}) {
  const folder = scratch();
  const iframe = await output(["export", input, "--embed", "-o", join(folder, "demo.html"), ...flags]);
  const script = "window.keys = []; addEventListener('keydown', ({ key }) => keys.push(key))";
  writeFileSync(
    join(folder, "post.html"),
    `<!doctype html><meta charset="utf-8"><body style="max-width:700px;margin:0 16px"><div style="height:${above}px"></div>${iframe}<div style="height:9000px"></div><script>${script}</script>`,
  );
  const { page } = await openPage(join(folder, "post.html"), {
    isPlayer: false,
    holds: [join(folder, "demo.html")],
    viewport: { width, height: 700 },
    ...options,
  });
  const findFrame = async () => (await page.locator("iframe").elementHandle()).contentFrame();
  await expect.poll(async () => (await findFrame())?.locator("[data-state]").count(), PATIENCE).toBe(1);
  const frame = await findFrame();
  const poll = (read) => expect.poll(read, PATIENCE);
  return {
    page,
    frame,
    poll,
    state: () => frame.getAttribute("#root", "data-state"),
    time: async () => Number(await frame.getAttribute(".timeline", "aria-valuenow")),
    screen: async () => `${(await frame.locator(".rows > div").allTextContents()).join("\n").trimEnd()}\n`,
    fontSize: () =>
      frame.evaluate(() => (document.querySelector(".rows > div").getBoundingClientRect().height / 26) * 20),
  };
}

describe.runIf(hasProgram(BROWSER))("in a post, an embedded player", () => {
  test("opens on its poster, plays on a click, and leaves the post its wheel and its keys", async () => {
    const bundle = recordingPath("bugfix.tuicast");
    const flags = [
      "--poster",
      "dialog:1",
      "--cut",
      "turn:1..prompt:2",
      "--caption",
      "prompt:2..end=<b>Asked</b>",
      "--highlight",
      "prompt:2..end=Allow once",
    ];
    const { page, frame, poll, state, time, screen } = await post(bundle, flags);
    expect([await state(), await screen()]).toEqual(["poster", await frameAt(bundle, "dialog:1")]);
    expect([await frame.textContent(".caption-text"), await frame.locator(".highlights > div").count()]).toEqual([
      "<b>Asked</b>",
      1,
    ]);
    const [box, shown] = [
      await page.locator("iframe").boundingBox(),
      await frame.evaluate(() => document.querySelector(".screen").clientWidth),
    ];
    expect([box.width, shown > 670]).toEqual([700, true]);

    await page.mouse.click(300, 100);
    await poll(state).toBe("playing");
    await page.mouse.click(36, box.height - 18);
    await poll(state).toBe("paused");
    await page.mouse.click(16 + 300, box.height - 18);
    await poll(time).toBeGreaterThan(3);
    await poll(async () => (await page.keyboard.press("k")) ?? page.evaluate(() => keys)).toContain("k");
    await page.mouse.move(300, 100);
    await poll(async () => (await page.mouse.wheel(0, 20)) ?? page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await state()).toBe("paused");

    await frame.focus(".timeline");
    await page.keyboard.press("End");
    await poll(screen).toBe(await frameAt(bundle, "end"));
  });

  test("plays by itself only while it is in view and its tab is shown, and loops", async () => {
    const cast = castFile("40x5", [
      [0, "o", "one "],
      [1, "o", "two "],
      [2, "o", "three"],
    ]);
    const { page, frame, poll, state, screen } = await post(cast, ["--autoplay", "--loop"], { above: 720 });
    /** Whether it asks for no animation frame, while a playing one would ask for many. */
    const rests = () =>
      frame.evaluate(async () => {
        const request = requestAnimationFrame;
        let count = 0;
        window.requestAnimationFrame = (callback) => ++count && request(callback);
        await new Promise((resolve) => setTimeout(resolve, 4000));
        window.requestAnimationFrame = request;
        return count === 0;
      });
    expect([await rests(), await screen()]).toEqual([true, "one two three\n"]);
    await frame.evaluate(() => {
      window.lengths = [];
      const rows = document.querySelector(".viewport");
      new MutationObserver(() => lengths.push(rows.textContent.trim().length)).observe(rows, {
        childList: true,
        subtree: true,
      });
    });
    await page.evaluate(() => scrollTo(0, 600));
    await poll(() => frame.evaluate(() => lengths.join(" "))).toMatch(/\b3\b.* 13 .*\b3\b/);
    await page.evaluate(() => scrollTo(0, 5000));
    await poll(rests).toBe(true);
    await page.evaluate(() => scrollTo(0, 600));
    await poll(rests).toBe(false);
    await frame.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    expect([await rests(), await state()]).toEqual([true, "playing"]);
  });

  test("wraps 120 columns on a phone, and with reduced motion waits to be asked and plays once", async () => {
    const cast = castFile("120x36", [
      [0, "o", "$ sum\r\n"],
      [0.5, "o", LONG_LINE],
    ]);
    const options = { width: 375, reducedMotion: "reduce", colorScheme: "dark" };
    const { page, frame, poll, state, screen, fontSize } = await post(cast, ["--autoplay", "--loop"], options);
    expect((await screen()).replace(/\s+/g, " ")).toBe(`$ sum ${LONG_LINE} `);
    expect([
      await state(),
      (await fontSize()) >= 10.5,
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    ]).toEqual(["poster", true, true]);
    await page.mouse.click(180, 100);
    await poll(state).toBe("paused");
    await frame.evaluate(() => document.querySelector(".wrap").click());
    await poll(screen).toBe(`$ sum\n${LONG_LINE}\n`);
  });
});
