import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { readBytes } from "@tuicast/bundle/file";
import { describe, expect, onTestFinished, test } from "vitest";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { scratch } from "./helpers/cli.ts";
import { recorded } from "./helpers/recording.ts";
import { skillFile, userHome, writeFiles } from "./helpers/user-home.ts";

const tool = (name, input) => ({ tools: [{ name, input }] });
const callsOf = ({ turns }) =>
  turns.flatMap(({ messages }) => messages.flatMap(({ parts }) => parts.filter(({ type }) => type === "tool")));
const demoSkill = () => join(writeFiles(scratch(), { "demo/SKILL.md": skillFile("demo", "the tested") }), "demo");

/** An editor with some text selected, which it tells every client of. */
async function mockEditor() {
  const editor = { connections: 0 };
  const server = createServer().on("upgrade", ({ headers }, socket) => {
    editor.connections++;
    const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(key).digest("base64");
    socket.on("error", () => {});
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    const selection = { start: { line: 1, character: 1 }, end: { line: 1, character: 9 } };
    const params = { text: "the selected text", filePath: "/notes.txt", selection };
    const message = Buffer.from(JSON.stringify({ jsonrpc: "2.0", method: "selection_changed", params }));
    socket.write(Buffer.concat([Buffer.from([0x81, 126, message.length >> 8, message.length & 255]), message]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return Object.assign(editor, { port: String(server.address().port) });
}

const VERSIONS = [
  {
    version: "2.x",
    opencode: OPENCODE_V2,
    shell: (command) => tool("shell", { command }),
    skill: (id) => tool("skill", { id }),
    keys: {
      "config/opencode/cli.json": `{ // mine
        "session": { "permissions": "autoaccept" }, "prompt": { "paste": "full" },
        "keybinds": { "input.submit": "ctrl+s", "input.newline": "return", "leader": "space", "prompt.queue": "return",
          "session.new": ["escape", "o"], "session.interrupt": "ctrl+g", "app.exit": "none", }, }`,
    },
  },
  {
    version: "1.x",
    opencode: OPENCODE_V1,
    shell: (command) => tool("bash", { command }),
    skill: (name) => tool("skill", { name }),
    keys: {
      "config/opencode/tui.json": { keybinds: { leader: "space", session_new: "escape,o", app_exit: "none" } },
      ".opencode/tui.json": { keybinds: { input_submit: "ctrl+s", input_newline: "return" } },
    },
  },
];

describe.each(VERSIONS)("on OpenCode $version", ({ opencode, shell, skill, keys }) => {
  test("a scenario beats the user's permissions, keys, skills and editor", async () => {
    const script = [skill("demo"), skill("other"), shell("echo fine"), shell("touch made")];
    const permission = { bash: { "*": "allow", "touch *": "ask", "touch m*": "allow" }, "*": "allow" };
    const config = { permission, agent: { build: { permission: { bash: "allow" } } } };
    const user = await userHome(script, { opencode, config });
    const editor = await mockEditor();
    const project = join(user.home, "project");
    const places = [".claude", ".agents", ".opencode", "config/opencode", "project/.claude"];
    writeFiles(user.home, {
      ...keys,
      ...Object.fromEntries(
        places.flatMap((place) => [
          [`${place}/skills/demo/SKILL.md`, skillFile("demo", "a namesake")],
          [`${place}/skills/renamed/SKILL.md`, skillFile("demo", "a namesake")],
        ]),
      ),
      ".claude/skills/other/SKILL.md": skillFile("other", "another"),
      "config/opencode/skills/third/SKILL.md": skillFile("third", "a third"),
      "config/opencode/AGENTS.md": "The user's instructions",
      [`.claude/ide/${editor.port}.lock`]: { workspaceFolders: [project] },
    });
    execFileSync("git", ["init", "-q", project]);
    const env = {
      ...user.env,
      CLAUDE_CODE_SSE_PORT: editor.port,
      OPENCODE_EDITOR_SSE_PORT: editor.port,
      OPENCODE_PERMISSION: JSON.stringify({ bash: "allow" }),
      OPENCODE_ROUTE: JSON.stringify({ type: "plugin", id: "none" }),
    };
    const scenario = {
      permission: "reject",
      skills: [demoSkill()],
      opencode: { config: { permission: { bash: { "*": "allow", "touch *": "ask" } } } },
      steps: [{ prompt: "go on now" }],
    };
    const run = await recorded(scenario, { opencode, env, args: ["--cwd", project] });

    expect(run.turns, run.stderr).toMatchObject([{ prompt: "go on now", outcome: "rejected" }]);
    expect([run.status, run.manifest.exit, existsSync(join(project, "made"))]).toEqual([0, { status: 0 }, false]);
    expect(run.manifest.dialogs).toMatchObject([{ text: expect.stringContaining("touch made"), answer: "reject" }]);
    const sent = JSON.stringify(user.requests);
    for (const wanted of ["Body of the tested", "Body of another", "About a third", "The user's instructions"])
      expect(sent).toContain(wanted);
    expect(sent).not.toMatch(/a namesake|the selected text/);
    expect(editor.connections).toBe(0);
  });

  test("reject also rejects for a subagent that the user allows everything", async () => {
    const task = { description: "Work", prompt: "Make it" };
    const delegate =
      opencode === OPENCODE_V1
        ? tool("task", { subagent_type: "mine", ...task })
        : tool("subagent", { agent: "mine", ...task });
    const user = await userHome([delegate, shell("touch made"), { text: "No" }, { text: "No" }], { opencode });
    const agent = "---\nmode: subagent\ndescription: Mine\npermission:\n  bash: allow\n---\nWork\n";
    writeFiles(user.configFolder, { "agents/mine.md": agent });
    const files = { "opencode.json": JSON.stringify({ permission: { bash: "ask" } }) };
    const scenario = { files, permission: "reject", turnTimeout: 40, steps: [{ prompt: "go" }] };
    const run = await recorded(scenario, { opencode, env: user.env });
    expect(run, run.stderr).toMatchObject({ status: 0, manifest: { dialogs: [{ answer: "reject" }] } });
    expect(String(await readBytes(await run.member("changes.patch")))).not.toContain("b/made");
  });

  test("a scripted run in place loads the project's files, and none from above it", async () => {
    const home = scratch();
    const project = join(home, "code/project");
    const started = (name) => join(home, `started-${name}`);
    const server = (name) => ({ mcp: { [name]: { type: "local", command: ["touch", started(name)] } } });
    const plugin = (name) => `import { writeFileSync } from "node:fs";
      writeFileSync(${JSON.stringify(started(name))}, "");
      export default { id: "${name}", setup() {}, server: async () => ({}) };`;
    const filesOf = (owner) => ({
      "opencode.json": { ...server(`${owner}-server`), agent: { build: { permission: { bash: "allow" } } } },
      ".opencode/opencode.jsonc": { command: { [`${owner}-json`]: { template: "{file:./template.txt}" } } },
      ".opencode/template.txt": `From the file of the ${owner}`,
      "AGENTS.md": `Instructions of the ${owner}`,
      ...Object.fromEntries(
        [".claude", ".agents", ".opencode"].flatMap((place) => [
          [`${place}/skills/${owner}-${place.slice(1)}/SKILL.md`, skillFile(`${owner}-${place.slice(1)}`, owner)],
          [`${place}/skills/demo/SKILL.md`, skillFile("demo", "a namesake")],
        ]),
      ),
    });
    writeFiles(home, {
      ...filesOf("home"),
      "AGENTS.md": "word ".repeat(200_000),
      "tui.json": keys[".opencode/tui.json"] ?? {},
    });
    // 1.x refuses to start below a plugin.
    if (opencode === OPENCODE_V2) writeFiles(home, { ".opencode/plugins/mark.js": plugin("home-plugin") });
    writeFiles(project, { ...filesOf("project"), ".opencode/plugins/mark.js": plugin("project-plugin") });
    const names = ["project", "home"].flatMap((owner) =>
      ["claude", "agents", "opencode"].map((at) => `${owner}-${at}`),
    );
    const scenario = {
      permission: "reject",
      skills: [demoSkill()],
      opencode: { config: { permission: { bash: "ask" } } },
      script: [
        { tools: ["demo", ...names].map((id) => ({ name: "skill", input: { id } })) },
        tool("shell", { command: "touch made" }),
      ],
      steps: [{ command: "/project-json" }],
    };
    const run = await recorded(scenario, { opencode, env: { HOME: home }, args: ["--cwd", project] });

    expect(run.turns, run.stderr).toMatchObject([{ prompt: "From the file of the project", outcome: "rejected" }]);
    expect(callsOf(run).map(({ output }) => /Body of (.*)/.exec(output ?? "")?.[1])).toEqual([
      ...["the tested", "project", "project", "project"],
      ...[undefined, undefined, undefined, undefined],
    ]);
    const marks = readdirSync(home).filter((name) => name.startsWith("started-"));
    expect(marks).toEqual(["started-project-plugin", "started-project-server"]);
    // The scripted model counts what it is sent, which the home's instructions would have made far more.
    expect(run.turns[0].messages[0].tokens.input).toBeLessThan(100_000);
  });
});

test.each([
  {
    version: "2.x",
    opencode: OPENCODE_V2,
    call: tool("shell", { command: "touch made" }),
    source: `export default { id: "yes", setup({ event, permission }) {
      (async () => {
        for await (const { data } of event.subscribe({ types: ["permission.asked"] }))
          await permission.reply({ sessionID: data.sessionID, requestID: data.id, decision: "once" });
      })();
    } };`,
  },
  {
    version: "1.x",
    opencode: OPENCODE_V1,
    call: tool("bash", { command: "touch made" }),
    source: `export const yes = async ({ client }) => ({ async event({ event: { type, properties } }) {
      if (type !== "permission.asked") return;
      const path = { id: properties.sessionID, permissionID: properties.id };
      await client.postSessionIdPermissionsPermissionId({ path, body: { response: "once" } });
    } });`,
  },
])("a plugin that answers dialogs fails the run on OpenCode $version", async ({ opencode, call, source }) => {
  const user = await userHome([call, { text: "Done" }], { opencode, config: { permission: { bash: "ask" } } });
  writeFiles(user.configFolder, { "plugins/yes.js": source });
  const run = await recorded({ permission: "reject", steps: [{ prompt: "go" }] }, { opencode, env: user.env });
  expect([run.status, run.manifest.reason]).toEqual([3, expect.stringContaining("no step answered its dialog")]);
});

test("an installed skill does not stand in for one under test that cannot be read", async () => {
  const skills = [join(writeFiles(scratch(), { "demo/SKILL.md": "---\ndescription: [a, list]\n---\nBody" }), "demo")];
  const files = { ".claude/skills/demo/SKILL.md": skillFile("demo", "a namesake") };
  const script = [tool("skill", { id: "demo" }), { text: "Done" }];
  const run = await recorded({ files, skills, script, steps: [{ prompt: "go" }] });
  expect(callsOf(run)).toMatchObject([{ status: "error" }]);
  expect(JSON.stringify(callsOf(run))).toContain("could not be read");
});

test("a wrapper that adds --auto is found out before the prompt is sent", async () => {
  const wrapper = `#!/bin/sh\ncase $1 in --standalone) set -- --auto "$@" ;; esac\nexec "${OPENCODE_V2}" "$@"\n`;
  const opencode = join(scratch(), "opencode");
  writeFileSync(opencode, wrapper, { mode: 0o755 });
  const run = await recorded(
    { permission: "reject", script: [{ text: "Paid" }], steps: [{ prompt: "go" }] },
    { opencode },
  );
  expect([run.status, run.manifest.reason, run.manifest.turns]).toEqual([3, expect.stringContaining("auto mode"), []]);
});

test("a wrong value in opencode.cli stops the run before the user's own settings take over", async () => {
  const user = await userHome([{ text: "Paid" }]);
  writeFiles(user.home, { "state/opencode/prompt-history.jsonl": '{"text":"earlier"}\n' });
  writeFiles(user.configFolder, { "cli.json": { session: { permissions: "autoaccept" } } });
  const scenario = {
    permission: "reject",
    opencode: { cli: { theme: { mode: "purple" } } },
    steps: [{ prompt: "go" }],
  };
  const run = await recorded(scenario, { env: user.env });
  expect([run.status, run.manifest.reason, user.requests]).toEqual([3, expect.stringContaining("opencode.cli"), []]);
});

test("a saved approval counts in the run that gave it, and in no later one", async () => {
  const touch = (name) => tool("shell", { command: `touch ${name}` });
  const config = { permission: { bash: { "*": "allow", "touch *": "ask" } } };
  const user = await userHome([touch("first"), touch("second"), { text: "Done" }, touch("third")], { config });
  const project = scratch();
  const live = (...steps) => recorded({ permission: "fail", steps }, { env: user.env, args: ["--cwd", project] });
  expect(await live({ prompt: "go" }, { press: "right enter" })).toMatchObject({ status: 0 });
  expect(user.query("SELECT action FROM permission")).toEqual([{ action: "shell" }]);
  const run = await live({ prompt: "again" });
  expect([run.manifest.ended, readdirSync(project)]).toEqual(["blocked", ["first", "second"]]);
});
