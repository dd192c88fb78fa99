export * from "./agent.ts";
export * from "./capture.ts";
export { unanswered } from "./dialog-responder.ts";
export * from "./environment.ts";
export { hasHostTerminal } from "./host-terminal.ts";
export { encodePaste } from "./keys.ts";
export type { LiveTerminal } from "./live-terminal.ts";
export * from "./pack.ts";
export * from "./partial.ts";
export { listProcesses } from "./process-list.ts";
export { type Launch, probePty } from "./pty.ts";
export type { StepOptions } from "./step-options.ts";
export * from "./typing.ts";
export { digest, isWithin, leadsInto, walk } from "./workspace/tree.ts";
export {
  checkFolders,
  hasOwnWorkspace,
  prepareWorkspace,
  workspaceKeyOf,
  workspaceNameOf,
} from "./workspace/workspace.ts";
