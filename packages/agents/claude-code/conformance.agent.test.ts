import { CLAUDE_CODE } from "../../../test/helpers/agents.mjs";
import { testAgent } from "../kit/test/conformance.ts";
import { userHome } from "./test/user-home.ts";

testAgent({
  name: "claude-code",
  bin: CLAUDE_CODE,
  asksForTouch: {
    verbosity: "high",
    settings: { permissions: { allow: ["Bash", "Edit", "Skill"], ask: ["Bash(touch *)"] } },
  },
  privateText: "You are Claude Code",
  dialogText: "Do you want to proceed?",
  instructionsFile: "CLAUDE.md",
  userHome,
  hasCost: true,
  canRestore: true,
  canEdit: true,
});
