import { expect, test } from "vitest";
import { PromptBox } from "./prompt-box.ts";

test.each(["prompt", "command"])("a %s is not typed into a dialog that has taken the box's place", async (method) => {
  const sent = [];
  const terminal = { send: (keys) => sent.push(keys), now: () => 0 };
  const look = { title: "Agent", read: () => undefined, untypable: /@/ };
  const box = new PromptBox(terminal, look, () => ({ dialog: { kind: "question", text: "Upgrade?" } }));
  const waiter = { within: async (_seconds, condition) => condition(), sleep: async () => {} };
  await expect(box[method]("1 yes", waiter, 0, () => true)).rejects.toThrow(
    'nothing answers the question dialog "Upgrade?"',
  );
  expect(sent).toEqual([]);
});
