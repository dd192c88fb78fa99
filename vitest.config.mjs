import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages/*,cli}/src/**/*.test.{ts,tsx}", "test/*.test.ts"],
    setupFiles: ["test/helpers/seed.ts"],
    // End-to-end tests start the real OpenCode, which takes many seconds on a busy machine.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
  },
});
