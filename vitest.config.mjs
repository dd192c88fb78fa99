import { defineConfig } from "vitest/config";
import { OPENCODE_V2 } from "./test/helpers/opencode.ts";

export default defineConfig({
  test: {
    include: ["{packages/*,cli}/src/**/*.test.{ts,tsx}", "test/*.test.ts", "examples/**/*.test.ts"],
    env: { OPENCODE_BIN: OPENCODE_V2 },
    setupFiles: ["test/helpers/seed.ts"],
    // End-to-end tests start the real OpenCode, which takes many seconds on a busy machine.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
  },
});
