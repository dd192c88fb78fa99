// Turns the record of one turn into the replies that the model gave in it.

import type { Adapter, ReplaySupport } from "@tuicast/agents";
import { asFields } from "@tuicast/base";
import {
  type AgentRecord,
  callShownIn,
  type Message,
  type Retry,
  type TextPart,
  type ToolCall,
  type Turn,
  toolCalls,
} from "@tuicast/bundle";
import type { Run, RunTurn } from "@tuicast/replay";
import { type Masks, masksFor } from "@tuicast/replay/compare";
import type { Reply, ScriptedCall } from "@tuicast/scenario";
import { canRefuse, isRefused } from "./prepare.ts";
import { callsOfModel, maskedOutput, shortResult } from "./results.ts";

// All in seconds.
/** A replay keeps the retry, and not its wait. */
const RETRY_WAIT = 1;
/** An interruption waits long enough for a call to start, and no longer than is worth watching. */
const INTERRUPTION = { least: 2, most: 30 };
/** A call that ended this close to an interruption was ended by it. */
const WITH_INTERRUPTION = 0.5;
/** The recorder notices a dialog or a retry up to this long after the agent has noted its end. */
const SEEN_LATE = 0.3;

interface Placed {
  message: Message;
  turn: Turn;
  /** The subagent's name in the script. */
  asker?: string;
}

function textOf({ parts }: Message, type: TextPart["type"]): string | undefined {
  return parts.flatMap((part) => (part.type === type && part.text.trim() ? [part.text] : [])).join("\n\n") || undefined;
}

function errorOf({ status = 500, message }: Retry): Reply["error"] {
  return { status: status >= 400 && status <= 599 ? status : 500, retryAfter: RETRY_WAIT, message };
}

function failureOf({ error = "The provider failed" }: Turn): Reply["error"] {
  const [, message = error, status = "400"] = /^(.*) \(status ([45]\d\d)\)$/s.exec(error) ?? [];
  return { status: Number(status), message };
}

export class ScriptWriter {
  /** By the id of its session, each subagent's first name in the script. It gets a new one with each task. */
  readonly subagents = new Map<string, string>();
  /** The calls that start a subagent, each with its name in the script. */
  private readonly starters = new Map<ToolCall, string>();
  private readonly masks: Masks;
  private readonly support: ReplaySupport;
  private readonly asked: Set<ToolCall>;
  private readonly sessionOf: Map<Turn, string>;

  constructor(
    private readonly run: Run,
    record: AgentRecord,
    private readonly adapter: Adapter,
    private readonly options: {
      freeName(wanted: string): string;
      isMasked(text: string): boolean;
      warn(text: string): void;
    },
  ) {
    this.masks = masksFor(record);
    this.support = adapter.replay as ReplaySupport;
    this.sessionOf = new Map(record.sessions.flatMap(({ id, turns }) => turns.map((turn) => [turn, id] as const)));
    this.asked = this.callsWithDialogs(callsOfModel(toolCalls([...this.sessionOf.keys()])));
  }

  repliesOf({ number, recorded, delegated, span }: RunTurn, isLast: boolean): Reply[] {
    const root = recorded as Turn;
    const placed = this.inOrder(root, delegated);
    const ending = this.endingOf(root, number, isLast);
    const retries = this.run.retries.filter(({ time }) => span && time >= span.start && time <= span.end);
    const retriesBefore = new Map<Placed | undefined, Reply[]>();
    for (const retry of retries) {
      const endOf = ({ message }: Placed): number => message.end ?? message.start ?? 0;
      // Of a subagent's reply and the call that waits for it, the subagent's ends first.
      const [next] = placed.filter((one) => endOf(one) > retry.time + SEEN_LATE).sort((a, b) => endOf(a) - endOf(b));
      retriesBefore.set(next, [...(retriesBefore.get(next) ?? []), { for: next?.asker, error: errorOf(retry) }]);
    }
    const replies = placed.flatMap((one) => [...(retriesBefore.get(one) ?? []), ...this.replyOf(one, root)]);
    replies.push(...(retriesBefore.get(undefined) ?? []));
    if (ending === "failure") return [...replies, { error: failureOf(root) }];
    return ending === "interruption" ? this.withInterruption(replies, placed.at(-1), root) : replies;
  }

