import { expect, test } from "vitest";
import { globalInstallCommand, packageManager } from "./package-manager.ts";

test.each([
  ["/usr/lib/node_modules/tuicast/dist/a.js", "npm"],
  ["/home/me/pnpm-notes/links/node_modules/tuicast/dist/a.js", "npm"],
  ["/shop/node_modules/.pnpm/tuicast@file+a.tgz/node_modules/tuicast/dist/a.js", "pnpm"],
  ["/home/me/.local/share/pnpm/store/v11/links/@/tuicast/0.1.0/1f/node_modules/tuicast/dist/a.js", "pnpm"],
])("%s was installed by %s", (path, manager) => {
  expect(packageManager(`file://${path}`)).toBe(manager);
});

test("a program is installed with its install script allowed", () => {
  expect(globalInstallCommand("a", "npm")).toBe("npm install -g --allow-scripts=a a");
  expect(globalInstallCommand("a", "pnpm")).toBe("pnpm add -g --allow-build=a a");
});
