import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { plural } from "@tuicast/base";
import type { Reply } from "@tuicast/scenario";
import type { Protocol } from "./protocol.ts";

const FIRST_TOKEN_MS = 300;

export type ModelRequest = Record<string, unknown>;

export interface ScriptedModelOptions {
  protocol: Protocol;
  /** Answers a request that is no part of the conversation, such as one for a title. It uses up no reply. */
  sideReply?(request: ModelRequest, headers: IncomingHttpHeaders): Reply | undefined;
  /** Rewrites a reply of the script as it is served, for calls that depend on the request or on a file as it is then. */
  translate?(reply: Reply, request: ModelRequest): Reply;
  onRequest?(request: ModelRequest, headers: IncomingHttpHeaders): void;
}

/** A model server on loopback that answers each request with the next reply of a script. */
export class ScriptedModel {
  /** Set once a request has found the script used up. */
  fault: string | undefined;
  requests = 0;
  private used = 0;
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
    const { protocol, sideReply, onRequest, translate = (reply) => reply } = this.options;
    if (request.method !== "POST" || !request.url?.replace(/\?.*/, "").endsWith(protocol.path)) {
      return this.sendError(response, { status: 404, message: `The scripted model serves only ${protocol.path}` });
    }
    const body = await text(request);
    const asked = JSON.parse(body) as ModelRequest;
    onRequest?.(asked, request.headers);
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    const { signal } = hungUp;
    const reply = sideReply?.(asked, request.headers) ?? translate(this.nextReply(), asked);
    await sleep((reply.stall ?? 0) * 1000 + (reply.error ? 0 : FIRST_TOKEN_MS), undefined, { signal });
    if (reply.error) return this.sendError(response, reply.error);
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    await protocol.stream(response, reply, {
      number,
      model: String(asked.model ?? ""),
      promptLength: body.length,
      signal,
    });
    response.end();
  }

  private sendError(response: ServerResponse, error: NonNullable<Reply["error"]>): void {
    const { status, retryAfter, message = status === 429 ? "Rate limit exceeded" : `Scripted error ${status}` } = error;
    const retry = retryAfter === undefined ? {} : { "retry-after": String(retryAfter) };
    response.writeHead(status, { "content-type": "application/json", ...retry });
    response.end(JSON.stringify(this.options.protocol.errorBody({ ...error, message })));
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
