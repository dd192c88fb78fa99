import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { recordingPath, scratch, tuicast } from "./cli.ts";
import { Sqlite } from "./sqlite.ts";

/** A made-up user with a project folder. Their commands get no variable of whoever runs the tests, and an empty PATH. */
export function madeUpUser() {
  const [home, cwd] = [scratch(), scratch()];
  const own = { HOME: home, PATH: scratch(), TZ: "UTC" };
  const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  const run = (args, env) => tuicast(["import", ...args], { cwd, env: { ...unset, ...own, ...env } });
  return { home, cwd, env: own, run, databasePath: join(home, ".local/share/opencode/opencode.db") };
}

/**
 * Adds a real run of OpenCode to the user's database, and returns the open connection and the session's id. All rows are
 * in the WAL until it is closed.
 */
export function storeOpenCode({ databasePath, cwd }, name, directory = cwd) {
  const dump = readFileSync(recordingPath(`opencode/${name}.sql`), "utf8").replaceAll("/tmp/demo", directory);
  const isNew = !existsSync(databasePath);
  mkdirSync(dirname(databasePath), { recursive: true });
  const database = new Sqlite(databasePath);
  onTestFinished(() => database.close());
  for (const pragma of ["journal_mode = WAL", "wal_autocheckpoint = 0"]) database.pragma(pragma);
  const additions = dump
    .replace(/^CREATE (UNIQUE )?INDEX[^;]*;/gm, "")
    .replace(/^CREATE TABLE (?!IF)/gm, "CREATE TABLE IF NOT EXISTS ")
    .replace(/^INSERT INTO project .*/gm, "");
  database.exec(isNew ? dump : additions);
  return { database, id: /^INSERT INTO session(?:_v2)? VALUES\('(\w+)'/m.exec(dump)[1] };
}

/** Every name below a folder, with its time of change and the hash of its bytes. */
export function contentsOf(folder) {
  return readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => {
      const stats = statSync(join(folder, name));
      const bytes = stats.isFile() ? readFileSync(join(folder, name)) : "";
      return `${name} ${stats.mtimeMs} ${createHash("sha256").update(bytes).digest("hex")}`;
    });
}
