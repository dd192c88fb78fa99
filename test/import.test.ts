import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "@tuicast/base";
import { importSession, listSessions } from "@tuicast/library";
import { describe, expect, onTestFinished, test } from "vitest";
import { json, scratch } from "./helpers/cli.ts";
import { contentsOf, madeUpUser, storeOpenCode } from "./helpers/import.ts";
import { holding, rawMembers } from "./helpers/members.ts";

const KEY = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

function userWith(name = "v2-low") {
  const user = madeUpUser();
  return { ...user, ...storeOpenCode(user, name), output: join(user.cwd, "out.tuicast") };
}

const imported = ({ id, env, output }, options) => importSession(id, { env, output, screen: false, ...options });

/** A copy of the database's first session of 2.x, with one prompt. */
function addSession(database, id, { parent = null, title = null, prompt = "Hello" }) {
  database
    .prepare(`INSERT INTO session_v2 (id, parent_id, title, project_id, slug, directory, version, time_created, time_updated)
      SELECT ?, ?, ?, project_id, slug, directory, version, time_created + 1, time_updated + 1 FROM session_v2 LIMIT 1`)
    .run(id, parent, title);
  const addMessage = database.prepare("INSERT INTO session_message VALUES (?, ?, 'user', 1, 9e12, 9e12, ?)");
  if (prompt) addMessage.run(`msg_${id}`, id, JSON.stringify({ text: prompt }));
}

