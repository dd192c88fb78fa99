// Which libraries are copied into dist/, and which are loaded from the user's node_modules.
import { root } from "./workspace.mjs";

/** A package manager installs these beside tuicast, so audit and licence tools see them. */
export const DECLARED = Object.keys({ ...root.dependencies, ...root.optionalDependencies });

/** The only libraries that the program's own files may bundle. docs/install.md gives the reason for each. */
export const BUNDLED = ["@secretlint/secretlint-rule-preset-recommend", "ink", "react", "zod"];

/** To `import` CommonJS, Node first parses it for its exports, which can take longer than loading it. */
const COMMON_JS = [
  "@xterm/headless",
  "commander",
  "fastest-levenshtein",
  "gifenc",
  "ignore",
  "picomatch",
  "which",
  "xmlbuilder",
  "yaml",
  "yauzl",
  "yazl",
];

const libraryOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** An esbuild plugin that leaves these libraries to be loaded at run time, and only by the files that use them. */
export const leavingOut = (names) => ({
  name: "leaving-out",
  setup(bundler) {
    bundler.onResolve({ filter: /^(@[a-z]|[a-z][^:]*$)/ }, ({ path, kind, importer }) => {
      const name = libraryOf(path);
      if (!names.includes(name)) {
        const isOurs = name.startsWith("@tuicast/") || importer.includes("node_modules") || kind === "entry-point";
        if (isOurs || BUNDLED.includes(name) || DECLARED.includes(name)) return undefined;
        return { errors: [{ text: `${name} is not in the dependencies of package.json` }] };
      }
      const isRequired = kind === "import-statement" && COMMON_JS.includes(name);
      return { path, sideEffects: false, ...(isRequired ? { namespace: "required" } : { external: true }) };
    });
    bundler.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
});
