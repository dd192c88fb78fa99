import which from "which";

/**
 * Whether a system program such as ffmpeg is there, for `test.runIf`. On a developer's machine its tests are skipped
 * with a notice; in CI a missing program is a failure.
 */
export function hasProgram(name) {
  if (which.sync(name, { nothrow: true })) return true;
  if (process.env.CI) throw new Error(`${name} is not installed, and CI may skip no test`);
  console.warn(`${name} is not installed, so the tests that need it are skipped`);
  return false;
}

/** For `test.runIf`: a test that only Linux can run, with the programs that it needs there. Its name should say so. */
export function isLinuxWith(...programs) {
  return process.platform === "linux" && programs.every(hasProgram);
}
