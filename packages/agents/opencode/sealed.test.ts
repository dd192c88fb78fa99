import { expect, test } from "vitest";
import { modelOptions } from "./sealed.ts";

test.each(["You name conversations", "You are a title generator"])(
  "`%s` asks for a title, unless tools come with it",
  (content) => {
    const { sideReply } = modelOptions("The title");
    const messages = [{ role: "system", content }];
    expect([sideReply({ messages }), sideReply({ messages, tools: [{}] })]).toEqual([{ text: "The title" }, undefined]);
  },
);
