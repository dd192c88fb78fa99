import { fileURLToPath } from "node:url";

const installed = (path) => fileURLToPath(new URL(path, import.meta.url));

export const OPENCODE_V2 = installed("../node_modules/@opencode/cli/bin/opencode.exe");
export const OPENCODE_V1 = installed("../opencode-v1/node_modules/opencode-ai/bin/opencode.exe");
