import { execSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

const NEEDS_INSTALL_LINKS = `A global install of ${root.name} from a git URL needs --install-links:

  npm install -g --install-links --allow-git=root GIT_URL

Without it, npm links a temporary clone and then deletes it. If ${root.name} was installed before, npm has already
removed that copy, and the command above installs it again.`;

function isLinkedGlobally() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix) return false;
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", root.name);
  return existsSync(place) && realpathSync(place) === process.cwd();
}

/**
 * `npm install -g git+…` prepares its clone with a second npm, which inherits `--global` and so links the clone where the
 * package belongs. Failing here makes both roll back. The link is tested, since scripts aren't told what .npmrc sets.
 */
export function refuseLinkedClone() {
  if (!/git-clone\w+$/.test(process.cwd()) || !isLinkedGlobally()) return;
  console.error(NEEDS_INSTALL_LINKS);
  process.exit(1);
}

/** Installs a folder's packages unless it has `tool`, which it lacks in an install from git or a fresh checkout. */
export function provideTools(cwd, tool) {
  if (existsSync(join(cwd, "node_modules", tool))) return;
  const local = "--global=false --location=project --prefix . --dry-run=false";
  // Its output goes to standard error, since `npm pack` prints the tarball's name on standard output.
  execSync(`npm install ${local} --include=dev --ignore-scripts --no-save --no-audit --no-fund`, {
    cwd,
    stdio: [0, 2, 2],
  });
}
