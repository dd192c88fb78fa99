import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Reply } from "@tuicast/scenario";

const FIRST_TOKEN_MS = 300;
const TOKEN_MS = 30;
/** A long reply streams in bigger pieces, so that no part takes more than a few seconds. */
const MAX_PIECES = 120;
const CHARACTERS_PER_TOKEN = 4;

function pieces(text: string): string[] {
  const tokens = text.match(/\s*\S{1,8}|\s+/gu) ?? [];
  const size = Math.ceil(tokens.length / MAX_PIECES);
  return Array.from({ length: size && Math.ceil(tokens.length / size) }, (_, index) =>
    tokens.slice(index * size, (index + 1) * size).join(""),
  );
}

function tokenCount(length: number): number {
  return Math.ceil(length / CHARACTERS_PER_TOKEN);
}

export interface Exchange {
  /** Counts requests, and so makes call ids unique. */
  number: number;
  model: string;
  promptLength: number;
  signal: AbortSignal;
}

export function sendError(
  response: ServerResponse,
  { status, retryAfter, message, code }: NonNullable<Reply["error"]>,
): void {
  const text = message ?? (status === 429 ? "Rate limit exceeded" : `Scripted error ${status}`);
  const retry = retryAfter === undefined ? {} : { "retry-after": String(retryAfter) };
  response.writeHead(status, { "content-type": "application/json", ...retry });
  response.end(JSON.stringify({ error: { message: text, type: code ?? "scripted_error", code } }));
}

/** Sends a reply as an OpenAI chat completion stream, at about the pace of a real model. */
export async function streamReply(response: ServerResponse, reply: Reply, exchange: Exchange): Promise<void> {
  const { number, model, signal } = exchange;
  const send = (fields: object): void => {
    const chunk = {
      id: `scripted-${number}`,
      object: "chat.completion.chunk",
      created: Math.floor(Date.now() / 1000),
      model,
    };
    response.write(`data: ${JSON.stringify({ ...chunk, ...fields })}\n\n`);
  };
  let length = 0;
  const stream = async (text: string, delta: (piece: string) => object): Promise<void> => {
    length += text.length;
    for (const piece of pieces(text)) {
      send({ choices: [{ index: 0, delta: delta(piece), finish_reason: null }] });
      await sleep(TOKEN_MS, undefined, { signal });
    }
  };
  await sleep(FIRST_TOKEN_MS, undefined, { signal });
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
  send({ choices: [{ index: 0, delta: { role: "assistant" }, finish_reason: null }] });
  await stream(reply.think ?? "", (piece) => ({ reasoning_content: piece }));
  await stream(reply.text ?? "", (piece) => ({ content: piece }));
  for (const [index, { name, input }] of (reply.tools ?? []).entries()) {
    const call = { index, id: `call_${number}_${index}`, type: "function", function: { name, arguments: "" } };
    send({ choices: [{ index: 0, delta: { tool_calls: [call] }, finish_reason: null }] });
    await stream(JSON.stringify(input), (piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] }));
  }
  send({ choices: [{ index: 0, delta: {}, finish_reason: reply.tools?.length ? "tool_calls" : "stop" }] });
  const [input, output] = [tokenCount(exchange.promptLength), tokenCount(length)];
  const details = { reasoning_tokens: tokenCount(reply.think?.length ?? 0) };
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  send({ choices: [], usage: { ...usage, completion_tokens_details: details } });
  response.end("data: [DONE]\n\n");
}
