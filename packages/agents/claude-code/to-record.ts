import {
  type AgentRecord,
  countToolErrors,
  type Message,
  type Part,
  type RecordItem,
  type Session,
  sumTokens,
  type Tokens,
  type ToolCall,
  type Turn,
  toolCalls,
} from "@tuicast/bundle";
import { castTime, type Fields, fields, number, TurnList, text } from "../kit/index.ts";
import { asGiven } from "./literal.ts";
import { sharedModel } from "./settings.ts";
import { recordedCall, sharedSkill } from "./tool-names.ts";
import { blockOf, contentOf, kindOf, timeOf } from "./transcript.ts";

/** The reasons for stopping after which the turn goes on. A reply that is cut short has none. */
const GOES_ON: unknown[] = ["tool_use", "pause_turn", "max_tokens", null, undefined];

/** What a line was made into. */
export interface Source {
  turn?: Turn;
  message?: Message;
  part?: Part;
}

function tokensOf(usage: Fields): Tokens {
  const output = number(usage.output_tokens) ?? 0;
  const reasoning = Math.min(output, number(fields(usage.output_tokens_details).thinking_tokens) ?? 0);
  return {
    input: number(usage.input_tokens) ?? 0,
    output: output - reasoning,
    reasoning,
    cacheRead: number(usage.cache_read_input_tokens) ?? 0,
    cacheWrite: number(usage.cache_creation_input_tokens) ?? 0,
  };
}

/** A prompt as it was typed. Claude Code stores a `/command` and a `!command` in tags. */
export function promptOf(line: Fields): string {
  const words = text(contentOf(line)) ?? "";
  const inTag = (tag: string): string | undefined => new RegExp(`<${tag}>(.*)</${tag}>`, "s").exec(words)?.[1];
  if (words.startsWith("<bash-input>")) return `!${inTag("bash-input") ?? ""}`;
  const command = words.startsWith("<command-") ? inTag("command-name") : undefined;
  return command ? `/${sharedSkill(command)} ${inTag("command-args") ?? ""}` : asGiven(words);
}

/** Builds one session from its kept lines, in order. */
export class SessionBuilder {
  /** The call that started it, for a subagent. */
  parentToolUseId: unknown;
  readonly calls: Map<unknown, ToolCall> = new Map();
  private readonly list = new TurnList();
  private readonly messages = new Map<unknown, Message>();
  private readonly turnOf = new Map<RecordItem, Turn>();
  private facts: Fields = {};

  /** `startedAt` is the cast's time 0, in epoch milliseconds. Without it the session has no times. */
  constructor(
    readonly id: string,
    private readonly startedAt?: number,
  ) {}

  get turns(): Turn[] {
    return this.list.turns;
  }

  add(line: Fields): Source {
    const time = castTime(timeOf(line), this.startedAt);
    this.facts.cwd ??= line.cwd;
    switch (kindOf(line)) {
      case "prompt":
        return { turn: this.begin(line, time) };
      case "reply":
        return this.addBlock(line, time);
      case "result":
        return this.addResult(line, time);
      case "notification":
        return { turn: this.turns.length ? this.list.resume() : undefined };
      case "interruption":
        this.list.finish("interrupted", time);
        break;
      case "shell-output":
      case "end":
        this.list.finish("succeeded", time);
        break;
      case "fact":
        this.facts = { ...this.facts, ...line };
        return {};
    }
    return { turn: this.turns.at(-1) };
  }

  session(): Session {
    const { turns } = this;
    const { customTitle, aiTitle, cwd, totalCostUSD } = this.facts;
    for (const turn of turns) {
      const loaded = toolCalls([turn]).filter(({ name, status }) => name === "skill" && status === "completed");
      turn.skills = [...new Set([...turn.skills, ...loaded.map(({ input }) => String(fields(input).id))])];
    }
    const messages = turns.flatMap((turn) => turn.messages);
    return {
      id: this.id,
      title: text(customTitle) ?? text(aiTitle) ?? "",
      directory: text(cwd) ?? "",
      model: messages.at(-1)?.model ?? "",
      cost: number(totalCostUSD),
      tokens: sumTokens(messages),
      toolErrors: countToolErrors(turns),
      turns,
    };
  }

  private begin(line: Fields, time: number | undefined): Turn {
    this.parentToolUseId ??= line.parentToolUseId;
    // Prompts that waited are sent together, and share the reply. A turn that has had one was left when the agent was killed.
    const last = this.turns.at(-1);
    if (!line.isQueued && last?.messages.length) this.list.finish("unfinished", undefined);
    const skill = text(line.skill);
    const turn = this.list.begin(promptOf(line), skill ? [sharedSkill(skill)] : [], time);
    if (line.isUndone) turn.undone = true;
    if (line.isReturned) this.list.finish("interrupted", time);
    return turn;
  }

