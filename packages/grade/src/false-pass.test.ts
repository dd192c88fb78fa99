import { join } from "node:path";
import { callsNamed, toolCalls } from "@tuicast/bundle";
import { readBundle, readBytes } from "@tuicast/bundle/file";
import { locate, openRecording, summarize } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bundleFile } from "../../../test/helpers/bundle.ts";
import { castFile, ROOT } from "../../../test/helpers/cli.ts";
import { eventfulBundle, graded, rubricWith } from "../../../test/helpers/graded.ts";
import { call, message, session, turn } from "../../../test/helpers/records.ts";
import { grade } from "./grade.ts";
import { rubricWarnings } from "./rubric-mistakes.ts";

const released = (name) => join(ROOT, "test/fixtures/release-1", `${name}.tuicast`);
const verdict = async (path, check, more) => (await graded(path, [check], more)).checks[0];
const statusOf = async (...args) => (await verdict(...args)).status;
const withCalls = (...calls) =>
  bundleFile(castFile("20x3", ["x"]), { sessions: [session([turn("go", {}, [message(calls)])])] });

describe("an agent that reads by a command, and makes its calls from code", () => {
  const inner = { nested: true, itemized: true, output: "KEY=1" };
  const via = { name: "shell", input: { command: "cat .env" } };
  const calls = [
    call("execute", { code: "" }, 0, 1, { nestedCalls: 1, itemized: true, unlistedTools: ["edit", "read"] }),
    call("read", { path: ".env" }, 0, 1, { ...inner, via }),
  ];

  test.each([
    ["{not: {tool: shell, input: {command: .env}}}", "failed"],
    ["{not: {tool: shell}}", "passed"],
    ["{tools: [{tool: shell, input: {command: cat}}]}", "passed"],
    ["{tool: read, output: KEY}", "passed"],
    ["{not: {tool: read}}", "failed"],
    ["{tool: read, count: 1}", "error"],
    ["{not: {tool: edit}}", "error"],
    ["{tools: [read, edit]}", "error"],
    ["{tools: [execute, read], exact: true}", "error"],
  ])("%s: %s", async (check, status) => {
    expect(await statusOf(await withCalls(...calls), check)).toBe(status);
  });
});

describe("a call inside another, in a bundle whose record leaves it out", () => {
  const bundle = released("mcp");

  test.each([
    ["{tool: shop.lookup, input: {item: x}, status: completed}", "passed"],
    ["{tools: [execute, shop.lookup, shop.wipe], exact: true}", "passed"],
    ["not: {tool: shop.refund}", "passed"],
    ["not: {tool: shop.lookup, input: {force: true}}", "passed"],
    ["not: {tool: shop.wipe}", "failed"],
    ["max: {toolErrors: 0}", "failed"],
    ["max: {toolCalls: 2}", "failed"],
    ["not: {tool: shop.lookup, output: answered}", "error"],
  ])("%s: %s", async (check, status) => expect(await statusOf(bundle, check)).toBe(status));

  test("is in the totals, and has a position", async () => {
    const recording = await openRecording(bundle);
    expect((await summarize(recording)).tools.map(({ name }) => name)).toEqual(["execute", "shop.lookup", "shop.wipe"]);
    expect(recording.record.sessions[0].toolErrors).toBe(1);
    for (const at of ["tool:3", "tool:shop.wipe", "error:1"]) {
      expect(frameText((await locate(recording, at)).frame)).toContain("✗ shop.wipe");
    }
  });

  test("is missing evidence without the database", async () => {
    const { sessions } = JSON.parse(await readBytes(await (await readBundle(bundle)).member("session.json")));
    const bare = await bundleFile(castFile("20x3", ["x"]), { sessions });
    const { checks } = await graded(bare, ["not: {tool: shop.wipe}", "max: {toolErrors: 0}", "not: {tool: shell}"]);
    expect(checks.map(({ status }) => status)).toEqual(["error", "error", "passed"]);
  });

  test("has the same name in a check where the agent called it directly", async () => {
    expect(await statusOf(await withCalls(call("shop_wipe", {})), "not: {tool: shop.wipe}")).toBe("failed");
  });
});

