// Makes docs/images/scrubber.gif: tuicast records its own scrubber, and renders that recording.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const project = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const cli = project("dist/tuicast.js");
const folder = mkdtempSync(join(tmpdir(), "tuicast-scrubber-gif-"));
const tuicast = (...args) => execFileSync(process.execPath, [cli, ...args], { cwd: folder, stdio: "inherit" });

try {
  copyFileSync(project("recordings/bugfix.tuicast"), join(folder, "bugfix.tuicast"));
  const scrub = [process.execPath, cli, "scrub", "bugfix.tuicast"];
  tuicast("record", project("recordings/scrubber.yaml"), "--cwd", folder, "-o", "scrubber.tuicast", "--", ...scrub);
  const look = ["--select", "marker:open..marker:done", "--window", "--title", "tuicast scrub bugfix.tuicast"];
  tuicast("gif", "scrubber.tuicast", ...look, "-o", project("docs/images/scrubber.gif"));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
