import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// The least that Claude Code and Codex write for some turns, each a prompt, a command and an answer. A turn with no
// answer stops at its command, which has no result.

const timestamp = "2026-01-02T03:04:05.000Z";

function claudeCodeLines(id, cwd, turns) {
  const usage = { input_tokens: 10, output_tokens: 5 };
  const reply = (id, block, stop_reason) => ({
    type: "assistant",
    message: { id, role: "assistant", model: "claude-demo", content: [block], usage, stop_reason },
  });
  const lines = turns.flatMap(({ prompt, command, output = "ran", answer }, turn) =>
    [
      { type: "user", origin: { kind: "human" }, message: { role: "user", content: prompt } },
      reply(
        `msg_${turn}_call`,
        { type: "tool_use", id: `toolu_${turn}`, name: "Bash", input: { command } },
        "tool_use",
      ),
      {
        type: "user",
        message: { role: "user", content: [{ type: "tool_result", tool_use_id: `toolu_${turn}`, content: output }] },
      },
      reply(`msg_${turn}`, { type: "text", text: answer }, "end_turn"),
      { type: "system", subtype: "turn_duration", durationMs: 1000 },
    ].slice(0, answer ? undefined : 2),
  );
  const common = { sessionId: id, cwd, version: "2.1.358", timestamp };
  return lines.map((line, index) => ({
    ...line,
    ...common,
    uuid: `line-${index}`,
    parentUuid: index ? `line-${index - 1}` : null,
  }));
}

function codexLines(id, cwd, turns) {
  const lines = turns.flatMap(({ prompt, command, output = "ran", answer }, turn) => {
    const event = (type, rest) => ({ type: "event_msg", payload: { type, turn_id: `turn-${turn}`, ...rest } });
    const item = (type, rest) =>
      event("item_completed", { thread_id: id, item: { type, id: `${type}-${turn}`, ...rest } });
    const call = { type: "function_call", name: "exec_command", call_id: `CommandExecution-${turn}` };
    const result = { aggregated_output: output, exit_code: 0, status: "completed", source: "agent", parsed_cmd: [] };
    return [
      event("task_started"),
      item("UserMessage", { content: [{ type: "text", text: prompt }] }),
      { type: "response_item", payload: { ...call, arguments: JSON.stringify({ cmd: command }) } },
      item("CommandExecution", { command: ["/bin/sh", "-c", command], ...result }),
      item("AgentMessage", { content: [{ type: "Text", text: answer }], phase: "final_answer" }),
      event("task_complete"),
    ].slice(0, answer ? undefined : 3);
  });
  const meta = { id, cwd, cli_version: "0.177.3", source: "cli", model_provider: "openai", history_mode: "paginated" };
  return [{ type: "session_meta", payload: meta }, ...lines].map((line, ordinal) => ({ timestamp, ordinal, ...line }));
}

const FORMATS = {
  "claude-code": {
    id: "c1a0de00-0000-4000-8000-000000000001",
    linesOf: claudeCodeLines,
    pathOf: (id, cwd) => `.claude/projects/${cwd.replace(/[^a-z\d]/gi, "-")}/${id}.jsonl`,
  },
  codex: {
    id: "01900000-0000-7000-8000-00000000c0de",
    linesOf: codexLines,
    pathOf: (id) => `.codex/sessions/2026/01/02/rollout-2026-01-02T03-04-05-${id}.jsonl`,
  },
};

export const FILE_AGENTS = Object.keys(FORMATS);

/** Puts a transcript where the agent would keep it for a made-up user. */
export function storeTranscript({ home, cwd }, agent, turns, changedAt = new Date()) {
  const { id, linesOf, pathOf } = FORMATS[agent];
  const path = join(home, pathOf(id, cwd));
  const text = linesOf(id, cwd, turns)
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  utimesSync(path, changedAt, changedAt);
  return { id, path, text };
}