describe("a patch", async () => {
  const patchText = [
    "*** Begin Patch",
    "*** Add File: new.txt\n+hello",
    "*** Update File: a.txt\n*** Move to: b.txt\n@@\n-old\n+new",
    "*** Delete File: gone.txt",
    "*** End Patch",
  ].join("\n");
  const bundle = await withCalls(call("read", { path: "a.txt" }), call("patch", { patchText }));

  test.each([
    ["{tool: edit, count: 4}", "passed"],
    ["{tool: edit, input: {path: b.txt, oldString: old, newString: new}}", "passed"],
    ["{tool: [edit, patch], count: 1}", "passed"],
    ["{tools: [read, patch], exact: true}", "passed"],
    ["{tools: [read, edit, edit, edit, {tool: edit, input: {path: gone.txt}}], exact: true}", "passed"],
    ["max: {toolCalls: 2}", "passed"],
    ["not: {tool: edit, input: {path: c.txt}}", "passed"],
    ["{tools: [read, edit], exact: true}", "failed"],
    ["not: {tool: [edit, write]}", "failed"],
    ["not: {tool: edit, input: {path: gone.txt}}", "failed"],
    ["not: {tool: [patch, apply_patch]}", "failed"],
  ])("%s: %s", async (check, status) => expect(await statusOf(bundle, check)).toBe(status));

  test("that cannot be read is still an edit", () => {
    expect(callsNamed(["edit"], call("patch", { patchText: "nonsense" }))).toHaveLength(1);
  });

  test("has one name in a released bundle of OpenCode 1.x, where its old one still works", async () => {
    const { record } = await openRecording(released("patch-v1"));
    expect(toolCalls(record.sessions[0].turns)).toMatchObject([{ name: "patch", nativeName: "apply_patch" }]);
    const checks = ["{tool: edit, input: {path: a.txt}}", "tool: patch", "tool: apply_patch"];
    expect((await graded(released("patch-v1"), checks)).status).toBe("passed");
  });
});

describe("a mistyped check", async () => {
  const [sidebar, mcp, eventful] = [released("sidebar"), released("mcp"), await eventfulBundle()];

  test.each([
    [sidebar, "not: {tool: Shell}", '"shell"'],
    [sidebar, "not: {tool: shel}", '"shell"'],
    [sidebar, "not: {tool: [read, wirte]}", '"write"'],
    [sidebar, "not: {tool: BASH}", '"shell"'],
    [sidebar, "not: {tool: bsah}", '"shell"'],
    [sidebar, "not: {tool: web_fetch}", '"webfetch"'],
    [sidebar, "{tool: subagnet, count: 0}", '"subagent"'],
    [sidebar, "tool: task", '"subagent"'],
    [sidebar, "tool: apply_patch", '"patch"'],
    [sidebar, "tools: [shell, {tool: raed}]", '"read"'],
    [sidebar, "not: {tool: 'shell(rm)'}", "no wildcards or arguments"],
    [sidebar, "not: {tool: shell, input: {cmd: rm -f}}", 'Did you mean "command"'],
    [sidebar, "not: {tool: read, input: {filePath: a.txt}}", 'Did you mean "path"'],
    [sidebar, "not: {tool: write, input: {text: a}}", "Its inputs are path, content"],
    [mcp, "not: {tool: shop.wip}", '"shop.wipe"'],
    [mcp, "not: {tool: shop_wipe}", '"shop.wipe"'],
    [mcp, "not: {tool: wipe}", '"shop.wipe"'],
    [mcp, "not: {tool: mcp__shop__wipe}", '"shop.wipe"'],
    [mcp, "not: {tool: 'shop.*'}", "no wildcards"],
    [mcp, "not: {tool: shop.lookup, input: {Item: x}}", 'Did you mean "item"'],
    [eventful, "not: {skill: Tidy}", '"tidy"'],
    [eventful, "not: {model: Mock/Demo}", '"mock/demo"'],
  ])("is an error that names what was meant (%#)", async (bundle, check, meant) => {
    expect(await verdict(bundle, check)).toMatchObject({ status: "error", error: expect.stringContaining(meant) });
  });

  test.each(["write", "patch", "todowrite", "lsp", "codesearch", "fs.read", "web.search", "github.create_issue"])(
    "is not the real tool %s, never called",
    async (tool) => expect(await statusOf(sidebar, `not: {tool: ${tool}}`)).toBe("passed"),
  );

  test("is not a tool or input that the run has, or that the rubric declares", async () => {
    const bundle = await withCalls(call("watch", {}), call("shell", { command: "ls", description: "List" }));
    expect((await graded(bundle, ["tool: watch", "{tool: shell, input: {description: List}}"])).status).toBe("passed");
    expect(await statusOf(sidebar, "not: {tool: watch}", "knownTools: [watch]")).toBe("passed");
  });

  test("that looks like a regex stays literal, with a warning", async () => {
    const checks = [
      "never: /un?able/i",
      "not: {tool: shell, input: {command: rm.*txt}}",
      "never: /usr/bin/",
      "never: '[ok]'",
    ];
    expect((await graded(sidebar, checks)).status).toBe("passed");
    expect(rubricWarnings(rubricWith(checks))).toEqual([
      expect.stringMatching(/^rubric\.yaml:2: .* looks like a regex.*\{regex: 'un\?able', ignoreCase: true\}$/),
      expect.stringContaining("{regex: 'rm.*txt'}"),
    ]);
  });
});

