import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "@tuicast/base";
import { answerOf, rootTurns, toolCalls } from "@tuicast/bundle";
import { recordSchema } from "@tuicast/bundle/file";
import { sqlitePackage } from "@tuicast/bundle/sqlite";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Sqlite } from "../../../test/helpers/sqlite.ts";
import { DatabaseWatch } from "./database-watch.ts";
import { readRows } from "./rows.ts";
import { readRecord } from "./snapshot.ts";
import { toRecord } from "./to-record.ts";

function folder() {
  const { path, remove } = temporaryFolder("test");
  onTestFinished(remove);
  return path;
}

/** A database in WAL mode with a real run's rows, all of them still in the WAL. */
function realDatabase(name) {
  const dump = readFileSync(new URL(`../../../recordings/opencode/${name}.sql`, import.meta.url), "utf8");
  const path = join(folder(), "opencode.db");
  const writer = new Sqlite(path);
  onTestFinished(() => writer.close());
  for (const pragma of ["journal_mode = WAL", "wal_autocheckpoint = 0", "foreign_keys = OFF"]) writer.pragma(pragma);
  writer.exec(dump);
  const line = name.startsWith("v1") ? 1 : 2;
  const sessionIds = writer
    .prepare(`SELECT id FROM ${line === 1 ? "session" : "session_v2"} WHERE parent_id IS NULL`)
    .pluck()
    .all();
  const startedAt = Number(/\d{13}/.exec(dump)[0]);
  const checkpoint = { line, database: path, sessionIds, startedAt, since: startedAt };
  return { writer, path, checkpoint, snapshot: () => readRecord(checkpoint, { kept: folder(), scratch: folder() }) };
}

test.each(["v1-basic", "v2-low"])("%s gives the same agent-neutral record", async (name) => {
  const { record, warnings } = await realDatabase(name).snapshot();
  const turns = rootTurns(record).slice(0, 1);
  expect([warnings, answerOf(turns), turns[0].outcome]).toEqual([[], "total: 18", "succeeded"]);
  expect(record.sessions[0].model).toBe("mock/demo");
  expect(toolCalls(turns)).toMatchObject([
    { name: "shell", input: { command: "ls" }, output: "a.txt\nb.txt\n", exitCode: 0, end: expect.any(Number) },
    { name: "read", input: { path: expect.stringContaining("a.txt") }, status: "completed" },
    { name: "shell", output: "18\n" },
  ]);
  expect(turns[0].messages[0].tokens).toEqual({
    input: 1000,
    output: 50,
    reasoning: 30,
    cacheRead: 200,
    cacheWrite: 0,
  });
});

test("a call that 1.x hands to its tool `invalid` is a tool error", async () => {
  const { writer, snapshot } = realDatabase("v1-basic");
  writer.exec("UPDATE part SET data = json_set(data, '$.tool', 'invalid') WHERE data ->> 'tool' = 'read'");
  const { record } = await snapshot();
  expect(toolCalls(rootTurns(record))[1]).toMatchObject({ name: "invalid", status: "error" });
  expect(record.sessions[0].toolErrors).toBe(1);
});

test("a turn that 1.x deletes a message at a time is in the record once and whole, whenever it is read", () => {
  const { writer, checkpoint } = realDatabase("v1-basic");
  const watch = new DatabaseWatch(Sqlite, () => checkpoint);
  const turns = () => rootTurns(toRecord(readRows(writer, checkpoint), { ...checkpoint, lost: watch.lost }).record);
  const [whole] = turns();
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => {
    vi.useRealTimers();
    watch.close();
  });
  watch.poll();
  for (const id of writer.prepare("SELECT id FROM message ORDER BY time_created").pluck().all()) {
    writer.prepare("DELETE FROM message WHERE id = ?").run(id);
    vi.advanceTimersByTime(1000);
    expect([watch.poll().prompts, turns()]).toEqual([1, [{ ...whole, undone: true }]]);
  }
});

test.each([
  ["v2-permission", "rejected"],
  ["v2-throttled", "unfinished"],
])("the last turn of %s is %s, whatever the session's stored outcome", async (name, outcome) => {
  expect(rootTurns((await realDatabase(name).snapshot()).record).at(-1).outcome).toBe(outcome);
});

