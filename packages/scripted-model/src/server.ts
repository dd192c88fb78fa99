import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Reply } from "@tuicast/scenario";
import { sendError, streamReply } from "./stream.ts";

export interface ChatRequest {
  model?: string;
  tools?: unknown[];
  messages?: { role: string; content: unknown }[];
}

export interface ScriptedModelOptions {
  /** The answer to an agent's request for a session title, which uses up no reply. */
  title: string;
  onRequest?: (request: ChatRequest, headers: IncomingHttpHeaders) => void;
}

/** An OpenAI-compatible server on loopback that answers each request with the next reply of a script. */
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
    if (request.method !== "POST" || !request.url?.endsWith("/chat/completions")) {
      return sendError(response, { status: 404, message: "The scripted model serves only chat completions" });
    }
    const body = await text(request);
    const chat = JSON.parse(body) as ChatRequest;
    this.options.onRequest?.(chat, request.headers);
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    const { signal } = hungUp;
    const reply = isTitleRequest(chat) ? { text: this.options.title } : this.nextReply();
    await sleep((reply.stall ?? 0) * 1000, undefined, { signal });
    if (reply.error) return sendError(response, reply.error);
    await streamReply(response, reply, { number, model: chat.model ?? "", promptLength: body.length, signal });
  }

  private nextReply(): Reply {
    const reply = this.script[this.used];
    if (!reply) {
      const count = this.script.length === 1 ? "1 reply" : `${this.script.length} replies`;
      this.fault = `the script ran out: it has ${count}, and the agent asked for more`;
      return { error: { status: 400, message: this.fault } };
    }
    this.used++;
    // A stall that stands alone is the silence before the next reply.
    const isOnlyStall = Object.keys(reply).length === 1 && reply.stall !== undefined;
    if (!isOnlyStall || this.used === this.script.length) return reply;
    const next = this.nextReply();
    return { ...next, stall: (reply.stall ?? 0) + (next.stall ?? 0) };
  }
}

function isTitleRequest({ tools, messages }: ChatRequest): boolean {
  return (
    !tools?.length &&
    /You name conversations|title generator/.test(JSON.stringify(messages?.[0]?.content ?? "").slice(0, 200))
  );
}
