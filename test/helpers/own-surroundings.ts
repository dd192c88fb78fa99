import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { CLAUDE_CODE, CODEX } from "./agents.mjs";

/** tuicast masks the secrets in its environment, so these would change what tests see. */
const CREDENTIAL = /^(?!npm_config_).*(KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH)/i;
const LEADS_TO_AGENT_DATA = /^(CLAUDE|ANTHROPIC_|CODEX_|OPENAI_|OPENCODE_(?!BIN$)|XDG_\w+_HOME$)/;

/** Vitest's global setup. No test may reach the keys, the agents or the stored sessions of whoever runs it. */
export default function setup() {
  for (const name of Object.keys(process.env)) {
    if (CREDENTIAL.test(name) || LEADS_TO_AGENT_DATA.test(name)) delete process.env[name];
  }
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "tuicast-user-")));
  const [home, bin] = [join(root, "home"), join(root, "bin")];
  for (const folder of [home, bin]) mkdirSync(folder);
  symlinkSync(CLAUDE_CODE, join(bin, "claude"));
  symlinkSync(CODEX, join(bin, "codex"));
  Object.assign(process.env, { HOME: home, USERPROFILE: home, PATH: bin + delimiter + process.env.PATH });
  return () => rmSync(root, { recursive: true, force: true });
}
