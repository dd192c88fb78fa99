import { describe, expect, test } from "vitest";
import { BROWSER, openPage } from "./helpers/browser.ts";
import { bundleFile } from "./helpers/bundle.ts";
import { castFile, json, output, recordingPath } from "./helpers/cli.ts";
import { cliWithFakeAgent, FAKE_AGENT } from "./helpers/fake-agent.ts";
import { exportHtml } from "./helpers/page.ts";
import { hasProgram } from "./helpers/programs.ts";
import { bundlePath, scenarioFile, shell } from "./helpers/recording.ts";
import { call, message, session, turn } from "./helpers/records.ts";
import { sampleBundle } from "./helpers/sample-bundle.ts";

const LONG = recordingPath("opencode/v2-long.cast");
const SUM = recordingPath("sum-medium.tuicast");
const BUGFIX = recordingPath("bugfix.tuicast");
const retries = [{ time: 12.5, attempt: 1, message: "unshown retry", wait: 0.2 }];
const sample = await sampleBundle({ manifest: { retries, ended: "failed", reason: "unshown reason", end: 17 } });
const [longPage, sumPage, samplePage] = await Promise.all([LONG, SUM, sample].map((path) => exportHtml(path)));

describe.runIf(hasProgram(BROWSER))("the page", () => {
  test.each([
    ["a cast", LONG, longPage, ["start", "33%", "frame:700", "1:01", "last", "end-2s"]],
    ["a bundle", SUM, sumPage, ["turn:1", "prompt:1", "tool:1", "tool:read", "tool:1+0.5s", "text:total: 18"]],
  ])("of %s shows the frame that `frame` shows, at any linked position", async (_name, path, html, positions) => {
    const { page, screen, eventually } = await openPage(html);
    expect(await screen()).toBe(await output(["frame", path]));
    for (const position of positions) {
      const expected = await json(["frame", path, "--at", position]);
      await page.evaluate((hash) => location.assign(hash), `#at=${position}`);
      await eventually(".frame").toBe(`frame ${expected.frame}`);
      expect(await screen()).toBe(`${expected.text}\n`);
    }
  });

  test("opens at a link's position, and explains one that doesn't exist", async () => {
    expect(await (await openPage(samplePage, { hash: "#at=prompt:2" })).text(".now")).toBe("0:11.0");
    const { text } = await openPage(samplePage, { hash: "#at=turn:9" });
    expect([await text(".notice"), await text(".now")]).toEqual([expect.stringContaining("has 2 turns"), "0:17.0"]);
  });

  test("plays a run of an agent that this build does not know, and makes up no cost for it", async () => {
    const path = bundlePath();
    const script = [shell("echo from the tool"), { text: "All done" }];
    const scenario = scenarioFile({ agent: "fake", script, steps: [{ prompt: "go" }] });
    await output(["record", scenario, "-o", path, "--agent-bin", FAKE_AGENT], { cli: cliWithFakeAgent() });
    const { screen, text } = await openPage(await exportHtml(path), { hash: "#at=tool:1" });
    expect(await screen()).toBe(await output(["frame", path, "--at", "tool:1"]));
    expect(await text(".entries")).toMatch(/go.*echo from the tool.*All done/s);
    expect(await text(".total")).toMatch(/^[^$]*tokens[^$]*$/);
  });

  test("moves by the scrubber's keys", async () => {
    const { page, press, text } = await openPage(samplePage);
    const steps = [
      ["Home", "0:01.5"],
      ["ArrowRight", "0:06.5"],
      [".", "0:11.5"],
      [",", "0:06.0"],
      ["]", "0:08.0"],
      ["[", "0:04.5"],
      ["Shift+ArrowRight", "0:06.3"],
      ["ArrowLeft", "0:01.3"],
      ["5", "0:09.0"],
      ["e", "0:17.0"],
      ["9", "0:16.2"],
      ["E", "0:17.0"],
      ["0", "0:00.0"],
      ["End", "0:17.0"],
    ];
    for (const [key, time] of steps) {
      await press(key);
      expect([key, await text(".now")]).toEqual([key, time]);
    }
    await press(":");
    await page.keyboard.type("tool:9\n");
    expect(await text(".position-error")).toContain("the record has 2 tool calls");
    await page.fill(".position", "marker:after one");
    await press("Enter", "c");
    expect(await page.evaluate(() => location.hash)).toBe("#at=8");
    await press("?");
    expect(await page.getByRole("dialog").innerText()).toContain("play or pause");
    await press("?");
    expect(await page.getByRole("dialog").count()).toBe(0);
  });

  test("plays at the chosen speed, skips waits, and stops at the end", async () => {
    const { page, press, text, screen } = await openPage(
      await exportHtml(castFile("9x2", ["a", "b", [600, "o", "c"]])),
    );
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await press(" ", "+", "+");
    await page.clock.runFor(2000);
    await press(" ");
    expect([await text(".now"), await screen()]).toEqual([expect.stringMatching(/^0:0(4\.9|5\.0)$/), "ab\n"]);
    await press("w", " ");
    await page.clock.runFor(200);
    expect([await screen(), await page.getAttribute(".play", "aria-label")]).toEqual(["abc\n", "Play"]);
  });

  test("has a timeline of turns and calls that seeks when dragged", async () => {
    const { page, text } = await openPage(samplePage);
    expect(await page.locator(".turns .turn").allTextContents()).toEqual(["1ask one", "2ask two"]);
    expect(await page.locator(".marks .tool").count()).toBe(2);
    const { x, y, width } = await page.locator(".timeline").boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + (width * 3.55) / 18, y - 100);
    expect([await text(".now"), await text(".tip")]).toEqual(["0:03.5", "0:03.5 · shell: echo one"]);
  });

  test("goes where `frame` does on a click on a mark, and on e", async () => {
    const { page, press, text, screen } = await openPage(await exportHtml(BUGFIX));
    const shown = async () => [await text(".frame"), await screen()];
    const expected = {};
    for (const kind of ["error", "dialog", "retry"]) {
      const { frame, text: rows } = await json(["frame", BUGFIX, "--at", `${kind}:1`]);
      expected[kind] = [`frame ${frame}`, `${rows}\n`];
      await page.click(`.marks .${kind}`);
      expect(await shown()).toEqual(expected[kind]);
    }
    await press("End", "e");
    expect(await shown()).toEqual(expected.error);
    expect([await text(".notice"), await text("[aria-current] .fault")]).toEqual([
      "shell (exit 1): node sum.test.mjs",
      "exit 1",
    ]);
  });

  test("shows no unknown cost, no number for an earlier turn, and a run's failure at the end of its timeline", async () => {
    const reply = (times) => [message([call("shell", {}, times?.start, times?.end)], { cost: undefined, ...times })];
    const turns = [turn("old", {}, reply()), turn("new", { start: 1, end: 2 }, reply({ start: 1, end: 2 }))];
    const parts = { manifest: { ended: "killed" }, sessions: [session(turns, { cost: undefined })] };
    const { page, press, text } = await openPage(
      await exportHtml(await bundleFile(castFile("9x2", [..."abc"]), parts)),
    );
    expect(await text(".entry.error .gist")).toBe("killed");
    await page.locator(".entry.tool summary").last().click();
    expect(await page.locator(".prompt .name").allTextContents()).toEqual(["earlier turn", "turn 1"]);
    expect([await text(".total"), await text(".body .spent")]).toEqual(["110 tokens", "110 tokens"]);
    expect(await text(".app")).not.toContain("$");
    await press("Home");
    await page.click(".marks .error");
    expect([await text(".now"), await text(".notice")]).toEqual(["0:03.0", "killed"]);
  });

  test("has a record that follows the screen, and that the screen follows", async () => {
    const { page, press, text, screen } = await openPage(samplePage, { hash: "#at=3.5" });
    expect(await text("[aria-current][data-status=running] .gist")).toBe("echo one");
    expect(await page.locator("[data-status=upcoming]").count()).toBe(6);
    await page.getByText("echo two").click();
    expect(await screen()).toBe(await output(["frame", sample, "--at", "tool:2"]));
    expect(await text("[aria-current] .body")).toContain("unshown two");
    await press("ArrowUp");
    expect(await text("[aria-current] .name")).toBe("retry");
    await press("r");
    expect(await page.isVisible(".record")).toBe(false);
  });

  test("shows a turn's answer whole when it is chosen", async () => {
    const { page, screen } = await openPage(sumPage, { hash: "#at=start" });
    await page.locator(".answer summary").click();
    expect(await screen()).toBe(await output(["frame", SUM, "--at", "turn:1"]));
  });

  test("lets the keyboard read a long entry, close it and play on", async () => {
    const { page, press } = await openPage(await exportHtml(await sampleBundle({ words: ["long ".repeat(900)] })));
    const scrolled = () => page.evaluate(() => document.querySelector(".entries").scrollTop);
    await press("Enter");
    expect(await page.locator("details[open]").count()).toBe(1);
    const before = await scrolled();
    await press("PageDown");
    expect(await scrolled()).toBeGreaterThan(before + 300);
    await press("Escape");
    expect(await page.locator("details[open]").count()).toBe(0);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await press("ArrowUp", " ", "z");
    expect(await page.getAttribute(".zoom", "aria-pressed")).toBe("true");
    await press("f");
    expect(await page.getAttribute(".play", "aria-label")).toBe("Pause");
    expect(await page.getAttribute(".zoom", "aria-pressed")).toBe("false");
  });

  test("finds text that appears again while the first is still on screen", async () => {
    const { page, press, eventually } = await openPage(await exportHtml(castFile("9x3", ["hit\r\n", "x\r\n", "hit"])));
    await press("/");
    await page.keyboard.type("hit");
    await eventually(".match-count").toBe("2 found");
  });

  test("searches every frame and the record", async () => {
    const { page, press, text, eventually } = await openPage(samplePage, { hash: "#at=0" });
    await press("/");
    await page.keyboard.type("/answer two|unshown one/\n");
    await eventually(".match-count").toBe("1 of 3");
    expect([await text(".now"), await text("mark")]).toEqual(["0:04.5", "unshown one"]);
    await press("Escape", "n");
    expect([await text(".now"), await page.locator(".matches > div").count()]).toEqual(["0:16.0", 1]);
    await press("N", "N");
    expect(await text(".match-count")).toBe("3 of 3");
    await press("Escape");
    expect(await page.locator(".matches > div, mark").count()).toBe(0);
  });

  test("has selectable text that keeps to the grid in its true colours", async () => {
    const cast = castFile("12x4", ["日é👩‍💻┃\x1b[1;38;2;1;2;3m|\r\n\r\n\x1b[m123456\x1b[7;31m|"]);
    const { page } = await openPage(await exportHtml(cast));
    await page.locator(".rows").selectText();
    expect((await page.evaluate(() => String(getSelection()))).trimEnd()).toBe("日é👩‍💻┃|\n\n123456|");
    const [upper, lower] = await page
      .locator(".rows")
      .getByText("|")
      .evaluateAll((bars) =>
        bars.map((bar) => {
          const [box, canvas] = [bar, document.querySelector("canvas")].map((element) =>
            element.getBoundingClientRect(),
          );
          const pixel = document
            .querySelector("canvas")
            .getContext("2d")
            .getImageData(box.x - canvas.x + 3, box.y - canvas.y + 9, 1, 1);
          return {
            col: ((box.x - canvas.x) / canvas.width) * 12,
            ink: getComputedStyle(bar).color,
            paper: [...pixel.data],
          };
        }),
      );
    expect(upper).toEqual({ col: expect.closeTo(6, 1), ink: "rgb(1, 2, 3)", paper: [40, 42, 54, 255] });
    expect(lower).toEqual({ col: expect.closeTo(6, 1), ink: "rgb(40, 42, 54)", paper: [255, 85, 85, 255] });
  });

  test.for([
    ["sidebar", "\x1b[48;2;1;2;3mab\x1b[48;2;9;9;9mcd", "rgb(1, 2, 3)"],
    ["gutter", "\x1b[48;2;1;2;3ma\x1b[mbcd", "rgb(40, 42, 54)"],
  ])("surrounds a TUI with its own background, whatever its %s's is", async ([, row, color]) => {
    const { page } = await openPage(await exportHtml(castFile("4x2", [row + row])));
    expect(await page.locator(".viewport").evaluate((viewport) => getComputedStyle(viewport).backgroundColor)).toBe(
      color,
    );
  });

  test("keeps markup in recorded text, titles and tool output as text", async () => {
    const markup = "</title></pre></noscript></script><img src=x onerror=alert(1)>";
    const html = await exportHtml(await sampleBundle({ words: [markup] }));
    const { page, press, text, screen, eventually } = await openPage(html);
    await press("ArrowUp", "[", "/");
    await page.keyboard.type("<img");
    await eventually(".match-count").toContain("found");
    await page.hover(".turns .turn");
    await press("Enter", "Escape", "End");
    expect([await page.title(), await text("h1")]).toEqual([markup, markup]);
    expect(await screen()).toContain(`answer ${markup}`);
    expect(await text(".entries")).toContain(`unshown ${markup}`);
    expect(await page.locator("img").count()).toBe(0);
    const still = await openPage(html, { javaScriptEnabled: false });
    expect(await still.text("noscript pre")).toContain(`answer ${markup}`);
  });

  test("works without the record, where turns still have positions", async () => {
    const { page, text } = await openPage(await exportHtml(sample, "--no-record"), { hash: "#at=turn:1" });
    expect([await text(".now"), await page.isVisible(".record")]).toEqual(["0:07.0", false]);
    expect(await page.locator(".turns .turn").allTextContents()).toEqual(["1", "2"]);
  });

  test("of a cast with no events shows an empty screen", async () => {
    const { press, text, screen } = await openPage(await exportHtml(castFile("2x1", [])));
    await press(" ", ".", "]", "9", "n", "ArrowDown", "Enter");
    expect([await text(".now"), await screen()]).toEqual(["0:00.0", "\n"]);
  });

  test("reaches every control by Tab, and each has a name", async () => {
    const { page, press, text } = await openPage(samplePage);
    const reached = [];
    while (reached.at(-1) !== "SUMMARY" && reached.length < 30) {
      await press("Tab");
      reached.push(await page.evaluate(() => document.activeElement.classList[0] || document.activeElement.tagName));
    }
    expect(reached.join(" ")).toBe(
      "query link toggle-record toggle-theme open-help timeline play back forward time idle speed zoom SUMMARY",
    );
    await press("Enter");
    expect(await text(".now")).toBe("0:04.5");
    expect(await text("[aria-current] .body")).toBe("ask one");
    expect(await page.getByRole("button", { name: /^$/ }).count()).toBe(0);
  });

  test("follows the system's light or dark, until told otherwise", async () => {
    const background = ({ page }) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await background(await openPage(samplePage, { colorScheme: "dark" }));
    const light = await openPage(samplePage);
    expect(await background(light)).not.toBe(dark);
    await light.press("t");
    expect(await background(light)).toBe(dark);
  });

  test.each([
    [320, 568],
    [430, 930],
    [844, 390],
  ])("fits a phone of %ix%i, and zooms in", async (width, height) => {
    const { page, press, tap } = await openPage(sumPage, {
      viewport: { width, height },
      isMobile: true,
      hasTouch: true,
    });
    for (const id of ["screen", "timeline", "zoom", "open-help"]) {
      const box = await page.locator(`.${id}`).boundingBox();
      expect([id, box.x >= 0, box.x + box.width <= width, box.y + box.height <= height]).toEqual([
        id,
        true,
        true,
        true,
      ]);
    }
    await tap(".zoom");
    expect((await page.locator(".screen").boundingBox()).width).toBeGreaterThan(900);
    const zoomed = await page.locator(".screen").boundingBox();
    await press("l", "l", "h");
    expect((await page.locator(".screen").boundingBox()).x).toBeCloseTo(zoomed.x - 64, 0);
  });
});
