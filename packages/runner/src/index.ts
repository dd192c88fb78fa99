export * from "./plan.ts";
export * from "./suite.ts";
export { prepareWorkspace, type Workspace } from "./workspace.ts";