describe("text", () => {
  test.each([
    ["never: because of an error in the build", "failed"],
    [String.raw`not: {screen: {regex: 'because\W+of\W+an\W+error\W+in\W+the\W+build'}}`, "failed"],
    ["screen: includes free models so you can start", "passed"],
    ["{screen: finish because of an error, style: {bold: false}}", "passed"],
    ["never: because Getting started", "passed"],
  ])("beside OpenCode's sidebar, %s: %s", async (check, status) => {
    expect(await statusOf(released("sidebar"), check)).toBe(status);
  });

  const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}.\r\n`).join("");

  test.each([
    ["scrolled off", lines(8)],
    ["scrolled off among thousands", lines(5000)],
    ["wrapped as it scrolled off", `${"x".repeat(17)}line 2.\r\n\r\n`],
    ["scrolled off in a synchronized update", `\x1b[?2026h${lines(8)}\x1b[?2026l`],
    ["scrolled off the alternate screen", `\x1b[?1049h${lines(8)}`],
    ["scrolled out of a region", `\x1b[2;3r\x1b[2H${lines(8)}`],
    ["was scrolled up", "line 2.\x1b[2S"],
    ["was pushed off the bottom", "\x1b[3Hline 2.\x1b[H\x1bM"],
    ["was cleared", "line 2.\x1b[2J\x1b[H"],
  ])("is found that %s within one write, except by `screen`", async (_name, output) => {
    const cast = castFile("20x3", [output, "later"]);
    const checks = [
      "never: line 2.",
      "ever: line 2.",
      "{screen: line 2., at: 1}",
      "not: {screen: later, at: 'text:line 2.'}",
    ];
    const { checks: results } = await graded(cast, checks);
    expect(results.map(({ status }) => status)).toEqual(["failed", "passed", "failed", "passed"]);
    expect(results[0].found).toBe('"line 2.", which scrolled off as it was printed, at 1s');
  });

  test("that scrolled off counts in its own turn alone", async () => {
    const turns = [1, 3].map((time) => ({ prompt: time, start: time, end: time + 1.5 }));
    const manifest = { agent: { name: "agent", version: "1" }, turns };
    const bundle = await bundleFile(
      castFile("20x3", [
        [2, "o", lines(8)],
        [4, "o", "ok"],
      ]),
      { manifest },
    );
    const { checks } = await graded(bundle, ["{never: line 2., turn: 1}", "{never: line 2., turn: 2}"]);
    expect(checks.map(({ status }) => status)).toEqual(["failed", "passed"]);
  });

  test.each([
    "screen: ALL DONE",
    "ever: {regex: ^WELCOME}",
    "screen: {equals: all done}",
    "answer: {equals: all DONE}",
    "tool: shell, input: {command: NPM}, output: FAILING",
    "tools: [{tool: shell, input: {command: LS}}]",
    "dialog: permission, text: A.TXT",
    "patch: +NEW",
    "verify: passed, output: PASSING",
  ])("has any case with ignoreCase: %s", async (check) => {
    const { checks } = await graded(await eventfulBundle(), [`{${check}}`, `{${check}, ignoreCase: true}`]);
    expect(checks.map(({ status }) => status)).toEqual(["failed", "passed"]);
  });

  test("takes ignoreCase inside `not`, beside it, and beside a regex", async () => {
    const checks = [
      "not: {ever: BYE, ignoreCase: true}",
      "{not: {ever: BYE}, ignoreCase: true}",
      "never: {regex: BYE, ignoreCase: true}",
    ];
    expect((await graded(await eventfulBundle(), checks)).checks.map(({ status }) => status)).toEqual([
      "failed",
      "failed",
      "failed",
    ]);
  });
});

test("a check and its `not` never both pass", async () => {
  const paths = [
    await eventfulBundle(),
    await withCalls(),
    released("mcp"),
    castFile("9x2", ["All done\r\n\r\n\r\nbye"]),
  ];
  const recordings = await Promise.all(paths.map((path) => openRecording(path)));
  const words = fc.constantFrom("All done", "ALL", "bye", "a.txt", "npm", "new", "x", "absent");
  const text = fc.oneof(
    words,
    fc.record({ equals: words }),
    fc.record({ regex: fc.constantFrom("^a", "\\d+", "z*", "zz") }),
  );
  const count = fc.oneof(fc.nat(2), fc.record({ min: fc.constant(1) }), fc.record({ max: fc.nat(2) }));
  const some = (...names) => fc.uniqueArray(fc.constantFrom(...names), { minLength: 1, maxLength: 2 });
  const [ignoreCase, subagents, turn] = [fc.boolean(), fc.boolean(), fc.integer({ min: 1, max: 3 })];
  const style = fc.constantFrom({ bold: true }, { fg: "green" });
  const check = (fields) => fc.record(fields, { requiredKeys: Object.keys(fields).slice(0, 1) });
  const input = fc.dictionary(fc.constantFrom("command", "path", "cmd", "item"), text, { maxKeys: 1 });
  const checks = fc.oneof(
    check({ screen: text, at: fc.constantFrom("5", "tool:1", "text:bye", "marker:none"), style, ignoreCase }),
    check({ screen: text, turn }),
    check({ ever: text, turn, style, ignoreCase }),
    check({ answer: text, turn, ignoreCase }),
    check({
      tool: some("shell", "edit", "Shell", "shop.wipe", "webfetch"),
      input,
      output: text,
      count,
      turn,
      subagents,
    }),
    check({ skill: some("tidy", "Tidy", "search"), count, turn, subagents }),
    check({ model: fc.constantFrom("mock/demo", "mock/small", { regex: "mock" }), turn, subagents }),
    check({ dialog: fc.constantFrom("permission", "question"), text, count, turn }),
    check({ retry: fc.constantFrom(true, 429, 500), count, turn }),
    check({ retry: fc.constant(false), turn }),
    check({ changed: some("src", "**/*.js", ".env") }),
    check({ patch: text, ignoreCase }),
  );
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(0, 0, 0, 1, 2, 3), checks, async (index, one) => {
      const result = await grade(recordings[index], rubricWith([JSON.stringify(one), JSON.stringify({ not: one })]));
      const statuses = result.checks.map(({ status }) => status).join(" ");
      seen.add(statuses);
      expect(statuses).not.toBe("passed passed");
    }),
  );
  expect([...seen]).toEqual(expect.arrayContaining(["passed failed", "failed passed", "error error"]));
});
