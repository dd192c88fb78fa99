import { createHash } from "node:crypto";
import { copyFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import which from "which";
import { atMost, figure, median, projectPath, runOnce, scratchPath, tuicast } from "../measure.mjs";

const RUNS = 200;

/** Half of them fail two checks. */
function demoSuite() {
  const paths = Array.from({ length: RUNS }, (_, index) => {
    const path = scratchPath(`demo-${index}.tuicast`);
    copyFileSync(projectPath(`recordings/sum-${index % 2 ? "medium" : "low"}.tuicast`), path);
    return path;
  });
  const expect = [{ answer: "18" }, { max: { toolOutputLines: 0 } }, { screen: "+ 2 commands" }];
  return { paths, rubric: { name: "sum", matrix: { verbosity: ["low", "medium"] }, expect } };
}

/** Text that hardly compresses, so that the page reaches its size limit. Every tenth run fails. */
function bulkySuite() {
  const paths = Array.from({ length: RUNS }, (_, index) => {
    const bytes = createHash("shake256", { outputLength: 60_000 }).update(String(index)).digest();
    const text = Buffer.from(bytes.map((byte, at) => (at % 6 ? 97 + (byte % 26) : 32))).toString();
    const screens = [...text.match(/.{4000}/g), index % 10 ? "\r\ndone" : "\r\nstuck"];
    const lines = [{ version: 2, width: 120, height: 36 }, ...screens.map((screen, time) => [time, "o", screen])];
    const path = scratchPath(`bulky-${index}.cast`);
    writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return path;
  });
  return { paths, rubric: { name: "bulky", expect: [{ screen: { equals: "done" } }] } };
}

/** Resolves, in the page, to the time since its navigation began at which `selector` has been painted. */
async function paintedAt(selector) {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.querySelector(selector)) await frame();
  await frame();
  await frame();
  return performance.now();
}

async function timesOf(path) {
  const { chromium } = createRequire(projectPath("test/"))("playwright-core");
  const executablePath = which.sync(process.env.CHROMIUM ?? "chromium");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    const page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(path).href, { waitUntil: "commit" });
    const open = await page.evaluate(paintedAt, ".still .rows div");
    // The renderer's CPU time, which a busy machine changes less than the time that passes.
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const { metrics } = await session.send("Performance.getMetrics");
    const cpu = 1000 * metrics.find(({ name }) => name === "ProcessTime").value;
    const clicked = await page.evaluate(() => {
      document.querySelector(".open-player").click();
      return performance.now();
    });
    rounds.push({ open, cpu, play: (await page.evaluate(paintedAt, "#player .rows div")) - clicked });
    await page.close();
  }
  await browser.close();
  return Object.fromEntries(
    ["open", "cpu", "play"].map((key) => [key, median(rounds.map((round) => round[key])) / 1000]),
  );
}

async function rowsOf(name, { paths, rubric }) {
  const [file, page] = ["json", "html"].map((extension) => scratchPath(`${rubric.name}.${extension}`));
  writeFileSync(file, JSON.stringify(rubric));
  const cost = (...flags) => {
    const { cpu, peakMb } = runOnce(tuicast("check", ...paths, "--rubric", file, ...flags), { statuses: [1] });
    return `${figure(cpu)} s, ${figure(peakMb)} MB`;
  };
  const [alone, withPage] = [cost(), cost("--html", page)];
  const { open, cpu, play } = await timesOf(page);
  return [
    { measure: `${name}: check`, value: alone },
    { measure: `${name}: check --html`, value: `${withPage}; the page is ${figure(statSync(page).size / 1e6)} MB` },
    atMost(`${name}: from opening to the first failure's screen`, open, 2, "s", `${figure(cpu)} s of CPU`),
    { measure: `${name}: from a click to the player`, value: `${figure(play)} s` },
  ];
}

export default async function ({ quick }) {
  return [
    ...(await rowsOf(`${RUNS} runs of the demo`, demoSuite())),
    ...(quick ? [] : await rowsOf(`${RUNS} runs that fill the limit`, bulkySuite())),
  ];
}
