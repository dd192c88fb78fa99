import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global setup: one folder holds all that the tests write, and is removed after the last. */
export default function setup(project) {
  // The usual folder of macOS has so long a path that it would wrap on a screen, and leave no room for a socket's name.
  const parent = process.platform === "darwin" ? "/tmp" : tmpdir();
  const root = realpathSync.native(mkdtempSync(join(parent, "tuicast-test-")));
  project.provide("scratchRoot", root);
  return () => rmSync(root, { recursive: true, force: true });
}
