// node scripts/check-imports.mjs FOLDER…
//
// Imports every session below the folders: transcripts of Claude Code and Codex, and SQL dumps of OpenCode's database.
// The pinned agents draw the screens, in a made-up home. Each bundle is graded on facts that are read here, with none of
// tuicast's code, and no member of it may hold an instruction that the session had.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { loadSqlite } from "../dist/sqlite.js";
import { CLAUDE_CODE, CODEX, OPENCODE_V2 } from "../test/helpers/agents.mjs";

const Sqlite = await loadSqlite();
const CLI = fileURLToPath(new URL("../dist/tuicast.js", import.meta.url));
const PINNED = { opencode: OPENCODE_V2, "claude-code": CLAUDE_CODE, codex: CODEX };
/** A shorter line, such as a model's name or a date, may well be in a record too. */
const SHORTEST_INSTRUCTION = 24;
/** What stands in a sample for instructions that were taken out of it. */
const PLACEHOLDER = "[cut]";

const linesOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const sum = (numbers) => numbers.reduce((total, number = 0) => total + number, 0);
const stringsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap((inner) => stringsIn(inner));

function claudeCode(path, files) {
  const own = linesOf(path);
  const subagents = files.filter((file) => file.startsWith(path.replace(/\.jsonl$/, "/")));
  const all = [own, ...subagents.map(linesOf)].flat();
  const blocksOf = (lines) => lines.flatMap(({ type, message }) => (type === "assistant" ? message.content : []));
  const usages = new Map(all.flatMap(({ message }) => (message?.usage ? [[message.id, message.usage]] : [])));
  const kinds = ["input", "output", "cache_read_input", "cache_creation_input"];
  return {
    agent: "claude-code",
    prompts: own.filter(({ origin }) => origin?.kind === "human").map(({ message }) => message.content),
    answer: blocksOf(own).findLast(({ type }) => type === "text")?.text,
    commands: blocksOf(all).flatMap(({ name, input }) => (name === "Bash" ? input.command : [])),
    tokens: sum([...usages.values()].flatMap((usage) => kinds.map((kind) => usage[`${kind}_tokens`]))),
    subagents: subagents.length,
    instructions: all.flatMap(({ type, isMeta, attachment, rendered, message, ...rest }) =>
      stringsIn([attachment, rendered, isMeta && message, type === "api-request" && [rest.system, rest.tools]]),
    ),
  };
}

function codex(path, files) {
  const own = linesOf(path);
  const isChild = ([first]) => first.payload?.parent_thread_id === own[0].payload.id;
  const subagents = files.map(linesOf).filter(isChild);
  // A subagent's file starts with a copy of its parent's history.
  const ownPart = (lines) =>
    lines.filter(({ ordinal }) => !(ordinal < lines[0].payload.subagent_history_start_ordinal));
  const all = [own, ...subagents.map(ownPart)].flat();
  const itemsOf = (lines, type) => lines.flatMap(({ payload }) => (payload.item?.type === type ? payload.item : []));
  const prompts = itemsOf(own, "UserMessage").map(({ content }) => content[0].text);
  return {
    agent: "codex",
    prompts,
    answer: itemsOf(own, "AgentMessage").at(-1)?.content[0].text,
    commands: itemsOf(all, "CommandExecution").map(({ command }) => command.at(-1)),
    tokens: sum(all.map(({ type, payload }) => (type === "token_usage_record" ? payload.usage.total_tokens : 0))),
    subagents: subagents.length,
    instructions: [own, ...subagents]
      .flat()
      .flatMap(({ payload: { base_instructions, git, state, role, content } }) =>
        stringsIn([base_instructions, git, state, /^(developer|user)$/.test(role) && content]),
      )
      .filter((text) => !prompts.includes(text)),
  };
}

