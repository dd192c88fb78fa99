import type { NativeTools } from "../kit/index.ts";

const FILE_TOOL = { inputs: { path: "filePath" } };

/** 2.x has the shared names. This is where 1.x differs. */
export const V1_TOOLS: NativeTools = {
  shell: { name: "bash" },
  subagent: { name: "task", inputs: { agent: "subagent_type", sessionID: "task_id" } },
  skill: { inputs: { id: "name" } },
  read: FILE_TOOL,
  write: FILE_TOOL,
  edit: FILE_TOOL,
  patch: { name: "apply_patch" },
};
