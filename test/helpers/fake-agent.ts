import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, scratch } from "./cli.ts";

export const FAKE_AGENT = join(ROOT, "test/fake-agent/tui.mjs");

/** The path of a CLI that knows the fake agent too. */
export function cliWithFakeAgent() {
  const folder = scratch();
  execFileSync(process.execPath, [join(ROOT, "test/fake-agent/build.mjs"), folder]);
  return join(folder, "dist/tuicast.js");
}
