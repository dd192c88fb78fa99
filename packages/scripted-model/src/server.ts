import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { plural } from "@tuicast/base";
import type { Reply } from "@tuicast/scenario";
import { type Asker, ScriptCursor } from "./cursor.ts";
import { hangUp, type Protocol, streamingSeconds, UNFINISHED } from "./protocol.ts";

const FIRST_TOKEN_MS = 300;
const WAIT_STEP_MS = 25;
const SUBAGENT_START_MS = 20_000;
const SUBAGENT_ID = /\{\{([\w-]+)\}\}/g;

export type ModelRequest = Record<string, unknown>;

export interface ScriptedModelOptions {
  protocol: Protocol;
  /** Answers a request that is no part of the conversation, such as one for a title. It uses up no reply. */
  sideReply?(request: ModelRequest, headers: IncomingHttpHeaders): Reply | undefined;
  /** Rewrites a reply of the script as it is served, for calls that depend on the request or on a file as it is then. */
  translate?(reply: Reply, request: ModelRequest, headers: IncomingHttpHeaders): Reply;
  /**
   * For an agent that sends a refused request again in other forms: what all of those have in common. They get the same
   * error, and use up no reply.
   */
  repeatKey?(request: ModelRequest, headers: IncomingHttpHeaders): string | undefined;
  /** Holds a request back, so that conversations that run at once take their replies in a fixed order. */
  mustWait?(request: ModelRequest, headers: IncomingHttpHeaders): boolean;
  /** For a subagent's request, the agent's id of that one's session. A script's `for` needs it. */
  subagentOf?(request: ModelRequest, headers: IncomingHttpHeaders): string | undefined;
  onRequest?(request: ModelRequest, headers: IncomingHttpHeaders): void;
}

/** Whether an error says that the request is wrong, as opposed to one after which a retry gets the next reply. */
function isFinal(status: number): boolean {
  return status < 500 && ![401, 408, 409, 429].includes(status);
}

function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** A model server on loopback that answers each request with the next reply of a script. */
export class ScriptedModel {
  /** Set once a request has found the script used up. */
  fault: string | undefined;
  requests = 0;
  private readonly refusals = new Map<string, Reply["error"]>();
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.destroy());
  });

  private constructor(
    private readonly script: readonly Reply[],
    private readonly options: ScriptedModelOptions,
    readonly cursor: ScriptCursor,
  ) {}

  /** `written` has the same replies as `script`, but with the tools' shared names and inputs. */
  static async start(
    script: readonly Reply[],
    options: ScriptedModelOptions,
    written = script,
  ): Promise<ScriptedModel> {
    const model = new ScriptedModel(script, options, new ScriptCursor(written));
    await once(model.server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  get unusedReplies(): number {
    return this.cursor.unusedReplies;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const number = ++this.requests;
    const { protocol, sideReply, onRequest } = this.options;
    const isPostedTo = (path: string): boolean =>
      request.method === "POST" && String(request.url).replace(/\?.*/, "").endsWith(path);
    const [, other] = Object.entries(protocol.otherPaths ?? {}).find(([path]) => isPostedTo(path)) ?? [];
    if (!other && !isPostedTo(protocol.path)) {
      return this.sendError(response, { status: 404, message: `The scripted model serves only ${protocol.path}` });
    }
    const body = await text(request);
    if (other) return sendJson(response, 200, other(body.length));
    const asked = JSON.parse(body) as ModelRequest;
    onRequest?.(asked, request.headers);
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    const { signal } = hungUp;
    const reply = sideReply?.(asked, request.headers) ?? (await this.scriptedReply(asked, request.headers, signal));
    await sleep((reply.stall ?? 0) * 1000 + (reply.error ? 0 : FIRST_TOKEN_MS), undefined, { signal });
    const { interrupt, error, think = "", text: said = "", tools } = reply;
    const staysOpen = interrupt !== undefined && !tools?.length;
    if (staysOpen) this.cursor.startCountdown(streamingSeconds(think) + streamingSeconds(said));
    if (error) return this.sendError(response, error);
    if (staysOpen && !think && !said) return hangUp(signal);
    const exchange = { number, model: String(asked.model ?? ""), promptLength: body.length, signal };
    if (protocol.whole && !asked.stream) return sendJson(response, 200, protocol.whole(reply, exchange));
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    await protocol.stream(response, staysOpen ? unfinished(reply) : reply, exchange);
    response.end();
    if (interrupt !== undefined) this.cursor.startCountdown();
  }

  private async scriptedReply(asked: ModelRequest, headers: IncomingHttpHeaders, signal: AbortSignal): Promise<Reply> {
    const { repeatKey, mustWait, subagentOf, translate = (reply) => reply } = this.options;
    while (mustWait?.(asked, headers)) await sleep(WAIT_STEP_MS, undefined, { signal });
    const key = repeatKey?.(asked, headers);
    const refusal = key === undefined ? undefined : this.refusals.get(key);
    if (refusal) return { error: refusal };
    const next = this.nextReply({ session: subagentOf?.(asked, headers), request: asked });
    const reply = translate(await this.withSessionIds(next ?? (await hangUp(signal)), signal), asked, headers);
    if (key !== undefined && reply.error && isFinal(reply.error.status)) this.refusals.set(key, reply.error);
    return reply;
  }

  private sendError(response: ServerResponse, error: NonNullable<Reply["error"]>): void {
    const { status, retryAfter, message = status === 429 ? "Rate limit exceeded" : `Scripted error ${status}` } = error;
    const retry = retryAfter === undefined ? {} : { "retry-after": String(retryAfter) };
    sendJson(response, status, this.options.protocol.errorBody({ ...error, message }), retry);
  }

  /** Nothing for a request that must wait until its turn is interrupted. */
  private nextReply(asker: Asker): Reply | undefined {
    const index = this.cursor.take(asker);
    if (index === "wait") return undefined;
    const reply = index === undefined ? undefined : this.script[index];
    if (!reply) {
      const count = plural(this.script.length, "reply", "replies");
      this.fault = `the script ran out: it has ${count}, and the agent asked for more`;
      return { error: { status: 400, message: this.fault } };
    }
    // A reply with only `stall` delays the next reply.
    const isOnlyStall = Object.keys(reply).every((key) => key === "stall" || key === "for");
    if (!isOnlyStall || this.unusedReplies === 0) return reply;
    const next = this.nextReply(asker);
    return next && { ...next, stall: (reply.stall ?? 0) + (next.stall ?? 0) };
  }

  /** Puts in the ids of subagents' sessions. One that has only just been started tells its id with its first request. */
  private async withSessionIds(reply: Reply, signal: AbortSignal): Promise<Reply> {
    const { cursor } = this;
    const json = JSON.stringify(reply);
    const ids = [...json.matchAll(SUBAGENT_ID)].map(([, id = ""]) => id).filter((id) => cursor.hasStarted(id));
    const deadline = performance.now() + SUBAGENT_START_MS;
    while (ids.some((id) => !cursor.sessionOf(id)) && performance.now() < deadline)
      await sleep(WAIT_STEP_MS, undefined, { signal });
    return JSON.parse(
      json.replace(SUBAGENT_ID, (token, id) => JSON.stringify(cursor.sessionOf(id) ?? token).slice(1, -1)),
    );
  }
}

function unfinished(reply: Reply): Reply {
  return reply.text ? { ...reply, text: reply.text + UNFINISHED } : { ...reply, think: reply.think + UNFINISHED };
}