  /** What has to be done to end the turn where the original ended, since the agent would ask for another reply. */
  private endingOf(turn: Turn, number: number, isLast: boolean): "failure" | "interruption" | undefined {
    const { warn } = this.options;
    const last = turn.messages.at(-1);
    const calls = last ? this.callsIn(last) : [];
    const endsTurn = (call: ToolCall): boolean =>
      this.refusalOf(call, turn, last as Message) === "reject" &&
      (call.name === "question" || canRefuse(this.adapter, call));
    if (turn.outcome === "failed" && isLast) return "failure";
    if (turn.outcome === "failed")
      warn(`turn ${number} failed, which would end a replay, so it is interrupted instead`);
    else if (calls.some(endsTurn)) return undefined;
    else if (turn.outcome === "succeeded") {
      if (last && calls.length === 0) return undefined;
      if (!isLast)
        warn(`prompt ${number + 1} was sent while the agent worked. The replay interrupts turn ${number} to send it`);
    }
    return "interruption";
  }

  private withInterruption(replies: Reply[], latest: Placed | undefined, root: Turn): Reply[] {
    const last = replies.at(-1);
    const stopped = latest ? this.callsIn(latest.message).filter((call) => this.wasStopped(call, latest, root)) : [];
    const isMidReply = latest?.turn.outcome !== "succeeded" && !last?.tools && latest?.message.parts.length;
    if (!last || !(stopped.length || isMidReply)) return [...replies, { for: latest?.asker, interrupt: 1 }];
    const waited = (root.end ?? 0) - Math.min(...stopped.map(({ start = Number.POSITIVE_INFINITY }) => start));
    const interrupt = Math.round(Math.min(INTERRUPTION.most, Math.max(INTERRUPTION.least, waited)));
    return [...replies.slice(0, -1), { ...last, interrupt }];
  }

  /** Each conversation's replies in their order, and a subagent's after the reply that gave it its task. */
  private inOrder(root: Turn, delegated: readonly Turn[]): Placed[] {
    const waiting = new Set(delegated);
    const walk = (turn: Turn, asker?: string): Placed[] =>
      turn.messages.flatMap((message) => [
        { message, turn, asker },
        ...this.callsIn(message).flatMap((call) => {
          const child = this.turnStartedBy(call, waiting);
          if (!child) return [];
          waiting.delete(child);
          return walk(child, this.nameOf(call, child));
        }),
      ]);
    const placed = walk(root);
    if (waiting.size) this.options.warn("a subagent that no call started is left out");
    return placed;
  }

  /** A call that never finished may not name its subagent, whose prompt then tells. */
  private turnStartedBy(call: ToolCall, turns: Set<Turn>): Turn | undefined {
    const task = call.name === "subagent" && (call.input as { prompt?: unknown } | null)?.prompt;
    return [...turns].find((turn) =>
      call.childSessionId
        ? this.sessionOf.get(turn) === call.childSessionId
        : task && turn.prompt.includes(String(task).trim()),
    );
  }

  private nameOf(call: ToolCall, child: Turn): string {
    const [name, session] = [
      this.options.freeName(`subagent-${this.starters.size + 1}`),
      this.sessionOf.get(child) as string,
    ];
    this.starters.set(call, name);
    if (!this.subagents.has(session)) this.subagents.set(session, name);
    return name;
  }

  /** A provider's own tools, such as its search, are in the record too, and no script can call those. */
  private callsIn({ parts }: Message): ToolCall[] {
    const calls = callsOfModel(parts.filter((part) => part.type === "tool"));
    const lacked = calls.filter(({ name }) => this.adapter.lackedTools?.includes(name));
    for (const { name } of lacked) this.options.warn(`its calls of ${name} are left out, since the provider made them`);
    return calls.filter((call) => !lacked.includes(call));
  }

