// Installs the workspace and builds it (through `prepare`), on a machine that has only Node and npm.
import { spawnSync } from "node:child_process";

const PNPM = "pnpm@10.34.10";
const install = ["install", "--frozen-lockfile", "--reporter=append-only", "--config.confirmModulesPurge=false"];
const { status } = spawnSync("npm", ["exec", "--yes", "--prefer-offline", "--", PNPM, ...install], {
  stdio: "inherit",
});
process.exit(status ?? 1);
