import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { writeJsonLines } from "../../kit/index.ts";

// Small rollouts in Codex's form.

export const PRIVATE = "words that must stay private";
export const DIRECTORY = "/project/demo";
export const idOf = (number) => `01a00000-0000-7000-8000-${String(number).padStart(12, "0")}`;

const line = (type, payload) => ({ type, payload });
export const event = (type, more) => line("event_msg", { type, turn_id: "turn", ...more });
export const response = (type, more) => line("response_item", { type, ...more });
export const item = (type, more) => event("item_completed", { item: { type, id: "item", ...more } });

export const meta = (number, more) =>
  line("session_meta", {
    id: idOf(number),
    cwd: DIRECTORY,
    cli_version: "0.177.3",
    model_provider: "openai",
    history_mode: "paginated",
    base_instructions: { text: PRIVATE },
    git: { repository_url: PRIVATE },
    ...more,
  });

export const prompt = (text) => [
  event("task_started"),
  line("world_state", { state: { agents_md: PRIVATE } }),
  line("turn_context", { model: "gpt", developer_instructions: PRIVATE }),
  response("message", { role: "user", content: [{ type: "input_text", text: PRIVATE }] }),
  item("UserMessage", { content: [{ type: "text", text }] }),
];
export const usage = (counts = { input_tokens: 10 }) => line("token_usage_record", { model: "gpt", usage: counts });
export const answer = (text) => [
  item("AgentMessage", { content: [{ type: "Text", text }] }),
  usage(),
  event("task_complete"),
];

export const call = (call_id, name, input, more) =>
  typeof input === "string"
    ? response("custom_tool_call", { call_id, name, input, ...more })
    : response("function_call", { call_id, name, arguments: JSON.stringify(input), ...more });
export const result = (call_id, output) => response("function_call_output", { call_id, output });
export const ran = (id, command, output, more) =>
  item("CommandExecution", {
    id,
    command: ["/bin/bash", "-lc", command],
    cwd: `file://${DIRECTORY}`,
    parsed_cmd: [{ type: "unknown", cmd: command }],
    source: "unified_exec_startup",
    status: "completed",
    aggregated_output: output,
    exit_code: 0,
    ...more,
  });
export const spawned = (id, number) => [
  call(id, "spawn_agent", { task_name: "look_here", message: "Look" }, { namespace: "collaboration" }),
  item("SubAgentActivity", { id, kind: "started", agent_thread_id: idOf(number), agent_path: "/root/look_here" }),
  result(id, "{}"),
];

/** Gives lines their ordinals, and times that are a second apart from the epoch on. */
export function numbered(lines, first = 0) {
  return lines.flat().map(({ type, payload }, index) => {
    const time = (first + index) * 1000;
    const times = payload.item ? { started_at_ms: time, completed_at_ms: time } : {};
    return { ordinal: first + index, timestamp: new Date(time).toISOString(), type, payload: { ...times, ...payload } };
  });
}

/** Writes a rollout, under the name that Codex would give it. A `first` ordinal makes it a later part of its thread. */
export function writeRollout(folder, lines, first = 0) {
  mkdirSync(folder, { recursive: true });
  const [{ payload }] = lines;
  const name = first ? `01-${payload.id}_${idOf(first)}` : `00-${payload.id}`;
  return writeJsonLines(join(folder, `rollout-2026-01-31T12-00-${name}.jsonl`), numbered(lines, first));
}
