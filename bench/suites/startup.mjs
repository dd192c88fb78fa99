// What the choice of bundled libraries costs: the build as it is, beside builds that bundle less and more.
import { symlinkSync, writeFileSync } from "node:fs";
import { bundleProgram } from "../../scripts/build/bundles.mjs";
import { DECLARED } from "../../scripts/build/libraries.mjs";
import { CLI, figure, measure, node, projectPath, scratchPath } from "../measure.mjs";

const BUNDLE = projectPath("recordings/sum-medium.tuicast");
const FRAME = ["frame", BUNDLE];
const CHECK = ["check", BUNDLE, "--rubric", projectPath("recordings/sum.yaml")];

async function buildWith(name, external) {
  await bundleProgram({ outdir: scratchPath(name), external });
  return scratchPath(`${name}/tuicast.js`);
}

export default async function startup() {
  symlinkSync(projectPath("node_modules"), scratchPath("node_modules"));
  writeFileSync(scratchPath("package.json"), '{ "type": "module" }');
  const withZod = await buildWith("zod", [...DECLARED, "zod"]);
  const allBundled = await buildWith("all", ["node-pty", "subset-font", "@jsquash/webp"]);
  const results = measure(
    {
      frame: node(CLI, ...FRAME),
      frameZod: node(withZod, ...FRAME),
      frameAll: node(allBundled, ...FRAME),
      check: node(CLI, ...CHECK),
      checkAll: node(allBundled, ...CHECK),
      empty: node("--eval", ""),
      ink: node("--input-type=module", "--eval", `await import(${JSON.stringify(import.meta.resolve("ink"))})`),
    },
    { runs: 15 },
  );
  const row = (text, name, against) => ({
    measure: text,
    value: `${figure(results[name].cpu)} s${against ? `, ${figure(results[name].cpu / results[against].cpu)} × ${against}` : ""}`,
  });
  return [
    row("Node, doing nothing", "empty"),
    row("frame of a short bundle", "frame"),
    row("with zod unbundled", "frameZod", "frame"),
    row("with every library bundled", "frameAll", "frame"),
    row("check of it", "check"),
    row("with every library bundled", "checkAll", "check"),
    row("Loading ink unbundled, and nothing else", "ink", "frame"),
  ];
}