test("rows still in the WAL and child sessions are taken; credentials and other sessions are not", async () => {
  const { writer, checkpoint, snapshot } = realDatabase("v2-low");
  const copy =
    writer.prepare(`INSERT INTO session_v2 (id, parent_id, title, project_id, slug, directory, version, time_created, time_updated)
    SELECT ?, ?, ?, project_id, slug, directory, version, time_created + 1, time_updated FROM session_v2 LIMIT 1`);
  copy.run("ses_child", checkpoint.sessionIds[0], "Child");
  copy.run("ses_grandchild", "ses_child", "Grandchild");
  copy.run("ses_other", null, "FOREIGN-TITLE");
  writer.exec(`INSERT INTO session_message VALUES ('msg_other', 'ses_other', 'user', 1, 9e12, 9e12, '{"text":"FOREIGN-TEXT"}');
    INSERT INTO credential (id, label, value, time_created, time_updated) VALUES ('cred', 'key', 'FOREIGN-KEY', 0, 0)`);
  const { record, native } = await snapshot();
  expect(record.sessions.map(({ id }) => id)).toEqual([checkpoint.sessionIds[0], "ses_child", "ses_grandchild"]);
  expect(readFileSync(native["session.db"].path, "latin1")).not.toContain("FOREIGN-");
});

test("a cleanly closed database is read, and so is one that is locked for a moment", async () => {
  const { writer, path, snapshot } = realDatabase("v2-low");
  writer.close();
  expect(existsSync(`${path}-wal`)).toBe(false);
  expect((await snapshot()).record.sessions).toHaveLength(1);
  const lock = `const db = new (require("${sqlitePackage().name}"))(process.argv[1]);
    db.pragma("locking_mode = EXCLUSIVE"); db.exec("UPDATE session_v2 SET title = 'After the lock'");
    console.log("locked"); setTimeout(() => db.close(), 200)`;
  const locker = spawn(process.execPath, ["-e", lock, path]);
  await once(locker.stdout, "data");
  expect((await snapshot()).record.sessions[0].title).toBe("After the lock");
});

test("a database that stays locked, or is no database, is named with the cause", async () => {
  const { writer, path, snapshot } = realDatabase("v2-low");
  writer.pragma("locking_mode = EXCLUSIVE");
  writer.exec("UPDATE session_v2 SET title = 'Locked'");
  await expect(snapshot()).rejects.toThrow(`cannot read ${path}: database is locked`);
  writer.close();
  writeFileSync(path, "something else entirely, and long enough to be taken for a header");
  await expect(snapshot()).rejects.toThrow(`cannot read ${path}: file is not a database`);
});

test("an unknown message type is kept in the rows, with a warning", async () => {
  const { writer, snapshot } = realDatabase("v2-low");
  writer.exec(
    `INSERT INTO session_message SELECT 'msg_new', id, 'hologram', 999, 9e12, 9e12, '{"x":"KEPT"}' FROM session_v2`,
  );
  const { record, native, warnings } = await snapshot();
  expect([answerOf(rootTurns(record)), warnings]).toEqual(["total: 18", [expect.stringContaining('"hologram"')]]);
  expect(readFileSync(native["session.db"].path, "latin1")).toContain("KEPT");
});

test("an unknown schema keeps its rows, with a warning", async () => {
  const { writer, snapshot } = realDatabase("v2-low");
  writer.exec("ALTER TABLE session_v2 RENAME TO session_v3; ALTER TABLE session_message RENAME TO session_message_v3");
  const { record, native, warnings } = await snapshot();
  expect([record, warnings]).toEqual([undefined, [expect.stringContaining("schema")]]);
  expect(readFileSync(native["session.db"].path, "latin1")).toContain("total: 18");
});

/** Replaces the nth value inside some JSON. */
function withValueReplaced(json, n, replacement) {
  let seen = 0;
  return JSON.stringify(JSON.parse(json), (_key, value) => (seen++ === n ? replacement : value));
}

test.each(["v1-basic", "v2-permission"])("whatever the JSON of %s's rows holds, its record is valid", (name) => {
  const { writer, checkpoint } = realDatabase(name);
  const rows = readRows(writer, checkpoint);
  const change = fc.tuple(fc.nat(60), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 20 }), (changes) => {
      const changed = (row, index) =>
        row.data ? { ...row, data: withValueReplaced(row.data, ...changes[index % changes.length]) } : row;
      const { record } = toRecord(new Map([...rows].map(([table, list]) => [table, list.map(changed)])), checkpoint);
      expect(recordSchema.safeParse(JSON.parse(JSON.stringify(record))).error).toBeUndefined();
    }),
  );
});
