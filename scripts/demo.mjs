// Records the sum scenario in the real OpenCode at two verbosities, and draws each run. No key or network is needed.
// With --update, the bundles in recordings/ are replaced by this run's.
import { copyFileSync, readdirSync } from "node:fs";
import { installDemoAgent, installPackages, provideSqlite, run } from "./install-workspace.mjs";

const OUT = "out/demo";
const EXECUTABLES = "test/agents/demo/node_modules/@opencode";

if (process.platform === "win32") {
  console.error("The demo records, which needs Linux or macOS. On Windows, use WSL.");
  process.exit(2);
}

installPackages("--filter=tuicast");
installDemoAgent();
run(process.execPath, ["scripts/build.mjs"]);
await provideSqlite();
// pnpm installs only the package for this system.
const OPENCODE = `${EXECUTABLES}/${readdirSync(EXECUTABLES)[0]}/bin/opencode`;

function tuicast(...args) {
  console.log(`\n$ tuicast ${args.join(" ")}`);
  run(process.execPath, ["dist/tuicast.js", ...args]);
}

const bundles = ["low", "medium"].map((verbosity) => {
  const name = `${OUT}/sum-${verbosity}`;
  const bundle = `${name}.tuicast`;
  tuicast(
    "record",
    "recordings/sum.yaml",
    "--verbosity",
    verbosity,
    "--opencode",
    OPENCODE,
    "--overwrite",
    "-o",
    bundle,
  );
  tuicast("frame", bundle);
  tuicast("png", bundle, "--window", "-o", `${name}.png`);
  tuicast("gif", bundle, "--window", "-o", `${name}.gif`);
  return bundle;
});
tuicast("check", ...bundles, "--rubric", "recordings/sum.yaml");

if (process.argv.includes("--update")) {
  for (const bundle of bundles) copyFileSync(bundle, bundle.replace(OUT, "recordings"));
}
console.log(`\nThe bundles, PNGs and GIFs are in ${OUT}. Next, try: node dist/tuicast.js scrub ${bundles[1]}`);
