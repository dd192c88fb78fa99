// Builds dist/. It needs no pnpm, so that npm can install from a git URL. `--types` adds the library's declarations,
// which take longer than all the rest.
import { rmSync } from "node:fs";
import { provideTools, refuseLinkedClone } from "./build/tools.mjs";

refuseLinkedClone();
provideTools(".", "esbuild");
const { bundlePage, bundleProgram } = await import("./build/bundles.mjs");
const { writeNotices } = await import("./build/notices.mjs");

rmSync("dist", { recursive: true, force: true });
writeNotices(await Promise.all([bundleProgram(), bundlePage()]));
if (process.argv.includes("--types")) {
  provideTools("scripts/types", "@microsoft/api-extractor");
  (await import("./types/write.mjs")).writeTypes();
}
