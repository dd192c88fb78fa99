import { readFileSync } from "node:fs";
import { join } from "node:path";
import { frameAt, openRecording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "../../../test/helpers/bundle.ts";
import { castFile, scratch } from "../../../test/helpers/cli.ts";
import { anthropicKey, githubKey, membersOf, noise, privateKey, tracesIn } from "../../../test/helpers/secrets.ts";
import { Sqlite } from "../../../test/helpers/sqlite.ts";
import { findSecrets, redact } from "./index.ts";

const stars = (text) => "*".repeat(text.length);
const token = noise("token", 32);
const withCalls = (...calls) => ({ sessions: [sessionOf([turnOf("go", calls)])] });

async function redacted(bundle, options, shown = "") {
  const path = join(scratch(), "copy.tuicast");
  const original = await openRecording(await bundleFile(castFile("130x30", [shown.replaceAll("\n", "\r\n")]), bundle));
  const findings = await redact(original, path, { environment: {}, ...options });
  const copy = await openRecording(path);
  const calls = copy.record?.sessions[0].turns[0].messages[0].parts;
  return { findings, copy, calls, members: await membersOf(path), screen: frameText(await frameAt(copy)) };
}

/** What a text becomes on a screen, and as a tool's output, each in a recording of its own. */
async function bothWays(text, options) {
  const inRecord = await redacted(withCalls(toolCall("shell", { output: text })), options);
  return [(await redacted({}, options, text)).screen, inRecord.calls[0].output];
}

describe("a field is exempt by its path, and not by its name", () => {
  const fields = ["role", "type", "status", "name", "kind", "outcome", "ended", "finish", "idle_outcome"];
  const dataWith = (word) => {
    const flat = Object.fromEntries(fields.map((field) => [field, word]));
    return { ...flat, [word]: 1, content: [flat], state: flat, message: flat, parts: [{ ...flat, calls: [flat] }] };
  };
  const [data, masked] = [dataWith("completed"), dataWith("*********")];
  const options = { secrets: ["completed"] };

  test("in the list of changes that the patch leaves out", async () => {
    const listing = (path) => ({ files: [{ path, change: "modified" }], unlisted: [] });
    const members = { "unpatched.json": JSON.stringify(listing("modified")) };
    const copy = await redacted({ members }, { secrets: ["modified", "unlisted"] });
    expect(JSON.parse(copy.members["unpatched.json"])).toEqual(listing("********"));
  });

  test("in the record", async () => {
    const call = (input, text) => toolCall("shell", { input, output: text });
    const { members } = await redacted(withCalls(call(data, "completed")), options);
    const [{ turns }] = JSON.parse(members["session.json"]).sessions;
    expect(turns[0].messages[0].parts).toEqual([call(masked, "*********")]);
  });

  const message = (inner) => ({
    status: "completed",
    content: [{ type: "tool", input: inner, state: { status: "completed", input: inner, metadata: inner } }],
    payload: { status: "completed", arguments: inner, output: inner, anything: inner },
  });

  test("in a JSON Lines member", async () => {
    const manifest = { nativeMembers: { "log.jsonl": { kind: "jsonl", keywordFields: ["idle_outcome"] } } };
    const { members } = await redacted({ manifest, members: { "log.jsonl": JSON.stringify(message(data)) } }, options);
    expect(JSON.parse(members["log.jsonl"])).toEqual(message(masked));
  });

  test("in a database", async () => {
    const database = new Sqlite(join(scratch(), "test.db"));
    database.exec("CREATE TABLE log (status, data, input)");
    database
      .prepare("INSERT INTO log VALUES ('completed', ?, ?)")
      .run(JSON.stringify(message(data)), JSON.stringify(data));
    const { members } = await redacted({ members: { "session.db": readFileSync(database.close().name) } }, options);
    const [status, ...documents] = new Sqlite(members["session.db"]).prepare("SELECT * FROM log").raw().get();
    expect([status, ...documents.map((text) => JSON.parse(text))]).toEqual(["completed", message(masked), masked]);
  });

  test("in the manifest's variant, and in a member of no known format", async () => {
    const manifest = { scenario: { name: "a", variant: { kind: "completed" } } };
    const { copy, members } = await redacted({ manifest, members: { "notes.json": JSON.stringify(data) } }, options);
    expect(copy.manifest).toMatchObject({ ended: "completed", scenario: { variant: { kind: "*********" } } });
    expect(JSON.parse(members["notes.json"])).toEqual(masked);
  });
});

describe("in JSON, a value's context is", () => {
  test.each([
    ["its key", token, (value) => ({ api_key: value, id: noise("id", 32) })],
    ["its key, for a short password", "admin", (value) => ({ password: value, user: "admin" })],
    ["its key, for one with quotes and spaces", 'zu "b" 9! z', (value) => ({ db: { password: value } })],
    ["its key, past a scheme", token, (value) => ({ headers: { Authorization: `Bearer ${value}` } })],
    ["the key of its list", token, (value) => ({ apiKeys: [value] })],
    ["the name beside it", token, (value) => ({ env: [{ value, name: "API_TOKEN" }] })],
    ["the key above it", token, (value) => ({ api_token: { value } })],
    ["the flag before it", "Hunter2!", (value) => ({ args: ["login", "--password", value] })],
    ["the command that it is part of", "hunter22", (value) => ({ args: ["mysql", "-u", "root", `-p${value}`] })],
    ["the first of its pair", token, (value) => ({ headers: [["X-Api-Key", value]] })],
  ])("%s", async (_, value, input) => {
    const { calls } = await redacted(withCalls(toolCall("fetch", { input: input(value) })));
    expect(calls[0].input).toEqual(input(stars(value)));
  });

  test("its key, where a later key of the same name hides it from a parser", async () => {
    const text = (value) => `{"token": "${value}", "token": "none"}`;
    const { members } = await redacted({ members: { "notes.json": text(token) } });
    expect(String(members["notes.json"])).toBe(text(stars(token)));
  });
});

describe("a key is masked whole when real line ends break it", () => {
  const breaks = {
    fold: (parts) => `KEY_TOKEN=${parts.join("\n")}\nDone`,
    backslashes: (parts) => `export TOKEN=${parts.join("\\\n")}`,
    "literals with a plus": (parts) => `const token =\n  "${parts.join('" +\n  "')}";`,
    "literals side by side": (parts) => `token = (\n    '${parts.join("'\n    '")}'\n)`,
    "literals on one line": (parts) => `$token = '${parts.join("' . '")}';`,
    "literals with line numbers": (parts) => `1: token = "${parts.join('"\n2:   + "')}"`,
  };
  const keys = [githubKey(), anthropicKey(), { key: noise(3, 50), body: noise(3, 50) }];

  test.each(Object.entries(breaks))("by %s", async (_, write) => {
    for (const { key, body } of keys) {
      const masked = key.replace(body, stars);
      for (const cut of [Math.ceil(key.length / 2), key.length - 5]) {
        const broken = (text) => write([text.slice(0, cut), text.slice(cut)]);
        expect(await bothWays(broken(key))).toEqual([broken(masked), broken(masked)]);
      }
    }
  });

  test("into many rows, or with only a few characters on the first", async () => {
    const { key, body } = anthropicKey();
    const folded = (text) => `$ fold -w 20 key.txt\n${text.match(/.{1,20}/g).join("\n")}\n$`;
    expect(await bothWays(folded(key))).toEqual(Array(2).fill(folded(key.replace(body, stars))));
    const continued = (text) => `a fairly long line with ${text.slice(0, 3)}\\\n${text.slice(3)}`;
    expect(await bothWays(continued(token), { secrets: [token] })).toEqual(Array(2).fill(continued(stars(token))));
  });

  test("as a private key in joined literals", async () => {
    const { body, lines } = privateKey();
    const results = await bothWays(`pem = ${lines.map((line) => `"${line}\\n"`).join(" +\n  ")};`);
    expect(tracesIn(results.join(), body)).toEqual([]);
  });

  test("but the line after a whole key is spared", async () => {
    const text = (value) => `TOKEN=${value}\n${noise(1, 32, "0123456789abcdef")}\nAPI_KEY=${value}\nDone`;
    expect(await bothWays(text(token))).toEqual([text(stars(token)), text(stars(token))]);
  });
});

test("a password that is a word, or holds one, leaves that word alone elsewhere", async () => {
  const text = (word, longer) => `DB_PASSWORD=${word}\nADMIN_PASSWORD=${longer}\nuse postgres with a password`;
  expect(await bothWays(text("postgres", "password123"))).toEqual(Array(2).fill(text("********", "***********")));
});

test("a password that is a word is masked after a tab too", async () => {
  const results = await bothWays("password:\tswordfish\n");
  expect(results.map((text) => text.split(/\s+/, 2)[1])).toEqual(["*********", "*********"]);
});

test("a placeholder that is being typed is not taken for a password", async () => {
  const recording = await openRecording(castFile("60x3", [..."DB_PASSWORD=changeme\r\npassword: string\r\n"]));
  expect(await findSecrets(recording, { environment: {} })).toEqual([]);
});

describe("the environment", () => {
  const environment = {
    DEPLOY_TOKEN: token,
    DB_PASSWORD: "swordfish",
    DATABASE_URL: "postgres://app:Hunter2024@db/app",
    PWD: "/srv/checkout",
    SSH_AUTH_SOCK: "/tmp/ssh-Xk29fQ/agent.7",
    TOKEN_FILE: "token.txt",
    SSH_KEY: "/home/mika/.ssh/id_ed25519",
    USE_PASSWORD: "enabled",
    MAX_TOKENS: "1280000",
    BUILD_ID: noise("build", 24),
  };
  const others = Object.values(environment).slice(3).join("\n");
  const shown = `${token} swordfish Hunter2024\n${others}`;

  test("gives the values of its secret-looking variables, and the passwords within others", async () => {
    const { screen, findings } = await redacted({}, { environment }, shown);
    expect(screen).toBe(`${stars(token)} ********* **********\n${others}`);
    expect(findings.map(({ kind }) => kind).sort()).toEqual(["$DATABASE_URL", "$DB_PASSWORD", "$DEPLOY_TOKEN"]);
  });

  test("gives a long value that is ordinary words, which stay where they stand alone", async () => {
    const options = { environment: { APP_SECRET: "this-is-my-password" } };
    expect((await redacted({}, options, "this-is-my-password, a password")).screen).toBe(
      `${"*".repeat(19)}, a password`,
    );
  });

  test("is not read without the rules, and a value that is nowhere is no cause for a warning", async () => {
    const options = { environment, rules: false, secrets: ["Hunter2024"] };
    expect((await redacted({}, options, shown)).screen).toContain(`${token} swordfish`);
    const warnings = [];
    await redacted({}, { environment, onWarning: (warning) => warnings.push(warning) }, "nothing");
    expect(warnings).toEqual([]);
  });
});

test("what looks random but is left is listed once, by its places, and digests and ids are not", async () => {
  const [hex, other] = [noise(1, 40, "0123456789abcdef"), noise("other", 28)];
  const shown = `commit ${hex}\n${githubKey().key}\nsha512-${noise(2, 86)}==\nuse ${token}`;
  const lists = [];
  const call = toolCall("shell", { input: { id: noise(3, 24), note: other }, output: token });
  await redacted(withCalls(call), { onRandomText: (left) => lists.push(left) }, shown);
  const inCall = (part) => ({ member: "session.json", part: `sessions[0].turns[0].messages[0].parts[0].${part}` });
  expect(lists).toEqual([
    [
      { length: 28, places: [inCall("input.note")] },
      { length: 32, places: [inCall("output"), { member: "terminal.cast", part: "screen", time: 1, row: 4 }] },
    ],
  ]);
});
