// Debian's own Firefox, driven over WebDriver BiDi. playwright-core 1.65 and later send a command that it lacks.
import { firefox } from "playwright-core";
import which from "which";
import { scratch } from "./cli.ts";

/** A name on the PATH, or the path of any Firefox. */
export const FIREFOX = process.env.FIREFOX ?? "firefox-esr";

/** Playwright's profile already switches off updates, telemetry and Safe Browsing. These are the requests that remain. */
const NO_REQUESTS = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
};

const POINTER = { coarse: 1, fine: 2, hover: 4 };

/** What BiDi cannot emulate for one page is a preference of the whole browser. */
export function preferencesFor({ colorScheme, reducedMotion, hasTouch, javaScriptEnabled }) {
  const pointer = hasTouch ? POINTER.coarse : POINTER.fine | POINTER.hover;
  return {
    "ui.systemUsesDarkTheme": Number(colorScheme === "dark"),
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    "ui.primaryPointerCapabilities": pointer,
    "ui.allPointerCapabilities": pointer,
    "javascript.enabled": javaScriptEnabled !== false,
  };
}

export function launchFirefox(preferences) {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: which.sync(FIREFOX),
    firefoxUserPrefs: { ...NO_REQUESTS, ...preferences },
    // With this variable, Firefox aborts before it would connect to another machine.
    env: { PATH: process.env.PATH, HOME: scratch(), MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
  });
}
