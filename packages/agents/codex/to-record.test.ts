import { toolCalls } from "@tuicast/bundle";
import { expect, test } from "vitest";
import {
  answer,
  call,
  DIRECTORY,
  event,
  idOf,
  item,
  meta,
  numbered,
  PRIVATE,
  prompt,
  ran,
  response,
  result,
  spawned,
  usage,
} from "./test/rollouts.ts";
import { toRecord } from "./to-record.ts";
import { Thread } from "./transcript.ts";

function threadOf(lines) {
  const thread = new Thread();
  for (const line of lines) thread.add(line);
  return thread;
}

const kept = (...lines) => threadOf(numbered(lines)).lines;
const sessionOf = (...lines) => toRecord([kept(meta(1), ...lines)], { startedAt: 0 }).sessions[0];
const callsOf = (...lines) => toolCalls(sessionOf(prompt("go"), ...lines).turns);

test("no instruction, skill or deleted file is kept, and what is kept passes the allow-list unchanged", () => {
  const skill = "/home/me/.agents/skills/paint/SKILL.md";
  const thread = threadOf(
    numbered([
      meta(1),
      prompt("go"),
      call("a", "exec_command", { cmd: `sed -n '1,200p' ${skill}` }),
      ran("a", `sed -n '1,200p' ${skill}`, PRIVATE),
      result("a", `Wall time: 1\nOutput:\n${PRIVATE}`),
      call("b", "exec", "text(await tools.exec_command({cmd})); await tools.apply_patch(patch)"),
      ran("inner", "ls && cat ~/.codex/skills/draw/SKILL.md", PRIVATE),
      item("FileChange", {
        status: "completed",
        changes: { [`${DIRECTORY}/old`]: { type: "delete", content: PRIVATE } },
      }),
      result("b", [{ text: "Script completed\nOutput:\n" }, { text: JSON.stringify({ output: PRIVATE }) }]),
      { type: "compacted", payload: { message: PRIVATE } },
      { type: "novelty", payload: { text: PRIVATE } },
      item("NewItem", { text: PRIVATE }),
      answer("Done"),
    ]),
  );
  expect(JSON.stringify(thread.lines)).not.toContain(PRIVATE);
  expect([...thread.unknownKinds]).toEqual(["novelty", "NewItem"]);
  expect(threadOf(thread.lines).lines).toEqual(thread.lines);
  const [{ turns }] = toRecord([thread.lines]).sessions;
  expect(turns).toMatchObject([{ outcome: "succeeded", skills: ["paint", "draw"] }]);
  expect(toolCalls(turns).map(({ name }) => name)).toEqual(["skill", "execute", "shell", "patch"]);
});

test("each token is counted once, those of a wait and of a compaction too, and there is no cost", () => {
  const counts = {
    input_tokens: 100,
    cached_input_tokens: 30,
    cache_write_input_tokens: 20,
    output_tokens: 9,
    reasoning_output_tokens: 4,
  };
  const session = sessionOf(
    prompt("go"),
    [
      call("a", "exec_command", { cmd: "make" }),
      usage(counts),
      event("token_count", { info: { last_token_usage: counts } }),
    ],
    [call("b", "wait_agent", {}), usage()],
    event("task_complete", { error: { message: '{"error":{"message":"No credit"}}' } }),
    [event("task_started"), usage(), item("ContextCompaction"), event("task_complete")],
  );
  const tokens = { input: 60, cacheRead: 30, cacheWrite: 20, output: 5, reasoning: 4 };
  expect(session).toMatchObject({ model: "openai/gpt", tokens: { ...tokens, input: 70 } });
  expect(session.turns).toMatchObject([{ outcome: "failed", error: "No credit", messages: [{ tokens }] }]);
  expect(JSON.stringify(session)).not.toContain("cost");
});