  private addBlock(line: Fields, time: number | undefined): Source {
    const block = blockOf(line);
    const { id = line.uuid, model, usage, stop_reason: stop } = fields(line.message);
    if (line.isApiErrorMessage) {
      const turn = this.list.resume();
      this.list.finish("failed", time, text(block.text) ?? "the request failed");
      return { turn };
    }
    let message = this.messages.get(id);
    if (!message) {
      const start = castTime(timeOf(line, "requestedAt"), this.startedAt) ?? time;
      message = { model: sharedModel(text(model) ?? ""), tokens: tokensOf({}), parts: [], start };
      this.messages.set(id, message);
      this.list.add(message);
      this.turnOf.set(message, this.turns.at(-1) as Turn);
    }
    const part = this.partOf(block, message.end ?? message.start, time);
    if (part) message.parts.push(part);
    // Each block's line repeats the usage of the whole reply, or has as much of it as was known.
    Object.assign(message, { tokens: tokensOf(fields(usage)), end: time });
    const turn = this.turnOf.get(message) as Turn;
    if (part) this.turnOf.set(part, turn);
    if (!GOES_ON.includes(stop) && turn === this.turns.at(-1)) {
      this.list.resume();
      this.list.finish("succeeded", time);
    }
    return { turn, message, part };
  }

  /** A line's time is the end of its block. */
  private partOf(block: Fields, start: number | undefined, end: number | undefined): Part | undefined {
    if (block.type === "tool_use") {
      const nativeName = text(block.name) ?? "";
      const shared = recordedCall(nativeName, block.input);
      const call: ToolCall = { type: "tool", ...shared, nativeName, output: "", status: "unfinished", start: end };
      this.calls.set(block.id, call);
      return call;
    }
    const words = text(block.text ?? block.thinking);
    return words === undefined
      ? undefined
      : { type: block.type === "text" ? "text" : "reasoning", text: words, start, end };
  }

  private addResult(line: Fields, end: number | undefined): Source {
    const block = blockOf(line);
    const call = this.calls.get(block.tool_use_id);
    if (!call) return {};
    const words = text(block.content) ?? "";
    const drawn = fields(line.toolUseResult);
    const [exitLine, code] =
      (call.name === "shell" && block.is_error === true && /^Exit code (\d+)\n?/.exec(words)) || [];
    if (exitLine)
      Object.assign(call, { status: "completed", exitCode: Number(code), output: words.slice(exitLine.length) });
    else if (block.is_error) Object.assign(call, { status: "error", error: words });
    else Object.assign(call, { status: "completed", output: words, childSessionId: text(drawn.agentId) });
    // It reads the status 1 of grep or diff as an answer, and says which.
    if (call.name === "shell" && !block.is_error && !drawn.backgroundTaskId && !drawn.interrupted)
      call.exitCode = drawn.returnCodeInterpretation ? 1 : 0;
    call.end = end === undefined ? undefined : Math.max(end, call.start ?? 0);
    if (line.toolDenialByPerson && !line.toolCallEnded) this.list.finish("rejected", end);
    return { turn: this.turnOf.get(call), part: call };
  }
}

/** The session that a kept line belongs to. */
export function sessionOf(line: Fields): string {
  return text(line.agentId) ?? text(line.sessionId) ?? "";
}

/** The record of kept lines. `trace` is told what each was made into. */
export function toRecord(
  lines: readonly Fields[],
  { startedAt, trace }: { startedAt?: number; trace?(line: Fields, source: Source): void } = {},
): AgentRecord {
  const builders = new Map<string, { builder: SessionBuilder; rootId?: string }>();
  for (const line of lines) {
    const id = sessionOf(line);
    const rootId = line.agentId === undefined ? undefined : (text(line.sessionId) ?? "");
    const { builder } = builders.get(id) ?? { builder: new SessionBuilder(id, startedAt) };
    builders.set(id, { builder, rootId });
    const source = builder.add(line);
    trace?.(line, source);
  }
  const all = [...builders.values()].filter(({ builder }) => builder.turns.length > 0);
  const sessions = all.map(({ builder, rootId }): Session => {
    if (rootId === undefined) return builder.session();
    const { id, parentToolUseId } = builder;
    const isFamily = (other: (typeof all)[number]): boolean => (other.rootId ?? other.builder.id) === rootId;
    const parent = all.find((other) => isFamily(other) && other.builder.calls.has(parentToolUseId ?? ""))?.builder;
    const call = parent?.calls.get(parentToolUseId);
    if (call) call.childSessionId = id;
    return { ...builder.session(), parentId: parent?.id ?? rootId, cost: undefined };
  });
  // Claude Code tells one sum for a session and its subagents.
  const withSubagents = new Set(all.map(({ rootId }) => rootId));
  return {
    sessions: sessions.map(({ cost, ...session }) => ({
      ...session,
      ...(cost !== undefined && { [withSubagents.has(session.id) ? "costWithSubagents" : "cost"]: cost }),
    })),
  };
}
