import {
  type Fields,
  fields,
  items,
  list,
  number,
  parseFields,
  pick,
  type Shapes,
  scalars,
  text,
} from "../kit/index.ts";
import { skillsReadBy } from "./commands.ts";

// The allow-list. A rollout also holds the system prompt, AGENTS.md, skills, the git remote and deleted files. Only what
// is named here reaches a bundle, and the record is made from these same lines.

export interface Line extends Fields {
  timestamp?: string;
  type: string;
  payload: Fields;
}

const TEXTS = [scalars("type", "text")] as const;
const USAGE = ["input", "cached_input", "cache_write_input", "output", "reasoning_output"];
const DURATION = { duration: scalars("secs", "nanos") };
const CALL = { ...scalars("call_id", "name", "namespace", "input"), arguments: "any" } as const;

/** By kind, the fields of a line's payload. */
const PAYLOADS: Record<string, Shapes> = {
  session_meta: scalars("id", "parent_thread_id", "cwd", "cli_version", "model_provider", "agent_path", "thread_name"),
  turn_context: scalars("model"),
  token_usage_record: { model: "scalar", usage: scalars(...USAGE.map((kind) => `${kind}_tokens`)) },
  task_started: scalars("turn_id", "started_at"),
  task_complete: { ...scalars("turn_id", "started_at", "completed_at", "duration_ms"), error: scalars("message") },
  turn_aborted: scalars("turn_id", "reason", "started_at", "completed_at", "duration_ms"),
  thread_rolled_back: scalars("num_turns"),
  item_completed: scalars("turn_id", "started_at_ms", "completed_at_ms"),
  function_call: CALL,
  custom_tool_call: CALL,
  function_call_output: scalars("call_id"),
  custom_tool_call_output: scalars("call_id"),
};

/** By type, the fields of an `item_completed` line's item. */
const ITEMS: Record<string, Shapes> = {
  UserMessage: { content: [scalars("type", "text", "name")] },
  AgentMessage: { content: TEXTS, phase: "scalar" },
  Reasoning: { summary_text: ["scalar"] },
  Plan: scalars("text"),
  CommandExecution: {
    ...scalars("cwd", "source", "status", "aggregated_output", "exit_code"),
    ...DURATION,
    command: ["scalar"],
    parsed_cmd: [scalars("type", "cmd", "name", "path", "query")],
  },
  FileChange: scalars("status", "stdout", "stderr"),
  McpToolCall: {
    ...scalars("server", "tool", "status"),
    ...DURATION,
    arguments: "any",
    result: { content: TEXTS, isError: "scalar" },
    error: scalars("message"),
  },
  WebSearch: { query: "scalar", action: scalars("type", "query", "url") },
  SubAgentActivity: scalars("kind", "agent_thread_id", "agent_path"),
  CollabAgentToolCall: {
    ...scalars("tool", "status", "sender_thread_id", "prompt", "model", "reasoning_effort"),
    receiver_thread_ids: ["scalar"],
  },
  ContextCompaction: {},
};

/** Left out without a warning: instructions, settings, and what a line that is kept says too. */
const LEFT_OUT = new Set(
  `world_state compacted retained_context dynamic_tools_updated security_risk_score inter_agent_communication
  inter_agent_communication_metadata token_count thread_settings_applied thread_goal_updated item_started message
  reasoning agent_message additional_tools compaction web_search_call tool_search_call tool_search_output
  image_generation_call HookPrompt FunctionCallOutput DynamicToolCall ImageView ImageGeneration EnteredReviewMode
  ExitedReviewMode`.split(/\s+/),
);

const SKILL_LEFT_OUT = "(the text of a skill is left out)";

/** What a line is: its own type, or that of its payload, where the former is only an envelope. */
export function kindOf({ type, payload }: Fields): string {
  return String(type === "event_msg" || type === "response_item" ? fields(payload).type : type);
}

export function itemOf({ payload }: Line): Fields {
  return fields(payload.item);
}

/** Epoch milliseconds. */
export function timeOf({ timestamp }: Fields): number {
  return Date.parse(String(timestamp));
}

/** The text of a string, or of a list of pieces. */
export function textOf(content: unknown, separator = "\n"): string {
  const pieces = list(content).flatMap((piece) => text(piece.text) ?? []);
  return text(content) ?? pieces.join(separator);
}

/** The command line of a `CommandExecution`, without the shell that Codex gave it to. */
export function commandOf(item: Fields): string {
  const words = items(item.command).map(String);
  return words.length === 3 && /^-l?c$/.test(words[1] as string) ? (words[2] as string) : words.join(" ");
}

/** A real model's words to a subagent are encrypted, and say nothing to anyone but its provider. */
function legible(message: unknown): string {
  return (text(message) ?? "").replace(/^gAAAA[\w=-]{60,}$/, "");
}

function withoutDeletedText(changes: unknown): Fields {
  const kept = Object.entries(fields(changes)).map(([path, change]) => {
    const picked = pick(change, scalars("type", "content", "unified_diff", "move_path"));
    return [path, picked.type === "delete" ? { type: "delete", content: "" } : picked];
  });
  return Object.fromEntries(kept);
}

/** One of Codex's threads, which the record calls a session: the lines of its rollouts that may be kept. */
export class Thread {
  /** The first is its `session_meta`. */
  readonly lines: Line[] = [];
  readonly unknownKinds = new Set<string>();
  /** The threads that it names as its subagents. */
  readonly childIds = new Set<string>();
  /** Its first line's payload, with all that is private in it. */
  head: Fields = {};
  /** The ordinals of the prompts that stand. */
  private prompts: number[] = [];
  /** The calls that have no result yet. */
  private readonly open = new Map<unknown, { isCode: boolean; hasItem?: boolean; printsSkill: boolean }>();
  private turnId: unknown;

