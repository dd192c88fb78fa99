import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import which from "which";
import { FIREFOX, launchFirefox, preferencesFor } from "./firefox.ts";

/** A name on the PATH, or the path of any Chromium or Chrome. */
export const CHROMIUM = process.env.CHROMIUM ?? "chromium";

/** Vitest runs each page's test file twice: in its `slow` project with Chromium, and in its `firefox` project. */
export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";
/** The program that `openPage` starts, for `hasProgram`. */
export const BROWSER = IS_FIREFOX ? FIREFOX : CHROMIUM;

const browsers = new Map<string, Promise<Browser>>();
afterAll(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

function launchChromium() {
  return chromium.launch({ executablePath: which.sync(CHROMIUM), args: ["--disable-gpu", "--disable-quic"] });
}

function browserFor(options) {
  const preferences = IS_FIREFOX ? preferencesFor(options) : {};
  const key = JSON.stringify(preferences);
  if (!browsers.has(key)) browsers.set(key, IS_FIREFOX ? launchFirefox(preferences) : launchChromium());
  return browsers.get(key);
}

/**
 * Opens an exported page or picture from disk. The test fails if the page makes a request, logs an error or opens an alert.
 * `holds` has the files in its frames. Give `colorScheme`, `reducedMotion` and `hasTouch` here, since `page.emulateMedia` does nothing in Firefox.
 */
export async function openPage(path, { hash = "", isPlayer = true, holds = [], ...options } = {}) {
  const page = await (await browserFor(options)).newPage({
    viewport: { width: 1280, height: 720 },
    offline: true,
    ...options,
  });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.setDefaultTimeout(90_000);
  const own = [url, ...holds.map((file) => pathToFileURL(file).href)];
  const isOwn = (address) => own.includes(address.split("#")[0]) || (!isPlayer && address.startsWith("data:"));
  page.on("request", (request) => isOwn(request.url()) || faults.push(`request: ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url + hash);
  if (isPlayer && options.javaScriptEnabled !== false) await page.waitForSelector(".rows div", { state: "attached" });
  const text = (selector) => page.locator(selector).textContent();
  return {
    page,
    text,
    /** In Firefox a click, since `page.tap` does nothing there. */
    tap: (selector) => (IS_FIREFOX ? page.click(selector) : page.tap(selector)),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** As `tuicast frame` prints it. */
    screen: async () => `${(await page.locator(".rows > div").allTextContents()).join("\n").trimEnd()}\n`,
    eventually: (selector) => expect.poll(() => text(selector), { timeout: 90_000 }),
  };
}
