// Makes the pictures of the README and the docs, from the scenarios in recordings/. With names, only those.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { CLAUDE_CODE, CODEX, OPENCODE_V2 } from "../test/helpers/agents.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// The scenarios get this checkout's tuicast and its pinned agents, whatever else is installed.
const bin = mkdtempSync(join(tmpdir(), "tuicast-gallery-"));
const programs = { tuicast: resolve("dist/tuicast.js"), opencode: OPENCODE_V2, claude: CLAUDE_CODE, codex: CODEX };
for (const [command, path] of Object.entries(programs)) symlinkSync(path, join(bin, command));
const env = { ...process.env, PATH: [bin, process.env.PATH].join(delimiter) };
const tuicast = (...args) => execFileSync("tuicast", args, { env, stdio: "inherit" });
const record = (name, ...flags) => tuicast("record", `recordings/${name}.yaml`, ...flags);

function threeAgents() {
  const agents = { opencode: "OpenCode", "claude-code": "Claude Code", codex: "Codex" };
  const bundleOf = (agent) => `recordings/${agent}.tuicast`;
  for (const agent of Object.keys(agents))
    record("three-agents", "--agent", agent, "--overwrite", "-o", bundleOf(agent));
  const captions = Object.values(agents).flatMap((title) => ["--caption", title]);
  tuicast("png", ...Object.keys(agents).map(bundleOf), ...captions, "-o", "docs/images/three-agents.png");
}

const results = () => execFileSync(process.execPath, ["scripts/gallery-results.mjs"], { stdio: "inherit" });

const PICTURES = {
  bugfix: record,
  scrubber: record,
  glyphs: record,
  themes: record,
  "three-agents": threeAgents,
  results,
};
const asked = process.argv.slice(2);

try {
  for (const name of asked.length ? asked : Object.keys(PICTURES)) PICTURES[name](name);
} finally {
  rmSync(bin, { recursive: true });
}