  /** Lines from before `since`, in epoch milliseconds, are left out. */
  constructor(private readonly since = 0) {}

  get meta(): Fields {
    return this.lines[0]?.payload ?? {};
  }

  get id(): string {
    return text(this.meta.id) ?? "";
  }

  /** Takes a line of a rollout, or one that was kept before. */
  add(raw: Fields): void {
    const [kind, payload] = [kindOf(raw), fields(raw.payload)];
    const ordinal = number(raw.ordinal);
    if (this.lines.length === 0) {
      if (kind !== "session_meta") return;
      this.head = payload;
      this.keep(raw);
      return;
    }
    // A subagent's rollout can begin with a copy of its parent's.
    const isCopy = ordinal !== undefined && ordinal < (number(this.head.subagent_history_start_ordinal) ?? 0);
    if (isCopy || timeOf(raw) < this.since) return;
    if (kind === "task_started") this.turnId = payload.turn_id;
    if (kind === "session_meta") {
      if (payload.id === this.id && ordinal !== undefined) this.rollBack(raw, ordinal);
    } else if (kind === "item_completed") this.addItem(raw);
    else if (kind === "agent_message" && raw.type === "response_item") this.addTask(raw);
    else if (/^(function|custom_tool)_call$/.test(kind)) this.addCall(raw);
    else if (/^(function|custom_tool)_call_output$/.test(kind)) this.addResult(raw);
    else if (Object.hasOwn(PAYLOADS, kind)) this.keep(raw);
    else if (!LEFT_OUT.has(kind)) this.unknownKinds.add(kind);
  }

  private keep(raw: Fields, more: Fields = {}): void {
    const kind = kindOf(raw);
    const payload = { ...(kind !== raw.type && { type: kind }), ...pick(raw.payload, PAYLOADS[kind] ?? {}), ...more };
    this.lines.push({ timestamp: text(raw.timestamp), type: String(raw.type), payload });
  }

  /** When the user takes prompts back, Codex goes on in a new rollout, from the ordinal of the first of them. */
  private rollBack({ timestamp }: Fields, ordinal: number): void {
    const standing = this.prompts.filter((prompt) => prompt < ordinal);
    const count = this.prompts.length - standing.length;
    this.prompts = standing;
    if (count) this.keep({ timestamp, type: "event_msg", payload: { type: "thread_rolled_back", num_turns: count } });
  }

  private printsSkill(command: unknown): boolean {
    return skillsReadBy(text(command) ?? "", text(this.meta.cwd) ?? "").length > 0;
  }

  private addItem(raw: Fields): void {
    const given = fields(fields(raw.payload).item);
    const type = String(given.type);
    if (!Object.hasOwn(ITEMS, type)) {
      if (!LEFT_OUT.has(type)) this.unknownKinds.add(type);
      return;
    }
    const item = pick(given, { ...scalars("type", "id"), ...ITEMS[type] });
    if (type === "UserMessage") {
      item.content = list(item.content).filter((piece) => piece.type === "text" || piece.type === "skill");
      this.prompts.push(number(raw.ordinal) ?? 0);
    }
    if (type === "FileChange") item.changes = withoutDeletedText(given.changes);
    const call = this.open.get(item.id);
    if (call) call.hasItem = /^(CommandExecution|FileChange|McpToolCall)$/.test(type) && item.status !== "declined";
    if (item.aggregated_output && this.printsSkill(commandOf(item)) && item.exit_code === 0) {
      item.aggregated_output = SKILL_LEFT_OUT;
      // The code that ran the command has most likely printed it too.
      if (!call) for (const other of this.open.values()) other.printsSkill ||= other.isCode;
    }
    for (const id of [item.agent_thread_id, ...items(item.receiver_thread_ids)])
      if (typeof id === "string") this.childIds.add(id);
    this.keep(raw, { item });
  }

  /** A subagent's task is its prompt. Other messages between agents are in the calls that sent them. */
  private addTask(raw: Fields): void {
    const [header, ...pieces] = list(fields(raw.payload).content);
    const [, task] = /^Message Type: NEW_TASK\n.*?Payload:\n(.*)/s.exec(text(header?.text) ?? "") ?? [];
    if (task === undefined || !this.meta.parent_thread_id) return;
    const prompt = task + pieces.map((piece) => legible(piece.text ?? piece.encrypted_content)).join("");
    const item = { type: "UserMessage", id: fields(raw.payload).id, content: [{ type: "text", text: prompt }] };
    this.addItem({ ...raw, type: "event_msg", payload: { type: "item_completed", turn_id: this.turnId, item } });
  }

  private addCall(raw: Fields): void {
    const { call_id: id, name, namespace, arguments: given } = fields(raw.payload);
    // As an object, so that `redact` sees each text without a second layer of escapes.
    const input = typeof given === "string" ? (parseFields(given) ?? { text: given }) : fields(given);
    if (namespace === "collaboration" && input.message) input.message = legible(input.message);
    this.open.set(id, { isCode: name === "exec" || name === "wait", printsSkill: this.printsSkill(input.cmd) });
    this.keep(raw, given === undefined ? {} : { arguments: input });
  }

  private addResult(raw: Fields): void {
    const { call_id: id, output } = fields(raw.payload);
    const call = this.open.get(id);
    this.open.delete(id);
    const whole = textOf(output).replace(/^Output:\n\n/m, (heading) => (text(output) ? heading : "Output:\n"));
    const kept = call?.printsSkill ? whole.replace(/^Output:\n.+/ms, `Output:\n${SKILL_LEFT_OUT}`) : whole;
    this.keep(raw, { output: call?.hasItem ? "" : kept });
  }
}
