import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

// `npm install -g git+…` prepares its clone with a second npm, which inherits `--global`. That one leaves out the
// devDependencies, and links the clone, soon to be deleted, where the package is about to be unpacked.

function unlinkClone() {
  if (process.env.npm_config_global !== "true" || !/git-clone\w+$/.test(process.cwd())) return;
  const prefix = process.env.npm_config_global_prefix;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
  const place = join(folder, root.name);
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(place) !== process.cwd()) return;
  const displaced = readdirSync(folder).find((name) => name.startsWith(`.${root.name}-`));
  unlinkSync(place);
  if (displaced) renameSync(join(folder, displaced), place);
  else mkdirSync(place);
}

/** Makes sure that the build's own tools are there, as they aren't in a global install or a fresh checkout. */
export function provideTools() {
  unlinkClone();
  if (existsSync("node_modules/esbuild")) return;
  const local = "--global=false --location=project --prefix . --dry-run=false";
  // Its output goes to standard error, since `npm pack` prints the tarball's name on standard output.
  execSync(`npm install ${local} --include=dev --ignore-scripts --no-save --no-audit --no-fund`, { stdio: [0, 2, 2] });
}
