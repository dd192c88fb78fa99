// Lines of a transcript, as Claude Code writes them.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratch } from "../../../../test/helpers/cli.ts";
import { writeJsonLines } from "../../kit/index.ts";

export const ID = "11111111-2222-4333-8444-555555555555";
export const START = Date.parse("2026-01-01T00:00:00Z");

const user = (content, more) => ({ type: "user", message: { role: "user", content }, ...more });

export const prompt = (text, more) => user(text, { origin: { kind: "human" }, ...more });
export const meta = (text, more) => user([{ type: "text", text }], { isMeta: true, ...more });
export const unmarked = user;

export function reply(id, block, { stop = block.type === "tool_use" ? "tool_use" : "end_turn", ...more } = {}) {
  const usage = {
    input_tokens: 100,
    output_tokens: 10,
    cache_read_input_tokens: 20,
    cache_creation_input_tokens: 30,
    output_tokens_details: { thinking_tokens: 4 },
  };
  const message = { id, role: "assistant", model: "claude-opus-5-6", content: [block], stop_reason: stop, usage };
  return { type: "assistant", message, ...more };
}

export const answer = (text, more) => reply(`msg ${text}`, { type: "text", text }, more);
export const call = (id, name, input) => reply(`msg ${id}`, { type: "tool_use", id, name, input });

export function result(id, content, toolUseResult, { isError, ...more } = {}) {
  return user([{ type: "tool_result", tool_use_id: id, content, is_error: isError }], { toolUseResult, ...more });
}

export const total = (totalCostUSD, outputTokens, more) => ({
  type: "cost-state",
  totalCostUSD,
  modelUsage: { "claude-opus-5-6": { outputTokens } },
  ...more,
});

/** Gives each line of the conversation an id, its parent and a time: line N has `NAME-N`, and is N seconds after START. */
export function linked(lines, name = "main", more = {}) {
  let parentUuid = null;
  return lines.map((line, index) => {
    if (!["user", "assistant", "system", "attachment"].includes(line.type)) return { sessionId: ID, ...line };
    const timestamp = new Date(START + index * 1000).toISOString();
    const envelope = {
      uuid: `${name}-${index}`,
      parentUuid,
      timestamp,
      sessionId: ID,
      cwd: "/project",
      version: "2.1.358",
    };
    parentUuid = envelope.uuid;
    return { ...envelope, gitBranch: "PRIVATE branch", ...more, ...line };
  });
}

/** Writes a session into Claude Code's folder. Each of `subagents` is its lines, and then what its meta file has. */
export function writeSession(lines, { subagents = {}, folder = scratch(), id = ID, project = "-work" } = {}) {
  const write = (name, content) => {
    const path = join(folder, "projects", project, name);
    mkdirSync(dirname(path), { recursive: true });
    return writeJsonLines(path, content);
  };
  for (const [agentId, [own, facts]] of Object.entries(subagents)) {
    write(`${id}/subagents/agent-${agentId}.jsonl`, linked(own, agentId, { agentId, isSidechain: true }));
    write(`${id}/subagents/agent-${agentId}.meta.json`, [facts]);
  }
  return { id, folder, path: write(`${id}.jsonl`, linked(lines, "main", { sessionId: id })) };
}
