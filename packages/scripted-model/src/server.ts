import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { plural } from "@tuicast/base";
import type { Reply } from "@tuicast/scenario";
import type { Protocol } from "./protocol.ts";

const FIRST_TOKEN_MS = 300;
const WAIT_STEP_MS = 25;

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
  private used = 0;
  private readonly refusals = new Map<string, Reply["error"]>();
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.destroy());
  });

  private constructor(
    private readonly script: readonly Reply[],
    private readonly options: ScriptedModelOptions,
  ) {}

  static async start(script: readonly Reply[], options: ScriptedModelOptions): Promise<ScriptedModel> {
    const model = new ScriptedModel(script, options);
    await once(model.server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  get unusedReplies(): number {
    return this.script.length - this.used;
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
    if (reply.error) return this.sendError(response, reply.error);
    const exchange = { number, model: String(asked.model ?? ""), promptLength: body.length, signal };
    if (protocol.whole && !asked.stream) return sendJson(response, 200, protocol.whole(reply, exchange));
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    await protocol.stream(response, reply, exchange);
    response.end();
  }

  private async scriptedReply(asked: ModelRequest, headers: IncomingHttpHeaders, signal: AbortSignal): Promise<Reply> {
    const { repeatKey, mustWait, translate = (reply) => reply } = this.options;
    while (mustWait?.(asked, headers)) await sleep(WAIT_STEP_MS, undefined, { signal });
    const key = repeatKey?.(asked, headers);
    const refusal = key === undefined ? undefined : this.refusals.get(key);
    if (refusal) return { error: refusal };
    const reply = translate(this.nextReply(), asked, headers);
    if (key !== undefined && reply.error && isFinal(reply.error.status)) this.refusals.set(key, reply.error);
    return reply;
  }

  private sendError(response: ServerResponse, error: NonNullable<Reply["error"]>): void {
    const { status, retryAfter, message = status === 429 ? "Rate limit exceeded" : `Scripted error ${status}` } = error;
    const retry = retryAfter === undefined ? {} : { "retry-after": String(retryAfter) };
    sendJson(response, status, this.options.protocol.errorBody({ ...error, message }), retry);
  }

  private nextReply(): Reply {
    const reply = this.script[this.used];
    if (!reply) {
      const count = plural(this.script.length, "reply", "replies");
      this.fault = `the script ran out: it has ${count}, and the agent asked for more`;
      return { error: { status: 400, message: this.fault } };
    }
    this.used++;
    // A reply with only `stall` delays the next reply.
    const isOnlyStall = Object.keys(reply).length === 1 && reply.stall !== undefined;
    if (!isOnlyStall || this.used === this.script.length) return reply;
    const next = this.nextReply();
    return { ...next, stall: (reply.stall ?? 0) + (next.stall ?? 0) };
  }
}
