import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { readBytes } from "@tuicast/bundle/file";
import { openRecording } from "@tuicast/replay";
import Sqlite from "better-sqlite3";
import { beforeAll, describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "./helpers/bundle.ts";
import { castFile, json, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { OPENCODE_V2 } from "./helpers/opencode.ts";
import * as made from "./helpers/secrets.ts";

const { allFrames, everythingIn, hiddenTexts, tracesIn } = made;
const { key, body } = made.githubKey();
const masked = `ghp_${"*".repeat(36)}`;
const newPath = (name = "copy.tuicast") => join(scratch(), name);
const base64 = (text) => Buffer.from(text).toString("base64");

async function membersOf(path) {
  const { manifest, member } = await openRecording(path);
  const members = { "manifest.json": Buffer.from(JSON.stringify(manifest)) };
  for (const name of Object.keys(manifest.members)) members[name] = await readBytes(await member(name));
  return members;
}

/** The frames, every member's bytes, and what all base64 in them decodes to. */
async function wholeBundle(path) {
  const raw = Object.values(await membersOf(path)).map((bytes) => bytes.toString("latin1"));
  const decoded = raw
    .join("\n")
    .match(/[A-Za-z0-9+/]{12,}/g)
    .map((run) => Buffer.from(run, "base64").toString("latin1"));
  return [await everythingIn(path), ...raw, ...decoded].join("\n");
}

describe("a bundle with a secret in every member", () => {
  const [attached, deleted, pem] = [made.githubKey("attached"), made.githubKey("deleted"), made.privateKey()];
  const bodies = [body, attached.body, deleted.body, pem.body];
  const copy = newPath();
  let original = "";
  let run: Awaited<ReturnType<typeof tuicast>>;

  beforeAll(async () => {
    const database = new Sqlite(newPath("session.db"));
    database.exec(
      "PRAGMA secure_delete = OFF; CREATE TABLE session_message (id text PRIMARY KEY, seq integer, data text)",
    );
    const insert = database.prepare("INSERT INTO session_message VALUES (?, ?, ?)");
    insert.run(
      "a",
      2n ** 62n + 1n,
      JSON.stringify({ text: `use\n${key}`, files: [{ data: base64(`é ${attached.key}\n`) }] }),
    );
    insert.run("b", 2, Buffer.from(`\xff${key}`, "latin1"));
    insert.run("c", 3, `${"old ".repeat(3000)}${deleted.key} ${"old ".repeat(200)}`);
    database.exec("DELETE FROM session_message WHERE id = 'c'").close();
    const colored = `${key.slice(0, 9)}\x1b[31m${key.slice(9, 15)}\x1b[m${key.slice(15)}`;
    const parts = [
      toolCall("shell", { input: { command: `echo ${key}`, [key]: 1 }, output: colored }),
      { type: "text", text: key },
    ];
    original = await bundleFile(castFile("60x2", [`got ${key}`]), {
      manifest: { command: ["run", key], dialogs: [{ time: 1, kind: "permission", text: key }], later: { field: key } },
      sessions: [sessionOf([turnOf(`try ${key}`, parts)], { title: `${key.slice(0, 20)}…` })],
      members: {
        "session.db": readFileSync(database.name),
        "changes.patch": `--- /dev/null\n+++ b/id_rsa\n@@ -0,0 +1,9 @@\n${pem.lines.map((line) => `+${line}\n`).join("")}`,
        "verify.json": JSON.stringify({ command: "env", status: 0, output: `A=1\n${key}\n` }),
        "notes.txt": `remember ${key}`,
        "notes.gz": gzipSync(key),
      },
    });
    run = await tuicast(["redact", original, "-o", copy]);
  });

  test("keeps no trace of one, in the copy or in the report", async () => {
    expect(run.status).toBe(0);
    const [before, after] = [await wholeBundle(original), await wholeBundle(copy)];
    const report = run.stdout + run.stderr + (await tuicast(["redact", original, "--check", "--json"])).stdout;
    for (const secret of bodies) {
      expect(tracesIn(before, secret)).not.toEqual([]);
      expect(tracesIn(after + report, secret, 6)).toEqual([]);
    }
  });

  test("keeps everything else, and says that it is redacted", async () => {
    const members = await membersOf(copy);
    const rows = new Sqlite(members["session.db"]).prepare("SELECT * FROM session_message").raw().safeIntegers().all();
    expect(rows).toEqual([
      ["a", 2n ** 62n + 1n, JSON.stringify({ text: `use\n${masked}`, files: [{ data: base64(`é ${masked}\n`) }] })],
      ["b", 2n, Buffer.from(`\xff${masked}`, "latin1")],
    ]);
    expect(String(members["changes.patch"])).toMatch(/@@\n\+-----BEGIN RSA.*\n(\+\*+\n){7}\+-----END/);
    expect(String(members["notes.txt"])).toBe(`remember ${masked}`);
    expect(await json(["info", copy])).toMatchObject({ redacted: true, answer: masked, duration: 1 });
  });

  test("leaves out a member that cannot be searched, and says so", async () => {
    expect(Object.keys(await membersOf(copy))).not.toContain("notes.gz");
    expect(run.stderr).toMatch(/warning: .*notes.gz cannot be searched/);
  });

  test("--check says what is where and exits with 1, and with 0 for the copy", async () => {
    const { status, stdout } = await tuicast(["redact", original, "--check", "--json"]);
    const places = JSON.parse(stdout).findings.map(({ kind, places }) =>
      [kind, ...new Set(places.map((p) => p.member))].join(" "),
    );
    expect([status, places]).toEqual([
      1,
      [
        "GitHub key terminal.cast manifest.json session.json session.db verify.json notes.txt",
        "GitHub key session.db",
        "private key changes.patch",
        "GitHub key session.db",
      ],
    ]);
    expect(run.stdout).toMatch(/^GitHub key \(40 characters\)\n {2}screen +at 1s, first on row 1$/m);
    expect(run.stdout).toMatch(/session.db +free pages/);
    expect(await tuicast(["redact", copy, "--check"])).toMatchObject({ status: 0, stdout: "" });
  });

  test("gives the cast alone for a name that ends in .cast", async () => {
    const path = newPath("copy.cast");
    await output(["redact", "-", "-o", path], { input: readFileSync(original) });
    expect(readFileSync(path, "utf8").split("\n")[1]).toBe(`[1,"o","got ${masked}"]`);
  });
});

test("a database that cannot be read is left out", async () => {
  const [path, copy] = [await bundleFile(castFile("9x1", []), { members: { "session.db": `junk ${key}` } }), newPath()];
  const { status, stderr } = await tuicast(["redact", path, "-o", copy]);
  expect([status, Object.keys(await membersOf(copy))]).toEqual([0, ["manifest.json", "terminal.cast"]]);
  expect(stderr).toMatch(/session.db cannot be searched.*not a database/);
});

describe("flags", () => {
  const shown = async (text, flags, env) => {
    const path = newPath("copy.cast");
    const run = await tuicast(["redact", castFile("70x3", [text]), "-o", path, ...flags], { env });
    return { ...run, screen: (await output(["frame", path])).trimEnd() };
  };

  test.each([
    [["--secret", "hunter22", "--secret", "1234"], "pw hunter22, pin 1234", "pw ********, pin ****"],
    [["--pattern", "corp-\\d+"], "corp-1 corp-123456789 corp", "****** ************** corp"],
    [["--pattern", "/PIN: (?<secret>\\d+)/i"], "pin: 4711 and 4711", "pin: **** and ****"],
    [["--env", "DB_PASS"], "it is p@ss/w0rd, or p%40ss%2Fw0rd", "it is *********, or *************"],
    [["--home"], "/home/mika/src mika@box mikado /home/mikael", "/home/****/src ****@box mikado /home/mikael"],
    [["--no-rules", "--secret", "word"], `word ${key}`, `**** ${key}`],
    [[], `redis test postgres://app:${"test"}@db/app`, "redis test postgres://app:****@db/app"],
  ])("%j", async (flags, before, after) => {
    const env = { DB_PASS: "p@ss/w0rd", HOME: "/home/mika", USER: "mika" };
    expect((await shown(before, flags, env)).screen).toBe(after);
  });

  test("a key shown only as base64 is masked too", async () => {
    expect((await shown(base64(`t ${key}`), [])).screen).toMatch(/^\w{8}\*{48}$/);
  });

  test("a secret that is nowhere is pointed out", async () => {
    expect((await shown("plain", ["--secret", "mistyped"])).stderr).toContain("nothing new was found for --secret 1");
  });

  test("a secret that holds a word of the format does not break the bundle", async () => {
    const path = newPath();
    const secret = "completed reasoning succeeded assistant";
    await output(["redact", recordingPath("sum-low.tuicast"), "-o", path, "--secret", secret]);
    expect(await json(["info", path])).toMatchObject({ ended: "completed", outcome: "succeeded", answer: "total: 18" });
  });

  test.each([
    [[], "name the copy to write with -o"],
    [["--check", "-o", "x.cast"], "cannot be used with"],
    [["--check", "--no-rules"], "leaves nothing to look for"],
    [["-o", "x.tuicast"], "is a plain cast"],
    [["-o", "x.html"], "redact writes a bundle or a cast"],
    [["-o", "x.cast", "--secret", ""], "--secret 1 is empty"],
    [["-o", "x.cast", "--secret", "ab"], "shorter than 4 characters"],
    [["-o", "x.cast", "--env", "NOT_SET"], "--env NOT_SET: no variable of that name is set"],
    [["-o", "x.cast", "--env", key], "--env 1: no variable"],
    [["-o", "x.cast", "--pattern", `${body}(`], "--pattern 1 is not a regular expression: Unterminated group"],
    [["-o", "x.cast", "--pattern", "x*"], "matches empty text"],
  ])("bad usage writes nothing and repeats no secret (%#)", async (flags, cause) => {
    const cwd = scratch();
    const { status, stderr } = await tuicast(["redact", castFile("9x1", []), ...flags], { cwd });
    expect([status, readdirSync(cwd), tracesIn(stderr, body)]).toEqual([2, [], []]);
    expect(stderr).toContain(cause);
  });

  test("a file is replaced only with --overwrite, even by its own copy", async () => {
    const path = await bundleFile(castFile("60x1", [key]));
    expect(await tuicast(["redact", path, "-o", path])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--overwrite"),
    });
    await output(["redact", path, "-o", path, "--overwrite"]);
    expect([await output(["frame", path]), readdirSync(dirname(path))]).toEqual([`${masked}\n`, ["test.tuicast"]]);
  });

  test("a copy in which a secret would be left is not written", async () => {
    const path = newPath("copy.cast");
    // Masking the first secret spells the second.
    const flags = ["--secret", "abcd", "--secret", "left****right"];
    const run = await tuicast(["redact", castFile("30x1", ["leftabcdright"]), "-o", path, ...flags]);
    expect([run.status, existsSync(path)]).toEqual([2, false]);
    expect(run.stderr).toContain(
      "was not written: part of a secret (--secret 2) would be left in terminal.cast (screen at 1 s)",
    );
  });
});

test.each(readdirSync(recordingPath(""), { recursive: true }).filter((name) => /\.(tui)?cast$/.test(name)))(
  "%s raises no false alarm",
  async (name) => {
    expect(await tuicast(["redact", recordingPath(name), "--check"])).toMatchObject({ status: 0, stdout: "" });
  },
);

describe("the warning", () => {
  const warnings = async (...args) => (await tuicast(args)).stderr.match(/seems to hold a secret.*/g) ?? [];

  test("finds a key far down a long log", async () => {
    const log = scratchFile("build.log", `${"compiling\n".repeat(50_000)}using \x1b[1m${key}\x1b[m\n`);
    expect(await warnings("record", "-o", newPath("log.tuicast"), "--", "cat", log)).toHaveLength(1);
  });

  test("ends an export once, and only if what was written holds the secret", async () => {
    const inRecord = await bundleFile(castFile("9x1", ["clean"]), { sessions: [sessionOf([turnOf(key, [])])] });
    const onScreen = castFile("60x3", [`${key}\r\n${made.githubKey(7).key}`]);
    expect(await warnings("export", onScreen, "-o", newPath("a.cast"))).toEqual([
      expect.stringMatching(/GitHub key.*tuicast redact /),
    ]);
    expect(await warnings("export", inRecord, "-o", newPath("a.html"))).toHaveLength(1);
    expect(await warnings("export", inRecord, "-o", newPath("a.html"), "--no-record")).toEqual([]);
    expect(await warnings("export", inRecord, "-o", newPath("a.cast"))).toEqual([]);
  });

  test("reads only the start of a huge recording, where --check reads all", async () => {
    const path = castFile("80x24", [...Array(60).fill("lorem ipsum\r".repeat(8000)), `\n${key}`]);
    expect(await warnings("export", path, "-o", newPath("a.cast"))).toEqual([]);
    expect((await tuicast(["redact", path, "--check"])).status).toBe(1);
  });
});

describe("a key that the real OpenCode prints, streams and wraps", () => {
  const { key, body } = made.anthropicKey();
  const [original, copy] = [newPath("run.tuicast"), newPath()];
  let recorded: Awaited<ReturnType<typeof tuicast>>;

  beforeAll(async () => {
    const filler = Array.from({ length: 14 }, (_, index) => `- point ${index + 1} of the advice`).join("\n");
    const scenario = {
      size: "50x24",
      files: { "key.txt": `${key}\n` },
      opencode: { verbosity: "medium" },
      script: [
        { tools: [{ name: "shell", input: { command: "cat key.txt" } }] },
        { text: `The key is ${key} and:\n\n${filler}` },
      ],
      steps: [{ prompt: "Show me the key." }],
    };
    const file = scratchFile("key.json", JSON.stringify(scenario));
    recorded = await tuicast(["record", file, "-o", original, "--opencode", OPENCODE_V2]);
    await output(["redact", original, "-o", copy]);
  });

  test("makes record warn once, without printing it", () => {
    expect(recorded.status).toBe(0);
    expect(recorded.stderr.match(/seems to hold a secret \(Anthropic key\)/g)).toHaveLength(1);
    expect(tracesIn(recorded.stdout + recorded.stderr, body)).toEqual([]);
  });

  test("leaves no trace, and no other cell changes", async () => {
    const rows = (await allFrames(original)).flatMap(({ lines }) => lines.map(({ text }) => text));
    expect([rows.some((row) => row.includes(body.slice(50, 60))), rows.some((row) => row.includes(body))]).toEqual([
      true,
      false,
    ]);
    expect(tracesIn(await wholeBundle(copy), body)).toEqual([]);
    expect((await hiddenTexts(original, copy)).filter((text) => !body.includes(text))).toEqual([]);
  });

  test("is found from the screens alone", async () => {
    const [cast, castCopy] = [newPath("run.cast"), newPath("copy.cast")];
    await output(["export", original, "-o", cast]);
    expect((await json(["redact", cast, "-o", castCopy])).findings).toHaveLength(1);
    expect(tracesIn(await everythingIn(castCopy), body)).toEqual([]);
  });

  test("leaves a bundle that every command takes", async () => {
    const rubric = scratchFile("rubric.yaml", "expect: [{ tools: [shell] }, { ever: sk-ant-api03- }]");
    const commands = [
      ["info", copy],
      ["session", copy],
      ["frame", copy, "--at", "tool:1"],
      ["png", copy, "-o", newPath("a.png")],
      ["gif", copy, "--select", "tool:1..", "-o", newPath("a.gif")],
      ["export", copy, "-o", newPath("a.html")],
      ["grep", "point 14", copy],
      ["diff", copy, copy],
      ["check", copy, "--rubric", rubric],
      ["redact", copy, "--check"],
    ];
    for (const args of commands)
      expect(await tuicast(args)).toMatchObject({ status: 0, stderr: expect.not.stringContaining("seems to") });
  });

  test("leaves a bundle that can be shot again", async () => {
    const again = newPath("again.tuicast");
    await output(["reshoot", copy, "--size", "100x50", "-o", again, "--opencode", OPENCODE_V2], {
      env: { HOME: scratch() },
    });
    expect((await output(["frame", again])).replace(/\s/g, "")).toContain(
      `issk-ant-api03-${"*".repeat(body.length)}and`,
    );
    expect(tracesIn(await wholeBundle(again), body)).toEqual([]);
  });
});
