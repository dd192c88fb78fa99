import { expect, onTestFinished, test } from "vitest";
import { messages, ScriptedModel } from "./index.ts";

async function serve(script, options) {
  const model = await ScriptedModel.start(script, { protocol: messages, ...options });
  onTestFinished(() => model.close());
  const post = (body, path = "/messages?beta=true") =>
    fetch(model.url + path, { method: "POST", body: JSON.stringify(body) });
  return { model, post };
}

test("a reply streams as blocks that add up to the same reply unstreamed", async () => {
  const reply = { think: "Let me see", text: "Here it is", tools: [{ name: "Read", input: { file_path: "a b" } }] };
  const { post } = await serve([reply, reply]);
  const events = [...(await (await post({ stream: true })).text()).matchAll(/^data: (.*)$/gm)].map(([, json]) =>
    JSON.parse(json),
  );
  const streamed = (field) => events.map(({ delta }) => delta?.[field] ?? "").join("");
  const whole = await (await post({})).json();
  expect(whole.content).toMatchObject([
    { type: "thinking", thinking: streamed("thinking") },
    { type: "text", text: streamed("text") },
    { type: "tool_use", name: "Read", input: JSON.parse(streamed("partial_json")) },
  ]);
  expect([streamed("text"), streamed("stop_reason"), events.at(-1).type]).toEqual([
    reply.text,
    "tool_use",
    "message_stop",
  ]);
  expect(events.at(-2).usage.output_tokens).toBe(whole.usage.output_tokens);
});

test("a count of tokens and a repeat of a refused request use up no reply, and a retry does", async () => {
  const script = [{ error: { status: 429 } }, { error: { status: 400 } }, { text: "next" }];
  const { model, post } = await serve(script, { repeatKey: ({ turn }) => turn });
  expect(await (await post({}, "/messages/count_tokens")).json()).toEqual({ input_tokens: 1 });
  const statuses = [];
  for (const turn of ["one", "one", "one", "two"]) statuses.push((await post({ turn })).status);
  expect([statuses, model.unusedReplies, model.fault]).toEqual([[429, 400, 400, 200], 0, undefined]);
});
