import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { findSecrets, redact } from "@tuicast/redact";
import { frameAt, openRecording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import { beforeAll, describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "./helpers/bundle.ts";
import { castFile, json, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import * as made from "./helpers/secrets.ts";
import { Sqlite } from "./helpers/sqlite.ts";

const { membersOf, tracesIn, wholeBundle } = made;
const { key, body } = made.githubKey();
const masked = `ghp_${"*".repeat(36)}`;
const newPath = (name = "copy.tuicast") => join(scratch(), name);
const base64 = (text) => Buffer.from(text).toString("base64");

/** Redacts in this process, and gives the copy's path with the findings and warnings. */
async function redacted(path, options, name = "copy.tuicast") {
  const [copy, warnings] = [newPath(name), []];
  const onWarning = (warning) => warnings.push(warning);
  return { copy, warnings, findings: await redact(await openRecording(path), copy, { ...options, onWarning }) };
}

const screenOf = async (path) => frameText(await frameAt(await openRecording(path)));

describe("a bundle with a secret in every member", () => {
  const [attached, deleted, pem] = [made.githubKey("attached"), made.githubKey("deleted"), made.privateKey()];
  const bodies = [body, attached.body, deleted.body, pem.body];
  const copy = newPath();
  let original = "";
  let run: Awaited<ReturnType<typeof tuicast>>;
  let checked: typeof run;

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
    checked = await tuicast(["redact", original, "--check", "--json"]);
  });

  test("keeps no trace of one, in the copy or in the report", async () => {
    expect(run.status).toBe(0);
    const [before, after] = [await wholeBundle(original), await wholeBundle(copy)];
    const report = run.stdout + run.stderr + checked.stdout;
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
    const { status, stdout } = checked;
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

test("what looks random is listed in short, by place and never by value, and leaves the exit status alone", async () => {
  const words = Array.from({ length: 12 }, (_, index) => made.noise(index, 24));
  const cast = castFile("40x14", [words.map((word) => `see ${word} too`).join("\r\n")]);
  const { status, stdout } = await tuicast(["redact", cast, "--check"]);
  const report = await json(["redact", cast, "-o", newPath("copy.cast")]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Not masked, but looks random\n {2}screen +at 1s, first on row 1 \(24 characters\)\n/);
  expect(stdout.trimEnd().split("\n").slice(11)).toEqual(["  and 2 more, which --json lists"]);
  expect([report.findings, report.randomTexts.length]).toEqual([[], 12]);
  expect(words.flatMap((word) => tracesIn(stdout + JSON.stringify(report), word, 6))).toEqual([]);
});

test("a database that cannot be read is left out", async () => {
  const { copy, warnings } = await redacted(
    await bundleFile(castFile("9x1", []), { members: { "session.db": `junk ${key}` } }),
  );
  expect(Object.keys(await membersOf(copy))).toEqual(["manifest.json", "terminal.cast"]);
  expect(warnings).toEqual([expect.stringMatching(/session.db cannot be searched.*not a database/)]);
});

describe("flags", () => {
  test("each one changes what is masked, and one that finds nothing is pointed out", async () => {
    const rows = [
      ["--secret hunter22 --secret 1234 --secret mistyped", "pw hunter22, pin 1234", "pw ********, pin ****"],
      ["--pattern corp-\\d+ --pattern absent", "corp-1 corp-123456789 corp", "****** ************** corp"],
      ["--env DB_PASS", "it is p@ss/w0rd, or p%40ss%2Fw0rd", "it is *********, or *************"],
      ["--home", "/home/mika/src mika@box mikado /home/mikael", "/home/****/src ****@box mikado /home/mikael"],
      ["--no-rules", key, key],
    ];
    const [flags, before, after] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
    const path = newPath("copy.cast");
    const env = { DB_PASS: "p@ss/w0rd", HOME: "/home/mika", USER: "mika" };
    const args = ["redact", castFile("70x5", [before.join("\r\n")]), "-o", path, ...flags.join(" ").split(" ")];
    const { stderr } = await tuicast(args, { env });
    expect(await screenOf(path)).toBe(after.join("\n"));
    expect(stderr.match(/(?<=nothing new was found for ).*/g)).toEqual(["--secret 3", "--pattern 2"]);
  });

  test.each([
    [{ patterns: ["/PIN: (?<secret>\\d+)/i"] }, "pin: 4711 and 4711", /^pin: \*{4} and \*{4}$/],
    [{}, `redis test postgres://app:${"test"}@db/app`, /^redis test postgres:..app:\*{4}@db.app$/],
    [{}, base64(`t ${key}`), /^\w{8}\*{48}$/],
  ])("a short or encoded secret is masked where it stands (%#)", async (options, before, after) => {
    expect(await screenOf((await redacted(castFile("70x3", [before]), options, "copy.cast")).copy)).toMatch(after);
  });

  test("a secret that holds a word of the format does not break the bundle", async () => {
    const secrets = ["completed reasoning succeeded assistant"];
    const parts = [{ type: "reasoning", text: "it succeeded" }, toolCall("shell")];
    const path = await bundleFile(castFile("9x1", []), { sessions: [sessionOf([turnOf("go", parts)])] });
    const { manifest, record } = await openRecording((await redacted(path, { secrets })).copy);
    expect([manifest.ended, record.sessions[0].turns[0]]).toMatchObject([
      "completed",
      {
        outcome: "succeeded",
        messages: [{ parts: [{ type: "reasoning", text: "it *********" }, { status: "completed" }] }],
      },
    ]);
  });

  test.each([
    [[], "name the copy to write with -o"],
    [["--check", "-o", "x.cast"], "cannot be used with"],
    [["-o", "x.cast", "--pattern", `${body}(`], "--pattern 1 is not a regular expression: unterminated group"],
  ])("bad usage writes nothing and repeats no secret (%#)", async (flags, cause) => {
    const cwd = scratch();
    const { status, stderr } = await tuicast(["redact", castFile("9x1", []), ...flags], { cwd });
    expect([status, readdirSync(cwd), tracesIn(stderr, body)]).toEqual([2, [], []]);
    expect(stderr).toContain(cause);
  });

  test.each([
    ["x.cast", { rules: false }, "bad-option", "leaves nothing to look for"],
    ["x.tuicast", {}, "bad-option", "is a plain cast"],
    ["x.html", {}, "bad-option", "saved as a bundle or a cast"],
    ["x.cast", { secrets: [""] }, "bad-option", "--secret 1 is empty"],
    ["x.cast", { secrets: ["ab"] }, "bad-option", "shorter than 4 characters"],
    ["x.cast", { env: ["NOT_SET"] }, "bad-option", "--env NOT_SET: no variable of that name is set"],
    ["x.cast", { env: [key] }, "bad-option", "--env 1: no variable"],
    ["x.cast", { patterns: [`${body}(`] }, "bad-pattern", "--pattern 1 is not a regular expression"],
    ["x.cast", { patterns: ["x*"] }, "bad-pattern", "matches empty text"],
  ])("a bad option writes nothing, and its error holds no secret (%#)", async (name, options, code, cause) => {
    const folder = scratch();
    const error = await redact(await openRecording(castFile("9x1", [])), join(folder, name), options).catch((e) => e);
    expect(error).toMatchObject({ code, message: expect.stringContaining(cause) });
    expect([readdirSync(folder), tracesIn(inspect(error), body)]).toEqual([[], []]);
  });

  test("a file is replaced only with --overwrite, even by its own copy", async () => {
    const path = await bundleFile(castFile("60x1", [key]));
    expect(await tuicast(["redact", path, "-o", path])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--overwrite"),
    });
    expect(await screenOf(path)).toBe(key);
    await output(["redact", path, "-o", path, "--overwrite"]);
    expect([await screenOf(path), readdirSync(dirname(path))]).toEqual([masked, ["test.tuicast"]]);
  });

  test("a copy in which a secret would be left is not written", async () => {
    const path = newPath("copy.cast");
    // Masking the first secret spells the second.
    const options = { secrets: ["abcd", "left****right"] };
    await expect(redact(await openRecording(castFile("30x1", ["leftabcdright"])), path, options)).rejects.toMatchObject(
      {
        code: "secret-left",
        message: expect.stringContaining(
          "was not written: part of a secret (--secret 2) would be left in terminal.cast (screen at 1 s)",
        ),
      },
    );
    expect(existsSync(path)).toBe(false);
  });
});

test.each(readdirSync(recordingPath(""), { recursive: true }).filter((name) => /\.(tui)?cast$/.test(name)))(
  "%s raises no false alarm",
  async (name) => {
    expect(await findSecrets(await openRecording(recordingPath(name)))).toEqual([]);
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
});