function openCode(path, home) {
  const file = join(home, ".local/share/opencode/opencode.db");
  mkdirSync(dirname(file), { recursive: true });
  const database = new Sqlite(file).exec(readFileSync(path, "utf8"));
  const column = (query) => database.prepare(query).pluck().all();
  const isV1 = column("SELECT name FROM sqlite_master").includes("part");
  const table = isV1 ? "session" : "session_v2";
  const partsOf = (role) =>
    column(
      isV1
        ? `SELECT part.data FROM part JOIN message ON message.id = message_id WHERE message.data ->> 'role' = '${role}' ORDER BY part.id`
        : `SELECT data FROM session_message WHERE type = '${role}' ORDER BY seq`,
    )
      .map((data) => JSON.parse(data))
      .flatMap((data) => data.content ?? data);
  const kinds = ["input", "output", "reasoning", "cache_read", "cache_write"];
  const facts = {
    agent: "opencode",
    id: column(`SELECT id FROM ${table} WHERE parent_id IS NULL`)[0],
    hasScreen: !isV1,
    prompts: partsOf("user").map(({ text }) => text),
    answer: partsOf("assistant").findLast(({ type, text }) => type === "text" && text)?.text,
    commands: partsOf("assistant").flatMap(({ state }) => state?.input.command ?? []),
    tokens: sum(kinds.flatMap((kind) => column(`SELECT tokens_${kind} FROM ${table}`))),
    subagents: column(`SELECT id FROM ${table} WHERE parent_id IS NOT NULL`).length,
    instructions: [],
  };
  database.close();
  return facts;
}

/** Nothing for a subagent's file, which is imported with its session. */
function factsOf(path, transcripts, home) {
  if (path.endsWith(".sql")) return openCode(path, home);
  const [first] = linesOf(path);
  if (first.type === "session_meta") return first.payload.parent_thread_id ? undefined : codex(path, transcripts);
  return first.agentId ? undefined : claudeCode(path, transcripts);
}

function rubricOf({ prompts, answer, commands, tokens, hasScreen = true }) {
  return [
    ...(answer ? [{ answer: { equals: answer.trim() } }] : []),
    ...commands.map((command) => ({ tool: "shell", input: { command: { equals: command } } })),
    { max: { tokens } },
    ...(hasScreen ? prompts.map((prompt) => ({ screen: prompt.slice(0, 40).trim() })) : []),
  ];
}

function tuicast(args, home) {
  const options = { cwd: home, env: { HOME: home, PATH: process.env.PATH, LANG: "C.UTF-8" } };
  return new Promise((done) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      done({ stdout, failure: error && `${args[0]} failed:\n${stdout}${stderr}` }),
    );
  });
}

function leaksIn(bundle, { instructions }) {
  const members = execFileSync("unzip", ["-p", bundle], { encoding: "utf8", maxBuffer: 2 ** 30 });
  const lines = new Set(instructions.flatMap((text) => text.split("\n")).map((line) => line.trim()));
  return [...lines]
    .filter((line) => line.length >= SHORTEST_INSTRUCTION || line === PLACEHOLDER)
    .filter((line) => members.includes(line) || members.includes(JSON.stringify(line).slice(1, -1)))
    .map((line) => `a member holds this instruction: ${line.slice(0, 200)}`);
}

async function faultsOf(path, facts, home) {
  const [bundle, rubric] = [join(home, "imported.tuicast"), join(home, "rubric.json")];
  const flags = ["-o", bundle, "--agent-bin", PINNED[facts.agent], "--size", "120x200"];
  const imported = await tuicast(["import", facts.id ?? path, ...flags], home);
  if (imported.failure) return [imported.failure];
  writeFileSync(rubric, JSON.stringify({ expect: rubricOf(facts) }));
  const graded = await tuicast(["check", bundle, "--rubric", rubric], home);
  const { agent, turns, subagents, tokens } = JSON.parse((await tuicast(["info", bundle, "--json"], home)).stdout);
  const found = [agent.name, turns, subagents, sum(Object.values(tokens))].join();
  const expected = [facts.agent, facts.prompts.length, facts.subagents, facts.tokens].join();
  const miscount = found !== expected && `its agent, turns, subagents and tokens are ${found}, not ${expected}`;
  return [graded.failure, miscount, ...leaksIn(bundle, facts)].filter(Boolean);
}

const files = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name)));
const transcripts = files.filter((path) => path.endsWith(".jsonl"));
const waiting = files.filter((path) => /\.(jsonl|sql)$/.test(path));
const totals = { passed: 0, failed: 0 };

async function work() {
  for (let path = waiting.shift(); path; path = waiting.shift()) {
    const home = mkdtempSync(join(tmpdir(), "tuicast-imports-"));
    try {
      const facts = factsOf(path, transcripts, home);
      if (!facts) continue;
      const faults = await faultsOf(path, facts, home);
      for (const fault of faults) console.error(`${path}: ${fault}`);
      totals[faults.length ? "failed" : "passed"]++;
    } finally {
      rmSync(home, { recursive: true });
    }
  }
}

await Promise.all([work(), work()]);
console.log(`imports: ${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed || totals.passed === 0 ? 1 : 0;
