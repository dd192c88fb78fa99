import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import which from "which";

/** A name on the PATH, or the path of any Chromium or Chrome. */
export const CHROMIUM = process.env.CHROMIUM ?? "chromium";

let launching: Promise<Browser> | undefined;
afterAll(async () => (await launching)?.close());

/** Opens an exported page or picture from disk. The test fails if the page makes a request, logs an error or opens an alert. */
export async function openPage(path, { hash = "", isPlayer = true, ...options } = {}) {
  launching ??= chromium.launch({ executablePath: which.sync(CHROMIUM), args: ["--disable-gpu", "--disable-quic"] });
  const page = await (await launching).newPage({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.setDefaultTimeout(90_000);
  const isOwn = (address) => address.split("#")[0] === url || (!isPlayer && address.startsWith("data:"));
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
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** As `tuicast frame` prints it. */
    screen: async () => `${(await page.locator(".rows > div").allTextContents()).join("\n").trimEnd()}\n`,
    eventually: (selector) => expect.poll(() => text(selector), { timeout: 90_000 }),
  };
}
