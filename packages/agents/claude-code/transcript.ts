import { type Fields, fields, list, number, pick, type Shapes, scalars, text } from "../kit/index.ts";
import { keptDrawn, keptOutput, wordsOf } from "./tool-results.ts";

// The allow-list. Claude Code's transcript also holds its system prompt, instruction files, skills, the state of git and
// whole files. What is kept is in its format still, with one block a line, and passes this filter again unchanged.

/** The member that holds the kept lines of every session and subagent. */
export const TRANSCRIPT = "transcript.jsonl";
export const NATIVE_MEMBER = { kind: "jsonl", keywordFields: ["subtype", "stop_reason", "toolDenialKind"] };

const ENVELOPE = scalars("type", "uuid", "timestamp", "sessionId", "agentId", "cwd", "version");
const USAGE: Shapes = {
  ...scalars("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
  output_tokens_details: scalars("thinking_tokens"),
};
const BLOCKS = new Map<unknown, Shapes>([
  ["text", scalars("type", "text")],
  ["thinking", scalars("type", "thinking")],
  ["tool_use", { ...scalars("type", "id", "name"), input: "any" }],
]);
/** Fields of tuicast's own, for what only a line that is left out tells. */
const PROMPT_FACTS = scalars("skill", "isQueued", "parentToolUseId");
const NOTIFICATION_TAGS = /<(task-id|tool-use-id|status|summary)>.*?<\/\1>/gs;

/** Kinds of line that are known, and hold nothing of the conversation. */
const LEFT_OUT =
  /^(api-request.*|atis-latch|(permission-)?mode|last-prompt|tools-used|call-started|declined-call|queue-operation|progress|summary|tag|pr-link|agent-(name|color|setting)|worktree-state|content-replacement|(file-history|attribution)-.*)$/;

export type Kind = "prompt" | "result" | "notification" | "interruption" | "shell-output" | "reply" | "end" | "fact";

export function contentOf(line: Fields): unknown {
  return fields(line.message).content;
}

/** The one block of a kept reply or result. */
export function blockOf(line: Fields): Fields {
  return list(contentOf(line))[0] ?? {};
}

/** Epoch milliseconds; not a number for a line with no time. */
export function timeOf(line: Fields, field = "timestamp"): number {
  return Date.parse(text(line[field]) ?? "");
}

/** What a kept line is. */
export function kindOf(line: Fields): Kind {
  if (line.type !== "user") return line.type === "assistant" ? "reply" : line.type === "system" ? "end" : "fact";
  const { kind } = fields(line.origin);
  if (kind) return kind === "human" ? "prompt" : "notification";
  const { type } = blockOf(line);
  return type === "tool_result" ? "result" : type === "text" ? "interruption" : "shell-output";
}

function userLine(line: Fields, content: unknown, more: Fields = {}): Fields {
  return { ...pick(line, ENVELOPE), type: "user", message: { role: "user", content }, ...more };
}

/** Keeps what may be kept of the lines of one file, which it is given in order. */
export class TranscriptFilter {
  readonly unknownKinds: Set<string> = new Set();
  isCompacted = false;
  isFork = false;
  private readonly requestTimes = new Map<unknown, unknown>();
  private readonly toolNames = new Map<unknown, string>();
  private lastPrompt: Fields | undefined;

  take(line: Fields): Fields[] {
    this.isFork ||= line.forkedFrom !== undefined;
    switch (line.type) {
      case "user":
        return this.user(line);
      case "assistant":
        return this.assistant(line);
      case "attachment":
        return this.attachment(line);
      case "system":
        this.isCompacted ||= line.subtype === "compact_boundary";
        return line.subtype === "turn_duration"
          ? [pick(line, { ...ENVELOPE, ...scalars("subtype", "durationMs") })]
          : [];
      case "ai-title":
      case "custom-title":
        return [pick(line, scalars("type", "sessionId", "agentId", "aiTitle", "customTitle"))];
      case "cost-state":
        return [this.cost(line)];
      case "api-request":
        this.requestTimes.set(line.id, line.timestamp);
        return [];
      default:
        if (!LEFT_OUT.test(String(line.type))) this.unknownKinds.add(String(line.type));
        return [];
    }
  }

  private user(line: Fields): Fields[] {
    const results = list(contentOf(line)).filter(({ type }) => type === "tool_result");
    if (results.length) return results.map((block) => this.result(line, block));
    const words = promptWords(contentOf(line));
    if (line.isMeta && this.lastPrompt && words.startsWith("Base directory for this skill:") && !line.sourceToolUseID) {
      this.lastPrompt.skill = /<command-name>\/?(.*?)</.exec(String(contentOf(this.lastPrompt)))?.[1];
    }
    // These hold a skill's text, or a summary that may quote anything.
    if (line.isMeta || line.isCompactSummary) return [];
    const { kind } = fields(line.origin);
    if (kind !== undefined) return kind === "human" ? [this.prompt(line, words)] : notification(line, words);
    // Earlier versions do not say where a line came from.
    if (words.startsWith("[Request interrupted by user")) return [userLine(line, [{ type: "text", text: words }])];
    if (words.startsWith("<bash-stdout>")) return [userLine(line, words)];
    if (words.startsWith("<task-notification>")) return notification(line, words);
    // A command that no model answers, such as /context, and what it printed.
    return /^<(command-name|local-command-\w+)>/.test(words) || !words ? [] : [this.prompt(line, words)];
  }

  private prompt(line: Fields, words: string): Fields {
    this.lastPrompt = userLine(line, words, { origin: { kind: "human" }, ...pick(line, PROMPT_FACTS) });
    return this.lastPrompt;
  }

  private result(line: Fields, block: Fields): Fields {
    const tool = this.toolNames.get(block.tool_use_id) ?? "";
    const drawn = keptDrawn(tool, line.toolUseResult);
    const kept = {
      ...pick(block, scalars("type", "tool_use_id", "is_error")),
      content: keptOutput(tool, block, drawn),
    };
    const denial = pick(line, scalars("toolDenialKind", "toolDenialByPerson", "toolCallEnded"));
    return userLine(line, [kept], { toolUseResult: drawn, ...denial });
  }

  private assistant(line: Fields): Fields[] {
    const message = pick(line.message, { ...scalars("id", "role", "model", "stop_reason"), usage: USAGE });
    const requestedAt = text(this.requestTimes.get(line.requestRef) ?? line.requestedAt);
    const envelope = { ...pick(line, { ...ENVELOPE, isApiErrorMessage: "scalar" }), requestedAt };
    // Claude Code makes up a reply where a continued session lacks one.
    if (message.model === "<synthetic>" && !line.isApiErrorMessage) return [];
    const content = contentOf(line);
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : list(content);
    return blocks.map((block: Fields) => {
      if (block.type === "tool_use") this.toolNames.set(block.id, String(block.name));
      const shapes = BLOCKS.get(block.type);
      // A block of another kind, such as an encrypted thought, still tells of its reply's tokens.
      return { ...envelope, message: { ...message, content: shapes ? [pick(block, shapes)] : [] } };
    });
  }

  /** A prompt that is sent during a turn joins it as an attachment. */
  private attachment(line: Fields): Fields[] {
    const { type, prompt, commandMode, origin, isMeta } = fields(line.attachment);
    if (type !== "queued_command" || isMeta) return [];
    const isHuman = (commandMode ?? "prompt") === "prompt" && (fields(origin).kind ?? "human") === "human";
    const words = promptWords(prompt);
    return isHuman ? [this.prompt({ ...line, isQueued: true }, words)] : notification(line, words);
  }

  private cost(line: Fields): Fields {
    const counts = Object.values(fields(line.modelUsage)).map((usage) => number(fields(usage).outputTokens) ?? 0);
    const outputTokens = number(line.outputTokens) ?? counts.reduce((sum, count) => sum + count, 0);
    return {
      ...pick(line, scalars("type", "sessionId", "totalCostUSD", "hasUnknownModelCost", "startTime")),
      outputTokens,
    };
  }
}

/** An editor adds its open file and its selection as blocks of their own. */
function promptWords(content: unknown): string {
  if (typeof content === "string") return wordsOf(content);
  return wordsOf(list(content).filter((block) => !/^\s*<ide_\w+>/.test(text(block.text) ?? "")));
}

/** What sets the agent to work again with no prompt. Of a background job's end, the facts are kept. */
function notification(line: Fields, words: string): Fields[] {
  const facts = words.replace(/<result>.*/s, "").match(NOTIFICATION_TAGS);
  if (!words.startsWith("<task-notification>") || !facts) return [];
  const content = ["<task-notification>", ...facts, "</task-notification>"].join("\n");
  return [userLine(line, content, { origin: { kind: "task-notification" } })];
}