  private replyOf(placed: Placed, root: Turn): Reply[] {
    const { message, turn, asker } = placed;
    const calls = this.callsIn(message).map((call) => this.callOf(call, placed, root));
    const tools = calls.filter((call) => !isRefused(call) || canRefuse(this.adapter, call));
    if (tools.length < calls.length)
      this.options.warn(`a call that was refused is left out, since ${this.adapter.title} would run it without asking`);
    const [think, text] = [textOf(message, "reasoning"), textOf(message, "text")];
    const isLast = message === turn.messages.at(-1);
    const failure = asker && isLast && turn.outcome === "failed" ? [{ for: asker, error: failureOf(turn) }] : [];
    if (tools.length) return [{ for: asker, think, text, tools }, ...failure];
    // A request that failed or was interrupted leaves a message too, and its text is no finished reply.
    if (isLast && turn.outcome === "failed") return failure;
    if (calls.length && !isLast) return [];
    if (think ?? text) return [{ for: asker, think, text }];
    return isLast && turn.outcome === "succeeded" ? [{ for: asker, text: "" }] : [];
  }

  private callOf(call: ToolCall, placed: Placed, root: Turn): ScriptedCall {
    const { name, input, status } = call;
    const refusal = this.refusalOf(call, placed.turn, placed.message);
    const made = this.support.scriptedAs?.(call) ?? { name, input: (asFields(input) ?? {}) as ScriptedCall["input"] };
    const scripted = { name: made.name, id: this.starters.get(call), input: made.input };
    if (name === "question" && refusal === "reject") return { ...scripted, answers: [] };
    if (refusal) return { ...scripted, permission: refusal };
    const answers = name === "question" && status === "completed" ? this.support.answersOf(call) : undefined;
    if (name === "question" && status === "completed" && !answers)
      this.options.warn("the answer to a question cannot be read from the record. Add answers to its call");
    const output = maskedOutput(call, this.adapter, this.masks);
    const result = shortResult(call, output !== undefined && this.options.isMasked(call.output) ? undefined : output);
    const permission = this.asked.has(call) ? "allow" : undefined;
    return { ...scripted, permission, answers, result: this.wasStopped(call, placed, root) ? undefined : result };
  }

  private refusalOf(call: ToolCall, turn: Turn, message: Message): "reject" | "deny" | undefined {
    // Nobody answered its dialog, so it never ran.
    const isUnanswered =
      call.name === "question" || (this.asked.has(call) && this.run.dialogs.at(-1)?.end === undefined);
    if (call.status === "unfinished" && isUnanswered) return "reject";
    const after = message.parts.slice(message.parts.indexOf(call) + 1) as ToolCall[];
    const end = after.findIndex(({ nested }) => !nested);
    const hasRejectedInner = after
      .slice(0, end < 0 ? undefined : end)
      .some((inner) => this.support.refusalOf(inner) === "reject");
    const refusal = this.support.refusalOf(call) ?? (hasRejectedInner ? "reject" : undefined);
    // Some agents word an interruption as a rejection.
    if (refusal === "reject" && turn.outcome === "interrupted" && message === turn.messages.at(-1)) return undefined;
    // A plain rejection ends the turn. One with a reason does not, and nor does a rule.
    const goesOn = message !== turn.messages.at(-1) && this.run.turns.some(({ recorded }) => recorded === turn);
    return refusal === "reject" && goesOn && call.name !== "question" ? "deny" : refusal;
  }

  private wasStopped({ status, end }: ToolCall, { message, turn }: Placed, root: Turn): boolean {
    if (status === "unfinished") return true;
    if (message !== turn.messages.at(-1) || !["interrupted", "unfinished"].includes(root.outcome)) return false;
    return end === undefined || root.end === undefined || end > root.end - WITH_INTERRUPTION;
  }

  private callsWithDialogs(calls: ToolCall[]): Set<ToolCall> {
    const asked = new Set<ToolCall>();
    for (const { kind, time, text } of this.run.dialogs) {
      const open = calls.filter(
        (call) =>
          !asked.has(call) &&
          (call.start ?? 0) <= time + SEEN_LATE &&
          time <= (call.end ?? Number.POSITIVE_INFINITY) + SEEN_LATE,
      );
      const own = open.filter(({ name }) => name !== "subagent");
      const call = kind === "permission" && (callShownIn(text, own) ?? own.at(-1) ?? open.at(-1));
      if (call) asked.add(call);
    }
    return asked;
  }
}
