import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BROWSER, openPage } from "./helpers/browser.ts";
import { castFile, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { hasProgram } from "./helpers/programs.ts";

const SCENARIO = `name: build
matrix: {size: [40x6, 60x6]}
steps: [{wait: {regex: warning|linking}}, {press: enter}, {wait: built}]
expect:
  - {name: no warning, never: warning}
  - screen: built
`;

/** It clears the screen at the end, so only the middle of a run shows the warning. */
const program = (middle) => `echo compiling; ${middle}; read key; printf '\\033[H\\033[2Jbuilt\\n'; read key`;
const WARNING = `[ "$(stty size)" = "6 40" ] && printf '\\033[31mwarning\\033[0m: <b>too narrow</b>\\n' || echo linking`;

const open = (path, options) => openPage(path, { isPlayer: false, ...options });
const textsOf = (page, selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 90_000 });
const screenIn = async (locator) =>
  `${(await locator.locator(".rows > div").allTextContents()).join("\n").trimEnd()}\n`;

describe.runIf(hasProgram(BROWSER))("the results page", () => {
  test("leads from a program that got worse to the failing frame, beside the baseline's run, and back", async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "build.yaml"), SCENARIO);
    const run = (middle, ...flags) =>
      tuicast(["run", "build.yaml", "--repeat", "2", "-j", "4", ...flags, "--", "sh", "-c", program(middle)], { cwd });
    expect((await run("echo linking", "-o", "old")).status).toBe(0);
    const worse = await run(WARNING, "-o", "new", "--baseline", "old", "--html", "results.html");
    expect([worse.status, worse.stderr]).toEqual([1, expect.stringMatching(/Wrote results.html \(.*, 5 runs to play/)]);
    const failing = await output(["frame", "new/build.40x6.2.tuicast", "--at", "text:warning"], { cwd });
    expect(failing).toBe("compiling\nwarning: <b>too narrow</b>\n");
    for (const folder of ["old", "new"]) rmSync(join(cwd, folder), { recursive: true });

    const { page, text, eventually, press } = await open(join(cwd, "results.html"));
    await eventually(".headline").toBe("1 check worse than the baseline");
    await textsOf(page, ".card h3").toEqual(["no warning"]);
    expect(await text(".card .standing")).toBe("0/2 passed (0%)worse 2/2 → 0/2");
    expect(await text(".card [data-field=expected]")).toBe('"warning" in no frame');
    expect(await text(".card [data-field=found]")).toContain('"warning" on row 2');
    await page.click(".run-choices button:last-child");
    await expect.poll(() => screenIn(page.locator(".still")), { timeout: 90_000 }).toBe(failing);
    const word = page.locator(".still .rows span", { hasText: "warning" });
    const [red, green] = (await word.evaluate((span) => span.style.color)).match(/\d+/g).map(Number);
    expect(red).toBeGreaterThan(1.5 * green);
    const boxes = [word, page.locator(".still .highlights > div")].map((one) => one.boundingBox());
    const [shown, marked] = await Promise.all(boxes);
    expect(Math.abs(shown.y - marked.y)).toBeLessThan(marked.height / 3);
    expect(marked.height).toBeGreaterThan(12);

    await page.click(".open-player");
    await textsOf(page, "#player .run-name").toEqual(["new/build.40x6.2.tuicast", "old/build.40x6.1.tuicast"]);
    await textsOf(page, "#player .verdict").toEqual(["failed", "passed in the baseline"]);
    const screens = () => Promise.all([0, 1].map((side) => screenIn(page.locator("#player .viewport").nth(side))));
    expect((await screens())[0]).toBe(failing);
    await press("End");
    expect(await screens()).toEqual(["built\n", "built\n"]);
    const link = new URL(page.url()).hash;
    await page.click(".partner-switch");
    await eventually(".partner-switch").toBe("Compare");
    await expect.poll(() => screenIn(page.locator("#player")), { timeout: 90_000 }).toBe(failing);

    await page.evaluate(() => history.back());
    await page.waitForSelector("#player", { state: "hidden" });
    expect(await text(".card [data-field=run]")).toBe("new/build.40x6.2.tuicast");
    expect(await page.evaluate(() => document.activeElement.className)).toBe("open-player");

    await page.click(".tabs a:nth-child(2)");
    await textsOf(page, ".check-grid tbody tr:nth-child(2) .change-line").toEqual([
      "worse 2/2 → 0/2",
      "no clear change 2/2 → 2/2",
    ]);
    await page.selectOption("[name=change]", "worse");
    await textsOf(page, ".check-grid thead th").toEqual(["Check", "size=40x6"]);
    await page.click(".check-grid tbody tr:nth-child(2) a");
    await eventually(".filtered").toContain("Only the check no warning");
    await page.fill("[name=text]", "nowhere");
    await eventually(".view").toBe("No failures fit the filters.");
    expect(page.url()).toMatch(/#view=failures&scenario=build&size=40x6&check=\w+&text=nowhere$/);

    const phone = await open(join(cwd, "results.html"), { hash: link, viewport: { width: 360, height: 700 } });
    await phone.page.waitForSelector("#player .rows div");
    expect(await screenIn(phone.page.locator("#player .viewport").first())).toBe(failing);
    await phone.page.click(".back-to-results");
    await phone.page.waitForSelector("#player", { state: "hidden" });
    for (const hash of ["view=failures", "view=checks", "view=runs&status=passed"]) {
      await phone.page.evaluate(
        (next) =>
          new Promise((done) => {
            addEventListener("hashchange", () => done());
            location.hash = next;
          }),
        hash,
      );
      expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    }
    await textsOf(phone.page, ".run-table tbody th").toEqual(["build size=60x6 #1", "build size=60x6 #2"]);
  });

  test("says plainly that a suite passed, and plays a run alone with its record", async () => {
    const path = join(scratch(), "results.html");
    const bundles = ["low", "medium"].map((verbosity) => recordingPath(`sum-${verbosity}.tuicast`));
    await output(["check", ...bundles, "--rubric", recordingPath("sum.yaml"), "--html", path]);
    const { page, text, eventually } = await open(path);
    await eventually(".headline").toBe("All 2 runs passed");
    expect([await text(".tabs [aria-current]"), await text(".remarks")]).toEqual([
      "checks",
      expect.stringContaining("The model was scripted"),
    ]);
    await page.click(".check-grid tbody a");
    await page.click(".run-table a");
    await eventually("#player .record").toContain("Add up all the numbers");
    expect(await text("#player h1")).toBe(bundles[0]);
    expect(await screenIn(page.locator("#player"))).toBe(await output(["frame", bundles[0]]));
  });

  test("shows errors, and markup in a run, a rubric, a file's name or the address as text", async () => {
    const markup = '</script><img src=x onerror="alert(1)">';
    const rubric = scratchFile(
      "rubric.json",
      JSON.stringify({ name: "<i>", expect: [{ name: markup, never: markup }] }),
    );
    const [path, broken] = [join(scratch(), "results.html"), scratchFile("<img src=y>.tuicast", "PK")];
    await tuicast(["check", castFile("60x4", [markup]), broken, "--rubric", rubric, "--html", path]);
    const { page, text, eventually } = await open(path, { hash: `#view=constructor&play=${markup}` });
    await eventually("#player .failure").toBe("This page does not hold that run.");
    await page.click(".back-to-results");
    await textsOf(page, ".view h2, .card h3").toEqual(["Errors", "Error: ungraded", "Failed", markup]);
    expect(await text(".cause")).toContain("<img src=y>.tuicast");
    await page.click(".open-player");
    await eventually("#player .rows").toBe(markup);
    expect(await page.locator("img, i").count()).toBe(0);
  });
});
