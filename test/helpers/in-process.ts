import pLimit from "p-limit";
import { vi } from "vitest";

// The folder, the arguments and the streams belong to the whole process.
const oneAtATime = pLimit(1);

/** Runs a command of the built CLI in the test's own process. Starting Node costs more than most commands do. */
export const runInProcess = (args, cwd) =>
  oneAtATime(async () => {
    // Imported here, so that a test which runs no command needs no build.
    const { main } = await import(new URL("../../dist/main.js", import.meta.url).href);
    const before = { argv: process.argv, cwd: process.cwd() };
    const printed = { stdout: "", stderr: "" };
    const spies = Object.keys(printed).map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => {
        printed[name] += text;
        return true;
      }),
    );
    try {
      process.argv = [process.execPath, "tuicast", ...args];
      process.chdir(cwd ?? before.cwd);
      await main();
      return { status: process.exitCode ?? 0, signal: null, ...printed };
    } finally {
      for (const spy of spies) spy.mockRestore();
      process.exitCode = undefined;
      process.argv = before.argv;
      process.chdir(before.cwd);
    }
  });
