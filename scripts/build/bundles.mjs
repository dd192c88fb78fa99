import { chmodSync, copyFileSync, existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";
import { DECLARED, leavingOut } from "./libraries.mjs";
import { LIBRARY, sources } from "./workspace.mjs";

const common = { bundle: true, alias: sources, metafile: true, logLevel: "warning" };

// Ink imports its developer tools when DEV is set. They are not installed, and a bundle must resolve every import.
const withoutInkDevtools = {
  name: "without-ink-devtools",
  setup: (bundler) => bundler.onLoad({ filter: /ink[\\/]build[\\/]devtools\.js$/ }, () => ({ contents: "" })),
};

// The page shares packages with the CLI, but calls nothing in them that needs Node or is loaded on demand.
const withoutNode = {
  name: "without-node",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ path, kind }) =>
      path.startsWith("node:") || kind === "dynamic-import" ? { external: true, sideEffects: false } : undefined,
    ),
};

const sqlite = sources["@tuicast/bundle/sqlite"];

/**
 * The CLI and the library, which share their chunks. `main.js` lets a test run a command without a new process, and
 * `sqlite.js` gives the project's scripts the SQLite that suits their Node.js.
 */
export async function bundleProgram({ outdir = "dist", plugins = [], external = DECLARED } = {}) {
  const { metafile } = await build({
    ...common,
    entryPoints: { tuicast: "cli/src/tuicast.ts", main: "cli/src/main.ts", index: LIBRARY, sqlite },
    outdir,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // Bundling turns each top-level constant into a variable, which a hot loop must load and check. This inlines them.
    minifySyntax: true,
    plugins: [withoutInkDevtools, leavingOut(external), ...plugins],
    define: { "process.env.NODE_ENV": '"production"' },
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
  chmodSync(`${outdir}/tuicast.js`, 0o755);
  return metafile;
}

/** The parts of each kind of web page, which `pageHtml` joins with its data. A kind is a folder with a `main.ts`. */
export async function bundlePage() {
  const folder = "packages/viewer/page";
  const kinds = readdirSync(folder).filter((kind) => existsSync(`${folder}/${kind}/main.ts`));
  const { metafile } = await build({
    ...common,
    entryPoints: kinds.flatMap((kind) => [`${folder}/${kind}/main.ts`, `${folder}/${kind}/page.css`]),
    outbase: folder,
    loader: { ".html": "text" },
    outdir: "dist/page",
    minify: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    plugins: [withoutNode],
  });
  for (const kind of kinds) copyFileSync(`${folder}/${kind}/body.html`, `dist/page/${kind}/body.html`);
  return metafile;
}
