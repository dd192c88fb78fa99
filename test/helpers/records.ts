// Small records and manifests, for tests that need no real agent. Each reply uses 110 tokens and costs a cent.

const tokens = (replies) => ({ input: 100 * replies, output: 10 * replies, reasoning: 0, cacheRead: 0, cacheWrite: 0 });

export const call = (name, input, start, end, more = {}) => ({
  type: "tool",
  name,
  nativeName: name,
  input,
  output: "",
  status: "completed",
  start,
  end,
  ...more,
});

export const message = (parts, more = {}) => ({ model: "mock/demo", cost: 0.01, tokens: tokens(1), parts, ...more });

export const turn = (prompt, more, messages) => ({ prompt, skills: [], messages, outcome: "succeeded", ...more });

export function session(turns, more = {}) {
  const replies = turns.flatMap(({ messages }) => messages).length;
  const totals = { cost: replies / 100, tokens: tokens(replies), toolErrors: 0 };
  return { id: "root", title: "A run", directory: "/work", model: "mock/demo", ...totals, turns, ...more };
}

export const manifest = (more = {}) => ({
  command: ["agent"],
  settings: {},
  startedAt: 0,
  ended: "completed",
  turns: [],
  dialogs: [],
  retries: [],
  warnings: [],
  ...more,
});
