import { OPENCODE_V2 } from "../../../test/helpers/agents.mjs";
import { testAgent } from "../kit/test/conformance.ts";

testAgent({
  name: "opencode",
  bin: OPENCODE_V2,
  asksForTouch: { config: { permission: { bash: { "*": "allow", "touch *": "ask" } } } },
  privateText: "You name conversations",
  hasCost: true,
  canRestore: true,
  canEdit: true,
});
