import { fileURLToPath } from "node:url";

// The pinned copies. No test may start an agent from the PATH of whoever runs it.
// This is JavaScript so that scripts/ can import it on Node.js 20.
const installed = (path) => fileURLToPath(new URL(path, import.meta.url));

export const OPENCODE_V2 = installed("../agents/node_modules/@opencode/cli/bin/opencode.exe");
export const OPENCODE_V1 = installed("../agents/opencode-v1/node_modules/opencode-ai/bin/opencode.exe");
export const CLAUDE_CODE = installed("../agents/node_modules/@anthropic-ai/claude-code/bin/claude.exe");
export const CODEX = installed("../agents/node_modules/@openai/codex/bin/codex.js");
