import type { ServerResponse } from "node:http";
import type { Reply } from "@tuicast/scenario";
import { type Exchange, openAiErrorBody, type Protocol, pacedPieces, tokenCount } from "./protocol.ts";

/** OpenAI's Chat Completions, which most providers also speak. */
export const chatCompletions: Protocol = {
  path: "/chat/completions",
  errorBody: openAiErrorBody,
  stream: streamReply,
};

async function streamReply(response: ServerResponse, reply: Reply, exchange: Exchange): Promise<void> {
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
    for await (const piece of pacedPieces(text, signal)) {
      send({ choices: [{ index: 0, delta: delta(piece), finish_reason: null }] });
    }
  };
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
  response.write("data: [DONE]\n\n");
}
