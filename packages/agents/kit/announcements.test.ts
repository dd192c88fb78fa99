import { expect, test } from "vitest";
import { Announcements } from "./announcements.ts";

test.each([
  ["state=blocked:app=claude-code:kind=permission", "permission"],
  ["state=blocked:app=claude-code:kind=question", "question"],
  ["state=blocked:app=claude-code:msg=ZGlhbG9nIG9wZW4=", "question"],
])("%s announces a %s", (payload, dialogKind) => {
  const emulator = { onOsc: (_code, listener) => listener(payload) };
  const announcements = new Announcements({ emulator, now: () => 0 });
  expect(announcements).toMatchObject({ state: "blocked", dialogKind });
});
