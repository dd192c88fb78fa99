// A made-up user's machine: one Node.js, one package manager, and an empty home.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { OPENCODE_V2 } from "../../test/helpers/agents.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** What it takes to reach the registry. Nothing else of the developer's is passed on. */
const NETWORK = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|npm_config_(registry|cafile))$/i;
const BUILD_TOOLS = ["cc", "c++", "gcc", "g++", "make", "python", "python3"];

const work = realpathSync(mkdtempSync(join(tmpdir(), "tuicast-install-")));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

export function folder(...names) {
  mkdirSync(join(work, ...names), { recursive: true });
  return join(work, ...names);
}

/** A folder for the PATH with `node`, its own `npm`, and the package manager, such as `npm@12` or `pnpm@10`. */
export function toolsFolder(node, manager) {
  const [name] = manager.split("@");
  const [bin, prefix] = [folder("tools", "bin"), folder("tools", "manager")];
  execFileSync("npm", ["install", "--silent", "--prefix", prefix, manager], { stdio: "inherit" });
  const tools = { node, npm: join(dirname(node), "npm"), [name]: join(prefix, "node_modules/.bin", name) };
  for (const [command, path] of Object.entries(tools)) symlinkSync(realpathSync(path), join(bin, command));
  return bin;
}

function withoutBuildTools(name) {
  const bin = folder(name, "no-compiler");
  for (const tool of BUILD_TOOLS) writeFileSync(join(bin, tool), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
  return bin;
}

export function newMachine(name, { node, tools, hasCompiler }) {
  const [HOME, prefix, pnpmHome, agent] = ["home", "prefix", "pnpm", "agent"].map((part) => folder(name, part));
  symlinkSync(OPENCODE_V2, join(agent, "opencode"));
  const installed = [join(prefix, "bin"), pnpmHome, join(pnpmHome, "bin")];
  const PATH = [tools, ...installed, agent, "/usr/bin", "/bin"].join(delimiter);
  const installing = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => NETWORK.test(key))),
    HOME,
    PATH: hasCompiler ? PATH : withoutBuildTools(name) + delimiter + PATH,
    PNPM_HOME: pnpmHome,
    npm_config_prefix: prefix,
    npm_config_userconfig: join(homedir(), ".npmrc"),
    npm_config_cache: join(homedir(), ".npm"),
    npm_config_prefer_offline: "true",
    // With these, a build needs no host but the registry. Unoptimised, SQLite compiles several times as fast.
    npm_config_nodedir: dirname(dirname(node)),
    npm_config_build_from_source: "better-sqlite3",
    CFLAGS: "-O0",
    CXXFLAGS: "-O0",
  };
  const cwd = folder(name, "project");
  const attempt = (env) => (command, options) =>
    spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8", maxBuffer: 2 ** 26, ...options });
  const succeed = (start) => (command, options) => {
    const { status, stdout, stderr } = start(command, options);
    if (status !== 0) throw new Error(`${command} exited with ${status}:\n${stdout}${stderr}`);
    return stdout;
  };
  const [tryInstall, tryRun] = [attempt(installing), attempt({ HOME, PATH })];
  return { cwd, prefix, tools, tryInstall, install: succeed(tryInstall), tryRun, run: succeed(tryRun) };
}
