// Makes the picture of docs/results.md: a suite is run, made worse and run again, and its page is opened in Chromium.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import which from "which";
import { exportResults, runSuite } from "../dist/index.js";
import { OPENCODE_V2 } from "../test/helpers/agents.mjs";

const projectPath = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { chromium } = createRequire(projectPath("test/"))("playwright-core");

const scenario = readFileSync(projectPath("recordings/totals.yaml"), "utf8");
const folder = mkdtempSync(join(tmpdir(), "tuicast-gallery-"));
// The page shows paths as they were given.
process.chdir(folder);

function run(text, options) {
  writeFileSync("totals.yaml", text);
  return runSuite("totals.yaml", {
    opencode: OPENCODE_V2,
    repeat: 2,
    ...options,
  });
}

const browser = await chromium.launch({ executablePath: which.sync(process.env.CHROMIUM ?? "chromium") });
try {
  await run(scenario, { output: "old" });
  const worse = scenario.replace("cat north.txt south.txt", "cat north.txt east.txt");
  await exportResults(await run(worse, { output: "new", baseline: "old" }), "results.html");
  const page = await browser.newPage({ viewport: { width: 1240, height: 860 }, offline: true });
  await page.goto(`${pathToFileURL("results.html")}#verbosity=medium`);
  await page.waitForSelector(".still .rows div");
  await page.screenshot({ path: projectPath("docs/images/results.png") });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
