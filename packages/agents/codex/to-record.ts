import {
  type AgentRecord,
  answerOf,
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
import { castTime, type Fields, fields, items, list, number, parseFields, TurnList, text } from "../kit/index.ts";
import { type CallContext, type CallLines, nativeNameOf, runningId, toCall, wasRejected } from "./calls.ts";
import { withInnerCalls } from "./code-mode.ts";
import { skillsReadBy } from "./commands.ts";
import { itemOf, kindOf, type Line, textOf, timeOf } from "./transcript.ts";

export interface ConversionOptions {
  /** Epoch milliseconds of the cast's time 0; without it the record has no times. */
  startedAt?: number;
  /** Told of each item of the record that a line belongs to. */
  trace?(line: Line, item: RecordItem): void;
}

/** A call whose lines are still being gathered. */
interface Pending extends CallLines {
  /** The calls that its code made. */
  inner: CallLines[];
}

/** Codex counts the cache in the input, and reasoning in the output. */
function tokensOf(usage: unknown): Tokens {
  const count = (kind: string): number => number(fields(usage)[`${kind}_tokens`]) ?? 0;
  const [cacheRead, cacheWrite, reasoning] = [
    count("cached_input"),
    count("cache_write_input"),
    count("reasoning_output"),
  ];
  const input = Math.max(0, count("input") - cacheRead - cacheWrite);
  return { input, output: Math.max(0, count("output") - reasoning), reasoning, cacheRead, cacheWrite };
}

/** Codex passes some errors on as the provider's JSON. */
function errorOf({ error }: Fields): string | undefined {
  if (!error) return undefined;
  const message = text(fields(error).message) ?? "unknown error";
  return text(fields(parseFields(message)?.error).message) ?? message;
}

/** Makes a session of one thread's lines. */
class SessionBuilder {
  private readonly turns = new TurnList();
  private readonly context: CallContext;
  private readonly meta: Fields;
  private readonly contents = new Map<Message, (Part | Pending)[]>();
  /** By call id. A call that only waits for an earlier one has that one here. */
  private readonly calls = new Map<unknown, Pending>();
  /** By the id with which the model waits for them. */
  private readonly running = new Map<string, Pending>();
  private readonly scripts: Pending[] = [];
  private readonly spent: { tokens: Tokens }[] = [];
  /** What Codex calls a turn: it holds the prompts that were sent while it ran, or none, as for `/compact`. */
  private task: { lines: Line[]; turns: Set<Turn>; calls: CallLines[]; last?: Message } | undefined;
  private message: Message | undefined;
  private model = "";

  constructor(
    private readonly lines: readonly Line[],
    private readonly options: ConversionOptions,
  ) {
    this.meta = lines[0]?.payload ?? {};
    this.context = { directory: text(this.meta.cwd) ?? "", time: (epochMs) => castTime(epochMs, options.startedAt) };
  }

  build(): Session {
    for (const line of this.lines) this.read(line);
    this.endTask();
    const { turns } = this.turns;
    for (const [message, content] of this.contents) message.parts = content.flatMap((part) => this.partsOf(part));
    for (const turn of turns) turn.skills = [...new Set([...turn.skills, ...this.skillsRead(turn)])];
    return {
      id: String(this.meta.id),
      parentId: text(this.meta.parent_thread_id),
      title: text(this.meta.thread_name) ?? "",
      directory: this.context.directory,
      model: this.model,
      tokens: sumTokens(this.spent),
      toolErrors: 0,
      turns,
    };
  }

  private read(line: Line): void {
    const { payload } = line;
    const kind = kindOf(line);
    if (text(payload.model)) this.model = `${this.meta.model_provider ?? "openai"}/${payload.model}`;
    if (kind === "task_started") this.endTask();
    if (/^(task_|turn_)/.test(kind)) this.currentTask.lines.push(line);
    if (kind === "task_complete" || kind === "turn_aborted") this.endTask(line);
    else if (kind === "item_completed") this.readItem(line);
    else if (kind === "token_usage_record") this.readUsage(line);
    else if (kind.endsWith("_call")) this.readCall(line);
    else if (kind.endsWith("_call_output")) this.readResult(line);
    else if (kind === "thread_rolled_back") {
      const standing = this.turns.turns.filter(({ undone }) => !undone).reverse();
      for (const turn of standing.slice(0, number(payload.num_turns) ?? 0)) turn.undone = true;
    }
  }

  private get currentTask(): NonNullable<SessionBuilder["task"]> {
    this.task ??= { lines: [], turns: new Set(), calls: [] };
    return this.task;
  }

  private endTask(end?: Line): void {
    const { lines, turns, calls } = this.currentTask;
    for (const line of lines) for (const turn of turns) this.options.trace?.(line, turn);
    this.task = this.message = undefined;
    const [time, error] = [end && this.context.time(timeOf(end)), end && errorOf(end.payload)];
    if (!end) this.turns.finish("unfinished", undefined);
    else if (kindOf(end) === "task_complete") this.turns.finish(error ? "failed" : "succeeded", time, error);
    else this.turns.finish(calls.some(wasRejected) ? "rejected" : "interrupted", time);
  }

  /** A reply of the model lasts until its tokens are told. */
  private add(part: Part | Pending, start: number): void {
    if (!this.message) {
      this.message = { model: this.model, tokens: sumTokens([]), parts: [], start: this.context.time(start) };
      this.turns.add(this.message);
      this.contents.set(this.message, []);
      this.currentTask.turns.add(this.turns.resume());
      this.currentTask.last = this.message;
    }
    this.contents.get(this.message)?.push(part);
  }

  private readItem(line: Line): void {
    const { time } = this.context;
    const item = itemOf(line);
    const [start, end] = [number(line.payload.started_at_ms) ?? timeOf(line), line.payload.completed_at_ms];
    const addText = (type: "text" | "reasoning", words: string): void => {
      const part = { type, text: words, start: time(start), end: time(end) };
      if (!words) return;
      this.add(part, start);
      this.options.trace?.(line, part);
    };
    const call = this.calls.get(item.id);
    if (item.type === "UserMessage") {
      const skills = list(item.content).flatMap((piece) => (piece.type === "skill" ? String(piece.name) : []));
      const turn = this.turns.begin(textOf(item.content), skills, time(start));
      this.currentTask.turns.add(turn);
      this.message = undefined;
      this.options.trace?.(line, turn);
    } else if (item.type === "AgentMessage" || item.type === "Plan")
      addText("text", textOf(item.text ?? item.content, ""));
    else if (item.type === "Reasoning") addText("reasoning", items(item.summary_text).join("\n\n"));
    else if (call && call.call?.payload.call_id === item.id) call.item = line;
    else if (item.source !== "user_shell" && nativeNameOf({ item: line, results: [] })) this.readLoneItem(line, start);
  }

  /** The item of a call that the model did not make by itself: code made it, or the provider did. */
  private readLoneItem(line: Line, start: number): void {
    const call = { item: line, results: [], inner: [] };
    const started = this.scripts.filter((script) => timeOf(script.call as Line) <= start);
    const wasRunning = ({ results }: Pending): boolean => timeOf(results.at(-1) ?? {}) >= start;
    const isCurrent = (script: Pending): boolean =>
      script.results.length === 0 && Boolean(this.task?.calls.includes(script));
    const outer = started.find((script) => wasRunning(script) || isCurrent(script)) ?? this.scripts.at(-1);
    if (outer && itemOf(line).type !== "WebSearch") outer.inner.push(call);
    else this.add(call, start);
    this.task?.calls.push(call);
  }

  private readCall(line: Line): void {
    const { call_id: id, name, namespace } = line.payload;
    const input = fields(line.payload.arguments);
    this.calls.delete(id);
    // Waiting is part of the call that is waited for.
    if (!String(namespace).startsWith("mcp__")) {
      const awaited = this.running.get(name === "wait" ? `exec ${input.cell_id}` : `exec_command ${input.session_id}`);
      const isWait = name === "wait" || name === "wait_agent" || (name === "write_stdin" && !input.chars);
      if (isWait && awaited) this.calls.set(id, awaited);
      if (isWait) return;
    }
    const call = { call: line, results: [], inner: [] };
    this.calls.set(id, call);
    this.currentTask.calls.push(call);
    if (name === "exec") this.scripts.push(call);
    this.add(call, timeOf(line));
  }

  private readResult(line: Line): void {
    const call = this.calls.get(line.payload.call_id);
    call?.results.push(line);
    const id = runningId(line.payload.output);
    if (call && id) this.running.set(`${call.call?.payload.name} ${id}`, call);
  }

  /** A reply that only waits has no message, so its tokens go to the one before. */
  private readUsage(line: Line): void {
    const spent = { tokens: tokensOf(line.payload.usage) };
    const message = this.message ?? this.task?.last;
    this.spent.push(spent);
    if (this.message) Object.assign(this.message, { model: this.model, end: this.context.time(timeOf(line)) });
    this.message = undefined;
    if (!message) return;
    message.tokens = sumTokens([message, spent]);
    this.options.trace?.(line, message);
  }

  private partsOf(part: Part | Pending): Part[] {
    if ("type" in part) return [part];
    const startOf = ({ item }: CallLines): number => Number(item?.payload.started_at_ms);
    const inner = part.inner.toSorted((a, b) => startOf(a) - startOf(b));
    const calls =
      nativeNameOf(part) === "exec" ? withInnerCalls(part, inner, this.context) : [toCall(part, this.context)];
    for (const [index, { call, item, results }] of [part, ...inner].entries())
      for (const line of [call, item, ...results]) if (line) this.options.trace?.(line, calls[index] as ToolCall);
    return calls;
  }

  private skillsRead(turn: Turn): string[] {
    return toolCalls([turn]).flatMap(({ name, input, status, exitCode }) => {
      if (status !== "completed" || exitCode) return [];
      if (name === "skill") return String(fields(input).id);
      return name === "shell" ? skillsReadBy(String(fields(input).command), this.context.directory) : [];
    });
  }
}

/** Codex's call returns as the subagent starts. The record's lasts as long as that works, and has its answer. */
function joinSubagents(sessions: readonly Session[]): void {
  const waiting = new Map(sessions.map(({ id, turns }) => [id, [...turns]]));
  for (const session of sessions) {
    for (const call of toolCalls(session.turns)) {
      const isChild = sessions.some(({ id, parentId }) => id === call.childSessionId && parentId === session.id);
      const turn = isChild ? waiting.get(call.childSessionId as string)?.shift() : undefined;
      if (!turn) continue;
      const { outcome, end, error = `the subagent's turn was ${outcome}` } = turn;
      const status = outcome === "succeeded" ? "completed" : outcome === "unfinished" ? outcome : "error";
      Object.assign(call, {
        status,
        end,
        output: answerOf([turn]) ?? "",
        error: status === "error" ? error : undefined,
      });
    }
    session.toolErrors = countToolErrors(session.turns);
  }
}

/** The agent-neutral record of the kept lines of some threads. Codex tells no cost. */
export function toRecord(threads: readonly (readonly Line[])[], options: ConversionOptions = {}): AgentRecord {
  const sessions = threads.map((lines) => new SessionBuilder(lines, options).build());
  joinSubagents(sessions);
  return { sessions };
}

/** A thread's lines without the prompts that the user took back, and all that followed each. */
export function withoutUndone(lines: readonly Line[]): Line[] {
  const kept: Line[] = [];
  for (const line of lines) {
    if (kindOf(line) !== "thread_rolled_back") kept.push(line);
    else {
      const prompts = kept.flatMap((earlier, index) => (itemOf(earlier).type === "UserMessage" ? index : []));
      const first = prompts[Math.max(0, prompts.length - (number(line.payload.num_turns) ?? 0))];
      if (first === undefined) continue;
      const start = kept.slice(0, first).findLastIndex((earlier) => kindOf(earlier) === "task_started");
      kept.length = prompts.some((index) => index > start && index < first) || start < 0 ? first : start;
    }
  }
  return kept;
}
