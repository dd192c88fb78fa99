// node build.mjs FOLDER: builds tuicast there, with no change but the fake agent's line in the list of agents.
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundleProgram } from "../../scripts/build/bundles.mjs";

const withFakeAgent = {
  name: "with-fake-agent",
  setup: (bundler) =>
    bundler.onLoad({ filter: /packages[\\/]agents[\\/]list\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: `import { fake } from "../../test/fake-agent/index.ts";\n${readFileSync(path, "utf8").replace("];", ", fake];")}`,
    })),
};

const folder = process.argv[2];
await bundleProgram({ outdir: join(folder, "dist"), plugins: [withFakeAgent] });
symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n');
