import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global setup: one folder holds all that the tests write, and is removed after the last. */
export default function setup(project) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "tuicast-test-")));
  project.provide("scratchRoot", root);
  return () => rmSync(root, { recursive: true, force: true });
}
