import type { ServerResponse } from "node:http";
import type { Reply } from "@tuicast/scenario";
import { type Exchange, type Protocol, pacedPieces, sendEvent, tokenCount } from "./protocol.ts";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** A client sends it back with the thought, and checks only that it is there. */
const SIGNATURE = Buffer.from("tuicast").toString("base64");

/** Keeps ids apart from those that a continued session has from an earlier run. */
const RUN = Date.now().toString(36);

/** Anthropic's Messages. */
export const messages: Protocol = {
  path: "/messages",
  errorBody: ({ status, message, code }) => ({
    type: "error",
    error: { type: code ?? ERROR_TYPES[status] ?? "api_error", message },
  }),
  stream: streamReply,
  whole: wholeReply,
  otherPaths: { "/messages/count_tokens": (promptLength) => ({ input_tokens: tokenCount(promptLength) }) },
};

interface Block {
  whole: object;
  /** As its stream starts. */
  empty: object;
  /** What is streamed, and how a piece of it is sent. */
  text: string;
  delta(piece: string): object;
  lastDelta?: object;
}

function blocksOf({ think, text, tools = [] }: Reply, number: number): Block[] {
  const thought = (thinking: string): Block => ({
    whole: { type: "thinking", thinking, signature: SIGNATURE },
    empty: { type: "thinking", thinking: "", signature: "" },
    text: thinking,
    delta: (piece) => ({ type: "thinking_delta", thinking: piece }),
    lastDelta: { type: "signature_delta", signature: SIGNATURE },
  });
  const answer = (text: string): Block => ({
    whole: { type: "text", text },
    empty: { type: "text", text: "" },
    text,
    delta: (piece) => ({ type: "text_delta", text: piece }),
  });
  const calls = tools.map(({ name, input }, index): Block => {
    const call = { type: "tool_use", id: `toolu_${RUN}_${number}_${index}`, name };
    return {
      whole: { ...call, input },
      empty: { ...call, input: {} },
      text: JSON.stringify(input),
      delta: (piece) => ({ type: "input_json_delta", partial_json: piece }),
    };
  });
  return [...(think ? [thought(think)] : []), ...(text || calls.length === 0 ? [answer(text ?? "")] : []), ...calls];
}

function wholeReply(reply: Reply, { number, model, promptLength }: Exchange): Record<string, unknown> {
  const blocks = blocksOf(reply, number);
  return {
    id: `msg_${RUN}_${number}`,
    type: "message",
    role: "assistant",
    model,
    content: blocks.map(({ whole }) => whole),
    stop_reason: reply.tools?.length ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: {
      input_tokens: tokenCount(promptLength),
      output_tokens: tokenCount(blocks.reduce((length, { text }) => length + text.length, 0)),
      output_tokens_details: { thinking_tokens: tokenCount(reply.think?.length ?? 0) },
    },
  };
}

async function streamReply(response: ServerResponse, reply: Reply, exchange: Exchange): Promise<void> {
  const send = (type: string, fields: object = {}): void => sendEvent(response, type, fields);
  const { stop_reason, usage, ...message } = wholeReply(reply, exchange);
  const usageSoFar = { input_tokens: tokenCount(exchange.promptLength), output_tokens: 0 };
  send("message_start", { message: { ...message, content: [], stop_reason: null, usage: usageSoFar } });
  for (const [index, { empty, text, delta, lastDelta }] of blocksOf(reply, exchange.number).entries()) {
    send("content_block_start", { index, content_block: empty });
    for await (const piece of pacedPieces(text, exchange.signal)) {
      send("content_block_delta", { index, delta: delta(piece) });
    }
    if (lastDelta) send("content_block_delta", { index, delta: lastDelta });
    send("content_block_stop", { index });
  }
  send("message_delta", { delta: { stop_reason, stop_sequence: null }, usage });
  send("message_stop");
}
