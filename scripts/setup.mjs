// Installs and builds all that the tests need, the pinned agents included.
import { installAgents, installPackages, provideSqlite, run } from "./install-workspace.mjs";

installPackages();
installAgents();
run(process.execPath, ["scripts/build.mjs", "--types"]);
await provideSqlite();