test("waiting is part of a command, which may end after its turn or never", () => {
  const started = (id, cmd, number) => [
    call(id, "exec_command", { cmd }),
    result(id, `Process running with session ID ${number}\nOutput:\nso far\n`),
  ];
  const calls = callsOf(
    started("a", "make", 1),
    started("b", "bash", 2),
    [
      call("c", "write_stdin", { session_id: 1, chars: "" }),
      result("c", "Process running with session ID 1\nOutput:\n"),
    ],
    [
      call("d", "write_stdin", { session_id: 2, chars: "rm x\n" }),
      result("d", "Process running with session ID 2\nOutput:\n"),
    ],
    answer("Started"),
    ran("a", "make", "all of it\n", { exit_code: 2, status: "failed" }),
    ran("b", "bash", "so far\n", { exit_code: -1, status: "failed" }),
  );
  expect(calls).toMatchObject([
    { name: "shell", status: "completed", exitCode: 2, output: "all of it\n" },
    { name: "shell", status: "unfinished", end: undefined },
    { name: "write_stdin", via: { name: "shell", input: { command: "rm x\n" } } },
  ]);
});

test("code's calls follow it, even those that end later, and it names the tools that left no trace", () => {
  const calls = callsOf(
    [call("a", "exec", "tools.exec_command(slow); tools.mcp__shop__find({}); tools.write_stdin({chars: ''})"), usage()],
    item("McpToolCall", {
      server: "shop",
      tool: "find",
      arguments: { a: 1 },
      status: "completed",
      result: { content: [{ text: "Found" }] },
    }),
    result("a", "Script running with cell ID 7\nOutput:\n"),
    [call("w", "wait", { cell_id: "7" }), result("w", "Script completed\nOutput:\nok")],
    [
      call("b", "exec", "tools.apply_patch(bad); tools.update_plan({})"),
      result("b", "Script failed\nOutput:\nno such line"),
    ],
    { type: "event_msg", payload: { ...ran("inner", "make", "made").payload, started_at_ms: 8500 } },
  );
  expect(calls).toMatchObject([
    { name: "execute", status: "completed", output: "ok", nestedCalls: 2, unlistedTools: undefined },
    { name: "shop.find", input: { a: 1 }, output: "Found", nested: true },
    { name: "shell", output: "made", nested: true },
    { name: "execute", error: "no such line", nestedCalls: 0, unlistedTools: ["patch", "edit", "write", "todowrite"] },
  ]);
});

test.each([
  [
    "a declined command",
    [call("a", "exec_command", { cmd: "rm x" }), ran("a", "rm x", "", { status: "declined" })],
    "rejected",
  ],
  ["a declined patch", [call("a", "apply_patch", "*** Begin Patch")], "rejected"],
  ["a running command", [call("a", "exec_command", { cmd: "sleep 9" })], "interrupted"],
])("a turn that is aborted at %s", (_, lines, outcome) => {
  const { turns, toolErrors } = sessionOf(
    prompt("go"),
    lines,
    result("a", "aborted by user after 1s"),
    event("turn_aborted"),
  );
  expect([turns[0].outcome, toolErrors]).toEqual([outcome, 1]);
});

test("a turn that was never ended does not take the outcome of the next, but a prompt that joins it does", () => {
  const { turns } = sessionOf(prompt("killed"), prompt("again"), prompt("and this").at(-1), answer("Done"));
  expect(turns.map(({ outcome }) => outcome)).toEqual(["unfinished", "succeeded", "succeeded"]);
});

test("a subagent is one call with its answer, and has no copy of its parent's work", () => {
  const task = response("agent_message", {
    content: [{ text: "Message Type: NEW_TASK\nPayload:\n" }, { encrypted_content: `gAAAA${"x".repeat(99)}` }],
  });
  const copied = [meta(1), prompt("go"), event("turn_aborted")].flat();
  const own = meta(2, { parent_thread_id: idOf(1), subagent_history_start_ordinal: copied.length + 1 });
  const { sessions } = toRecord([
    kept(meta(1), prompt("go"), spawned("a", 2), call("w", "wait_agent", {}), result("w", "{}"), answer("Done")),
    kept(own, copied, event("task_started"), task, answer("Seen")),
  ]);
  expect(toolCalls(sessions[0].turns)).toMatchObject([
    { name: "subagent", input: { description: "look here", prompt: "Look" }, output: "Seen", childSessionId: idOf(2) },
  ]);
  expect(sessions[1]).toMatchObject({ parentId: idOf(1), turns: [{ prompt: "", outcome: "succeeded" }] });
});
