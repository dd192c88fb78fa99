import { CODEX } from "../../../test/helpers/agents.mjs";
import { testAgent } from "../kit/test/conformance.ts";
import { userHome } from "./test/user-home.ts";

testAgent({
  name: "codex",
  bin: CODEX,
  asksForTouch: { ask: ["touch"], verbosity: "medium" },
  privateText: "Your replies come from a script",
  dialogText: "Yes, proceed",
  retryText: /reconnecting/i,
  instructionsFile: "AGENTS.md",
  userHome,
  hasCost: false,
  canRestore: true,
  canEdit: true,
});
