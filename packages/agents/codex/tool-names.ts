import type { ResponsesCall } from "@tuicast/scripted-model";
import { type Fields, list, type SharedCall, text } from "../kit/index.ts";
import { commandOfCall } from "./commands.ts";
import { editPatch, writePatch } from "./patches.ts";

// A script's calls as Codex knows them. `calls.ts` is the way back.

export const RENAMED_TOOLS: Record<string, string> = {
  exec_command: "shell",
  exec: "execute",
  update_plan: "todowrite",
  request_user_input: "question",
  spawn_agent: "subagent",
  web_search: "websearch",
};

/** Codex's provider searches the web for it, and a scripted one cannot. */
export const LACKED_TOOLS = ["webfetch", "websearch"];

/** Milliseconds: the longest and the shortest that Codex waits for a command before it turns to the model again. */
export const LONGEST_YIELD = 30_000;
const SHORTEST_YIELD = 250;

const NAMESPACES = ["collaboration", "message_user", "goals", "clock"];

/** What a call is translated against, at the moment that it is served. */
export interface Workspace {
  contentOf(path: string): string;
  /** An earlier call of the same reply has not run yet, and a later one may edit what it wrote. */
  willHold(path: string, content: string): void;
  skillFile(id: string): string;
  /** A name for a subagent that no other has. */
  taskName(description: string): string;
}

/** The label in the id of a call that the scripted model made, which is mostly the name that the script called. */
export function scriptedAs(callId: unknown): string | undefined {
  return /^scripted_\d+_\d+_([a-z]+)/.exec(text(callId) ?? "")?.[1];
}

function command(cmd: unknown, label: string, more: Fields = {}): ResponsesCall {
  return { name: "exec_command", input: { cmd, yield_time_ms: LONGEST_YIELD, ...more }, label };
}

export function nativeCall({ name, input }: SharedCall, workspace: Workspace): ResponsesCall {
  const path = String(input.path);
  switch (name) {
    case "shell": {
      const { command: cmd, timeout, background, ...others } = input;
      if (background) return command(cmd, "background", { ...others, yield_time_ms: SHORTEST_YIELD });
      return command(cmd, name, {
        yield_time_ms: Math.min(Number(timeout) || LONGEST_YIELD, LONGEST_YIELD),
        ...others,
      });
    }
    case "read":
    case "grep":
    case "glob":
      return command(commandOfCall({ name, input }), name);
    case "skill":
      return command(commandOfCall({ name: "read", input: { path: workspace.skillFile(String(input.id)) } }), name);
    case "edit":
    case "write": {
      const { patch, after } = name === "edit" ? editPatch(input, workspace.contentOf(path)) : writePatch(input);
      workspace.willHold(path, after);
      return { name: "apply_patch", input, text: patch };
    }
    case "patch":
    case "apply_patch":
      return { name: "apply_patch", input, text: String(input.patchText), label: "patch" };
    case "execute":
      return { name: "exec", input, text: String(input.code) };
    case "todowrite":
      return { name: "update_plan", input: { plan: list(input.todos).map(planStep) } };
    case "question": {
      const questions = list(input.questions).map((question, index) => ({ id: `q${index + 1}`, ...question }));
      return { name: "request_user_input", namespace: "message_user", input: { questions } };
    }
    case "subagent": {
      const task = { task_name: workspace.taskName(text(input.description) ?? ""), message: input.prompt };
      const spawn = { ...task, agent_type: input.agent, fork_turns: "none" };
      return { name: "spawn_agent", namespace: "collaboration", input: spawn };
    }
    default: {
      const [, prefix, tool = name] = /^([^.]+)\.(.+)/.exec(name) ?? [];
      return { name: tool, namespace: !prefix || NAMESPACES.includes(prefix) ? prefix : `mcp__${prefix}`, input };
    }
  }
}

/** A plan has no cancelled steps. */
function planStep({ content, status = "pending" }: Fields): Fields {
  return { step: content, status: status === "cancelled" ? "completed" : status };
}
