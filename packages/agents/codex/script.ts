import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Reply } from "@tuicast/scenario";
import { type ModelRequest, type ResponsesCall, responses, type ScriptedModelOptions } from "@tuicast/scripted-model";
import { type Fields, fields, list, nameOf, parseFields, type SharedCall, type Skill } from "../kit/index.ts";
import { runningId } from "./calls.ts";
import { LONGEST_YIELD, nativeCall, scriptedAs, type Workspace } from "./tool-names.ts";
import { textOf } from "./transcript.ts";

/** Milliseconds: the least that Codex allows. A subagent that the user has stopped never wakes its parent. */
const SUBAGENT_WAIT = 10_000;

/** What is left to do of the reply that a thread was last given. */
interface Rest {
  turnId: unknown;
  /** The calls that stand after a subagent's. */
  calls: SharedCall[];
  /** Epoch milliseconds after which its commands are no longer waited for. */
  deadline: number;
  /** The name of the subagent that is at work. */
  task?: string;
}

export interface ScriptSetting {
  title: string;
  cwd: string;
  skills(): Skill[];
}

function metadataOf({ client_metadata: metadata }: ModelRequest): Fields {
  return parseFields(fields(metadata)["x-codex-turn-metadata"]) ?? {};
}

/**
 * Plays a script to Codex. Its calls return before a slow command or a subagent has ended, and a script's do not. So this
 * has Codex wait for them, with calls that use up no reply, and one thread asks for the script's replies at a time.
 */
export class ScriptPlayer {
  /** The error that was served last, unless a reply has followed. */
  lastError: Reply["error"];
  /** Whether the subagent with this path has stopped without an answer. */
  hasStopped: (agentPath: string) => boolean = () => false;
  private readonly rests = new Map<unknown, Rest>();
  private readonly taskNames: string[] = [];

  constructor(private readonly setting: ScriptSetting) {}

  get options(): ScriptedModelOptions {
    return {
      protocol: responses,
      sideReply: (request) => this.sideReply(request),
      subagentOf: (request) => {
        const { thread_source: source, thread_id: thread } = metadataOf(request);
        return source === "subagent" ? String(thread) : undefined;
      },
      translate: (reply, request) => {
        this.lastError = reply.error;
        return reply.tools ? { ...reply, tools: this.serve(reply.tools, request) } : reply;
      },
    };
  }

  private sideReply(request: ModelRequest): Reply | undefined {
    const { request_kind: kind, thread_source: source, thread_id: thread, turn_id: turnId } = metadataOf(request);
    if (source === "thread_title") return { text: JSON.stringify({ title: this.setting.title }) };
    if (kind !== "turn" || (source !== "user" && source !== "subagent")) return { text: "The work so far." };
    const rest = this.rests.get(thread);
    if (!rest || rest.turnId !== turnId) return undefined;
    const waits = [...this.commandWaits(request, rest), ...this.subagentWaits(request, rest)];
    if (waits.length > 0) return { tools: waits };
    if (rest.calls.length > 0) return { tools: this.serve(rest.calls, request) };
    this.rests.delete(thread);
    return undefined;
  }

  /** Translates calls up to the first subagent's, and keeps the others for when that has ended. */
  private serve(calls: readonly SharedCall[], request: ModelRequest): ResponsesCall[] {
    const { thread_id: thread, turn_id: turnId } = metadataOf(request);
    const count = calls.findIndex(({ name }) => name === "subagent") + 1 || calls.length;
    const now = calls.slice(0, count);
    const workspace = this.workspace();
    const served = now.map((call) => nativeCall(call, workspace));
    const timeouts = now.flatMap(({ name, input }) => (name === "shell" ? Number(input.timeout) || Infinity : []));
    const deadline = Date.now() + (timeouts.length > 0 ? Math.max(...timeouts) : Infinity);
    const task = now.at(-1)?.name === "subagent" ? this.taskNames.at(-1) : undefined;
    this.rests.set(thread, { turnId, calls: calls.slice(count), deadline, task });
    return served;
  }

  private commandWaits({ input }: ModelRequest, { deadline }: Rest): ResponsesCall[] {
    const history = list(input);
    const latest = history.slice(history.findLastIndex(({ type }) => /_call$/.test(String(type))) + 1);
    const left = Math.min(deadline - Date.now(), LONGEST_YIELD);
    return latest.flatMap(({ call_id: callId, output }): ResponsesCall[] => {
      const id = runningId(output);
      if (!id || left <= 0 || scriptedAs(callId) === "background") return [];
      if (textOf(output).startsWith("Script")) return [{ name: "wait", input: { cell_id: id, yield_time_ms: left } }];
      return scriptedAs(callId)
        ? [{ name: "write_stdin", input: { session_id: Number(id), yield_time_ms: left }, label: "wait" }]
        : [];
    });
  }

  private subagentWaits(request: ModelRequest, { task }: Rest): ResponsesCall[] {
    if (!task) return [];
    const path = `${metadataOf(request).agent_name}/${task}`;
    const history = list(request.input);
    const hasStarted = history.some(({ output }) => parseFields(output)?.task_name === path);
    const hasAnswered = history.some(
      ({ author, content }) => author === path && /^.*FINAL_ANSWER/.test(textOf(content)),
    );
    if (!hasStarted || hasAnswered || this.hasStopped(path)) return [];
    return [{ name: "wait_agent", namespace: "collaboration", input: { timeout_ms: SUBAGENT_WAIT } }];
  }

  private workspace(): Workspace {
    const { cwd, skills } = this.setting;
    const written = new Map<string, string>();
    return {
      contentOf(path) {
        try {
          return written.get(resolve(cwd, path)) ?? readFileSync(resolve(cwd, path), "utf8");
        } catch {
          return ""; // Codex says what is wrong with the file.
        }
      },
      willHold: (path, content) => written.set(resolve(cwd, path), content),
      skillFile(id) {
        const skill = skills().find((one) => nameOf(one) === id || basename(one.folder) === id);
        return join(skill?.folder ?? join(".agents/skills", id), "SKILL.md");
      },
      taskName: (description) => {
        const words = description
          .toLowerCase()
          .match(/[a-z\d]+/g)
          ?.join("_");
        const plain = words && words !== "root" ? words : "task";
        const name = this.taskNames.includes(plain) ? `${plain}__${this.taskNames.length + 1}` : plain;
        this.taskNames.push(name);
        return name;
      },
    };
  }
}
