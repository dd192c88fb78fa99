import { expect, onTestFinished, test } from "vitest";
import { chatCompletions } from "./chat-completions.ts";
import { ScriptedModel } from "./server.ts";

async function serving(script) {
  const model = await ScriptedModel.start(script, {
    protocol: chatCompletions,
    sideReply: ({ title }) => title && { text: "The title" },
  });
  onTestFinished(() => model.close());
  const ask = async (body = { tools: [{}] }) => {
    const response = await fetch(`${model.url}/chat/completions`, { method: "POST", body: JSON.stringify(body) });
    const text = await response.text();
    const chunks = [...text.matchAll(/^data: (\{.*)$/gm)].map(([, json]) => JSON.parse(json));
    const deltas = chunks.flatMap(({ choices }) => choices.map(({ delta }) => delta));
    return { response, text, chunks, pieces: (pick) => deltas.flatMap((delta) => pick(delta) ?? []) };
  };
  return { model, ask };
}

test("reasoning, text and tool calls stream in pieces, and the usage comes last", async () => {
  const reply = {
    think: "One two three.",
    text: "Four 🚀 five\n\n six. ",
    tools: [{ name: "shell", input: { command: "ls -l" } }],
  };
  const { chunks, pieces, text } = await (await serving([reply])).ask();
  expect(pieces((delta) => delta.reasoning_content)).toEqual(["One", " two", " three."]);
  expect(pieces((delta) => delta.content).join("")).toBe(reply.text);
  expect(pieces((delta) => delta.tool_calls?.[0].function.arguments).join("")).toBe('{"command":"ls -l"}');
  expect(chunks.at(-2).choices[0].finish_reason).toBe("tool_calls");
  expect(chunks.at(-1).usage.completion_tokens).toBeGreaterThan(0);
  expect(text).toMatch(/data: \[DONE\]\n\n$/);
});

test("a side request uses up no reply", async () => {
  const { model, ask } = await serving([{ text: "Hi" }]);
  const { pieces } = await ask({ title: true });
  expect([pieces((delta) => delta.content).join(""), model.unusedReplies]).toEqual(["The title", 1]);
});

test("a stall that stands alone delays the next reply", async () => {
  const { model, ask } = await serving([{ stall: 0.01 }, { text: "Late" }]);
  expect([(await ask()).pieces((delta) => delta.content), model.unusedReplies]).toEqual([["Late"], 0]);
});

test("an error has its status and retry-after, and a script that has run out is a fault", async () => {
  const { model, ask } = await serving([{ error: { status: 429, retryAfter: 60 } }]);
  const { response } = await ask();
  expect([response.status, response.headers.get("retry-after"), model.fault]).toEqual([429, "60", undefined]);
  expect([(await ask()).response.status, model.fault]).toEqual([400, expect.stringContaining("the script ran out")]);
});
