// Bundles the CLI and the library into dist/. It needs no pnpm, so that npm can install from a git URL.
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const readPackage = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
const root = readPackage(".");

const alias = {};
for (const folder of readdirSync("packages").map((name) => `./packages/${name}`)) {
  const { name, exports } = readPackage(folder);
  for (const [subpath, file] of Object.entries(typeof exports === "string" ? { ".": exports } : exports)) {
    alias[name + subpath.slice(1)] = folder + file.slice(1);
  }
}

// Ink imports its developer tools when DEV is set. They are not installed, and a bundle must resolve every import.
const withoutInkDevtools = {
  name: "without-ink-devtools",
  setup: (bundler) => bundler.onLoad({ filter: /ink[\\/]build[\\/]devtools\.js$/ }, () => ({ contents: "" })),
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["cli/src/tuicast.ts", "cli/src/index.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  alias,
  plugins: [withoutInkDevtools],
  external: Object.keys({ ...root.dependencies, ...root.optionalDependencies }),
  define: { "process.env.NODE_ENV": '"production"' },
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync("dist/tuicast.js", 0o755);

// The page shares packages with the CLI, but calls nothing in them that needs Node or is loaded on demand.
const withoutNode = {
  name: "without-node",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ path, kind }) =>
      path.startsWith("node:") || kind === "dynamic-import" ? { external: true, sideEffects: false } : undefined,
    ),
};

// The web page's parts, which `export` joins with a recording.
await build({
  entryPoints: ["packages/viewer/page/main.ts", "packages/viewer/page/page.css"],
  outdir: "dist/page",
  bundle: true,
  minify: true,
  target: ["chrome123", "firefox120", "safari17.5"],
  alias,
  plugins: [withoutNode],
  logLevel: "warning",
});
copyFileSync("packages/viewer/page/body.html", "dist/page/body.html");