describe("the list", () => {
  test("has this folder's sessions of both versions, newest first, and a short id takes one", async () => {
    const user = userWith("v2-low");
    const older = storeOpenCode(user, "v1-basic");
    const elsewhere = storeOpenCode(user, "v2-long", "/elsewhere");
    addSession(user.database, "ses_child", { parent: user.id });
    addSession(user.database, "ses_empty", { prompt: null });
    expect((await user.run(["--list"])).stdout.split("\n")).toEqual([
      "ID             AGENT     TIME              TITLE",
      `${older.id.slice(0, 13)}  opencode  2026-12-25 16:45  Sum numbers in two files`,
      `${user.id.slice(0, 13)}  opencode  2026-12-25 16:43  Sum numbers in two files`,
      "",
    ]);
    const link = join(scratch(), "link");
    symlinkSync(user.cwd, link);
    expect(await listSessions({ env: user.env, cwd: link, limit: 1 })).toEqual([
      {
        agent: "opencode",
        id: older.id,
        shortId: older.id.slice(0, 13),
        title: "Sum numbers in two files",
        directory: user.cwd,
        updatedAt: 1798217117319,
      },
    ]);
    for (const [args, id] of [
      [["--last"], older.id],
      [[elsewhere.id.slice(0, 13)], elsewhere.id],
    ]) {
      const { path } = JSON.parse((await user.run([...args, "--no-screen", "--json"])).stdout);
      expect(path).toBe(`opencode-${id.slice(0, 13)}.tuicast`);
      expect((await json(["info", join(user.cwd, path)])).imported.session).toBe(id);
    }
  });

  test("shows a first prompt as one harmless line with no secret, and ids long enough to tell apart", async () => {
    const user = userWith();
    addSession(user.database, "ses_same-beginning-1", { prompt: `\x1b[2JUse\n${KEY}` });
    addSession(user.database, "ses_same-beginning-22", { title: "Named" });
    const [text, data] = [await user.run(["--list"]), await user.run(["--list", "--json"])];
    expect(text.stdout).toMatch(/^ses_same-beginning-1 .* ␛\[2JUse ghp_\*+$/m);
    expect(text.stdout).toMatch(/^ses_same-beginning-2 .* Named$/m);
    expect([JSON.parse(data.stdout).length, data.stdout.includes(KEY)]).toEqual([3, false]);
  });

  test("is empty in a new home, which stays empty", async () => {
    const user = madeUpUser();
    expect(await user.run(["--list"])).toMatchObject({
      status: 0,
      stdout: "",
      stderr: `No session ran in ${user.cwd}\n`,
    });
    expect([(await user.run(["--list", "--json"])).stdout, contentsOf(user.home)]).toEqual(["[]\n", []]);
  });

  test("finds the database by OpenCode's own variables", async () => {
    const user = userWith();
    const count = async (env) => (await listSessions({ cwd: user.cwd, env: { HOME: scratch(), ...env } })).length;
    const XDG_DATA_HOME = join(user.home, ".local/share");
    const choices = [
      {},
      { XDG_DATA_HOME },
      { OPENCODE_DB: user.databasePath },
      { XDG_DATA_HOME, OPENCODE_DB: "other.db" },
    ];
    expect(await Promise.all(choices.map(count))).toEqual([0, 1, 1, 0]);
  });
});

describe("an import", () => {
  test.each([
    ["v1-basic", "1.19.5"],
    ["v2-low", "2.2.5"],
  ])("of %s has the record and the rows, and no path of the user's in its manifest", async (name, version) => {
    const user = userWith(name);
    const { manifest, run } = await imported(user);
    expect(manifest).toMatchObject({ format: 3, imported: { session: user.id, version, screen: false }, warnings: [] });
    expect(run.calls.map(({ name, start }) => [name, start])).toEqual(
      ["shell", "read", "shell"].map((tool) => [tool, undefined]),
    );
    const members = await rawMembers(user.output);
    expect(holding(members, "total: 18")).toEqual(["session.json", "session.db"]);
    expect(members["manifest.json"]).not.toContain(dirname(user.home));
  });

  test("takes subagents, and no other session or credential", async () => {
    const user = userWith();
    addSession(user.database, "ses_child", { parent: user.id });
    addSession(user.database, "ses_grandchild", { parent: "ses_child" });
    addSession(user.database, "ses_other", { title: "FOREIGN-TITLE", prompt: "FOREIGN-TEXT" });
    user.database.exec(
      "INSERT INTO credential (id, label, value, time_created, time_updated) VALUES ('c', 'k', 'FOREIGN-KEY', 0, 0)",
    );
    expect((await imported(user)).record.sessions.map(({ id }) => id)).toEqual([
      user.id,
      "ses_child",
      "ses_grandchild",
    ]);
    expect(holding(await rawMembers(user.output), "FOREIGN-")).toEqual([]);
  });

  test("of a session that both versions hold takes the copy that went on", async () => {
    const user = userWith();
    const { database, id } = storeOpenCode(user, "v1-basic");
    addSession(database, id, { prompt: "In the tables of 2.x" });
    const promptWith = async (later) => {
      database
        .prepare("UPDATE session_v2 SET time_updated = (SELECT time_updated FROM session) + ? WHERE id = ?")
        .run(later, id);
      return (await imported({ ...user, id }, { overwrite: true })).record.sessions[0].turns[0].prompt;
    };
    expect(await promptWith(0)).toBe("In the tables of 2.x");
    expect(await promptWith(-1)).toContain("a.txt");
    expect(await listSessions(user)).toHaveLength(2);
  });

  test("warns of a fork, a compaction and an unfinished turn, and counts only the fork's own turns", async () => {
    const user = userWith("v2-long");
    user.database.exec(`
      UPDATE session_v2 SET fork_session_id = 'ses_first',
        time_created = (SELECT max(time_created) FROM session_message WHERE type = 'user');
      UPDATE session_message SET type = 'compaction' WHERE seq = (SELECT max(seq) FROM session_message)`);
    const { manifest, run } = await imported(user);
    expect([run.earlier.length, run.turns.length]).toEqual([3, 1]);
    expect(manifest.warnings).toEqual(
      ["a fork. It starts with 3 turns", "compacted", "last turn is unfinished"].map((words) =>
        expect.stringContaining(words),
      ),
    );
  });

  test("ends with the warning about secrets", async () => {
    const user = userWith();
    user.database.prepare("UPDATE session_message SET data = replace(data, 'total: 18', ?)").run(KEY);
    const { status, stderr } = await user.run(["--last", "--no-screen", "-o", "out.tuicast"]);
    expect([status, stderr.trim().split("\n")]).toEqual([
      0,
      ["Wrote out.tuicast (1 turn)", expect.stringMatching(/out\.tuicast seems to hold a secret.*tuicast redact/)],
    ]);
  });

  test.each([
    ["is not installed", undefined, "there is no opencode on PATH"],
    ["is of a version that cannot redraw", "echo 1.19.5", "needs OpenCode 2"],
    ["fails", '[ "$1" = --version ] && echo 2.2.5 && exit; echo Broken >&2; exit 1', "Broken"],
  ])("has no screen, and says why, if the agent %s", async (_what, script, cause) => {
    const user = userWith();
    if (script) writeFileSync(join(user.env.PATH, "opencode"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const { status, stderr } = await user.run(["--last", "-o", "out.tuicast"]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(new RegExp(`warning: the bundle has no screen.*${cause}`)),
    ]);
    expect(await json(["info", user.output])).toMatchObject({
      imported: { screen: false },
      answer: "total: 18",
      warnings: [],
    });
    expect(readdirSync(user.cwd)).toEqual(["out.tuicast"]);
  });

  test("that is stopped writes nothing", async () => {
    const user = userWith();
    await expect(imported(user, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "stopped" });
    expect(readdirSync(user.cwd)).toEqual([]);
  });

  test("is refused past the limit, subagents included", async () => {
    const user = userWith();
    addSession(user.database, "ses_child", { parent: user.id });
    user.database
      .prepare("UPDATE session_message SET data = zeroblob(?) WHERE session_id = 'ses_child'")
      .run(BigInt(LIMITS.sessionBytes));
    await expect(imported(user)).rejects.toMatchObject({ code: "past-limit" });
  });
});

describe("the user's home stays byte for byte the same", () => {
  /** Files as a killed OpenCode leaves them, or as a backup has them. */
  const copied = (ends) => (user) => {
    const other = { ...madeUpUser(), id: user.id };
    mkdirSync(dirname(other.databasePath), { recursive: true });
    for (const end of ends) copyFileSync(user.databasePath + end, other.databasePath + end);
    return other;
  };

  test.each([
    ["while OpenCode has its database open", (user) => user],
    ["once it has closed it", (user) => user.database.close() && user],
    ["with a WAL that nobody has open", copied(["", "-wal", "-shm"])],
    ["with a WAL that has lost its index", copied(["", "-wal"])],
  ])("%s, and may be read-only", async (_when, prepare) => {
    const user = prepare(userWith());
    const check = async () => {
      const before = contentsOf(user.home);
      const { status, stderr } = await user.run([user.id, "--no-screen", "--overwrite"]);
      expect([status, stderr, contentsOf(user.home)]).toEqual([0, expect.stringContaining("(1 turn)"), before]);
      await imported({ ...user, output: join(scratch(), "out.tuicast") });
      // Connections of one process share their index, and the test's own is writable.
      const withoutIndex = (files) => files.filter((file) => !file.includes("-shm "));
      expect(withoutIndex(contentsOf(user.home))).toEqual(withoutIndex(before));
    };
    await check();
    execFileSync("chmod", ["-R", "a-w", user.home]);
    onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", user.home]));
    await check();
  });
});

test.each([
  [[], "give one of --list, --last"],
  [["--last", "ses_"], "give one of --list, --last"],
  [["--list", "-o", "x.tuicast"], "cannot be used with"],
  [["--last", "--no-screen", "--size", "80x24"], "cannot be used with"],
  [["--last", "--size", "tall"], "--size: expected COLSxROWS or COLSxauto"],
  [["--last", "--verbosity", "loud"], "--verbosity"],
  [["--last", "--agent", "nobody"], 'knows no agent "nobody"'],
  [["--last", "--agent-bin", "./missing"], "./missing: not an executable file"],
  [["--last", "-o", "x.cast"], "import writes a bundle"],
  [["--last", "-o", "kept.tuicast"], "Pass --overwrite"],
  [["--last", "-o", "database", "--overwrite"], "this holds the session"],
  [["ses_"], /2 ids start so: .*ses_other \(opencode\)/],
  [["ses_%"], "no such file, and no session"],
  [[""], "is empty"],
  [["missing.jsonl"], "missing.jsonl: cannot read: no such file"],
  [["."], "it is a folder"],
  [["kept.tuicast", "--agent", "opencode"], "OpenCode keeps no session in a file of its own"],
])("import %j is refused", async (args, message) => {
  const user = userWith();
  addSession(user.database, "ses_other", {});
  writeFileSync(join(user.cwd, "kept.tuicast"), "a recording");
  symlinkSync(user.databasePath, join(user.cwd, "database"));
  const { status, stderr } = await user.run(args);
  expect(stderr).toMatch(message);
  expect([status, readdirSync(user.cwd), existsSync(user.databasePath)]).toEqual([
    2,
    ["database", "kept.tuicast"],
    true,
  ]);
});
