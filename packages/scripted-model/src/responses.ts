import type { ServerResponse } from "node:http";
import type { Reply } from "@tuicast/scenario";
import { type Exchange, openAiErrorBody, type Protocol, pacedPieces, sendEvent, tokenCount } from "./protocol.ts";

/** A call of a reply, with what this protocol can add to it. */
export interface ResponsesCall {
  name: string;
  input: Record<string, unknown>;
  namespace?: string;
  /** For a custom tool, which takes text in place of `input`. */
  text?: string;
  /** Ends the call's id, and so comes back with it in the agent's record. */
  label?: string;
}

/** OpenAI's Responses. */
export const responses: Protocol = {
  path: "/responses",
  errorBody: openAiErrorBody,
  stream: streamReply,
};

function callItem({ name, namespace, input, text, label }: ResponsesCall, id: string): object {
  const call = { call_id: label ? `${id}_${label}` : id, name, namespace };
  return text === undefined
    ? { type: "function_call", ...call, arguments: JSON.stringify(input) }
    : { type: "custom_tool_call", ...call, input: text };
}

async function streamReply(response: ServerResponse, reply: Reply, exchange: Exchange): Promise<void> {
  const { number, model, signal } = exchange;
  const { think = "", text = "", tools = [] } = reply;
  const send = (event: string, fields: object): void => sendEvent(response, `response.${event}`, fields);
  const id = `resp_scripted_${number}`;
  send("created", { response: { id, model } });
  if (think) {
    const item = { type: "reasoning", id: `rs_scripted_${number}` };
    const place = { item_id: item.id, summary_index: 0 };
    send("output_item.added", { item: { ...item, summary: [] } });
    send("reasoning_summary_part.added", place);
    for await (const delta of pacedPieces(think, signal)) send("reasoning_summary_text.delta", { ...place, delta });
    send("reasoning_summary_text.done", { ...place, text: think });
    send("output_item.done", { item: { ...item, summary: [{ type: "summary_text", text: think }] } });
  }
  if (text) {
    const phase = tools.length ? "commentary" : "final_answer";
    const item = { type: "message", id: `msg_scripted_${number}`, role: "assistant", phase };
    send("output_item.added", { item: { ...item, content: [] } });
    for await (const delta of pacedPieces(text, signal)) send("output_text.delta", { item_id: item.id, delta });
    send("output_item.done", { item: { ...item, content: [{ type: "output_text", text }] } });
  }
  const calls = tools.map((call, index) => callItem(call, `scripted_${number}_${index}`));
  for (const item of calls) send("output_item.done", { item });
  const input = tokenCount(exchange.promptLength);
  const output = tokenCount(think.length + text.length + calls.map((call) => JSON.stringify(call)).join("").length);
  const usage = {
    input_tokens: input,
    input_tokens_details: { cached_tokens: 0 },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: tokenCount(think.length) },
    total_tokens: input + output,
  };
  send("completed", { response: { id, model, usage } });
}
