import { defineConfig } from "vitest/config";
import { OPENCODE_V2 } from "./test/helpers/agents.mjs";

const ALL = ["{packages,cli,test,examples}/**/*.test.{ts,tsx}"];
/** These start a real agent or a browser, or install a copy of the build. */
const SLOW = ["{packages,test}/**/*.{agent,browser,install}.test.ts", "examples/**/*.test.ts"];
/** The tests of web pages run in Firefox as well. Those of pictures compare pixels with Chromium's. */
const PAGES = ["test/**/*.browser.test.ts"];
const PICTURES = ["test/{svg,formats}.browser.test.ts"];
const INSTALLED = ["**/node_modules/**"];

export default defineConfig({
  test: {
    env: { OPENCODE_BIN: OPENCODE_V2 },
    globalSetup: ["test/helpers/scratch-root.ts", "test/helpers/own-surroundings.ts"],
    // Node loads the build itself, as it does for a user.
    server: { deps: { external: [/\/dist\//] } },
    setupFiles: ["test/helpers/seed.ts"],
    // A real agent takes many seconds to start on a busy machine.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    projects: [
      // Many of these wait for a program rather than compute, so more run at once than there are cores.
      {
        extends: true,
        test: { name: "quick", include: ALL, exclude: [...INSTALLED, ...SLOW], maxWorkers: 3, isolate: false },
      },
      {
        extends: true,
        test: { name: "slow", include: SLOW, exclude: INSTALLED, maxWorkers: 2, sequence: { groupOrder: 1 } },
      },
      {
        extends: true,
        test: {
          name: "firefox",
          include: PAGES,
          exclude: [...INSTALLED, ...PICTURES],
          env: { TEST_BROWSER: "firefox" },
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
