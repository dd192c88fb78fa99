import { constants, copyFileSync, existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { errorCode, fileError, inputError, temporaryFolder } from "@tuicast/base";
import { type Database, openReadOnly, type Sqlite } from "@tuicast/bundle/sqlite";

// Even a read-only connection to a database in WAL mode makes its -wal and -shm files, and writes in the latter.

const ATTEMPTS = 5;

/** Opens a database read-only, for one transaction. Only `readUntouched` promises to make no file beside it. */
export function readDatabase<T>(Sqlite: Sqlite, name: string, read: (database: Database) => T): T {
  const database = openReadOnly(Sqlite, name);
  try {
    return database.transaction(read)(database);
  } finally {
    database.close();
  }
}

function readCopy<T>(Sqlite: Sqlite, path: string, read: (database: Database) => T): T {
  const folder = temporaryFolder("database");
  try {
    const copy = join(folder.path, "copy.db");
    for (const end of ["", "-wal"].filter((end) => existsSync(path + end)))
      copyFileSync(path + end, copy + end, constants.COPYFILE_FICLONE);
    return readDatabase(Sqlite, copy, read);
  } finally {
    folder.remove();
  }
}

function stampOf(path: string): string {
  const stats = [path, `${path}-wal`].map((file) => statSync(file, { throwIfNoEntry: false }));
  return stats.map((one) => `${one?.size} ${one?.mtimeMs}`).join();
}

/** Nothing if the database changed during a read that held no lock. */
function attempt<T>(Sqlite: Sqlite, path: string, read: (database: Database) => T): { value: T } | undefined {
  const before = stampOf(path);
  const ifUnchanged = (value: T): { value: T } | undefined => (stampOf(path) === before ? { value } : undefined);
  const uri = pathToFileURL(path).href;
  try {
    if (existsSync(`${path}-wal`)) return { value: readDatabase(Sqlite, `${uri}?readonly_shm=1`, read) };
    return ifUnchanged(readDatabase(Sqlite, `${uri}?immutable=1`, read));
  } catch (error) {
    if (stampOf(path) !== before && errorCode(error)?.startsWith("SQLITE_")) return undefined;
    // There is a -wal and no -shm, as in a backup; or the program that uses tuicast loaded SQLite first, without URIs.
    if (errorCode(error) === "SQLITE_CANTOPEN") return ifUnchanged(readCopy(Sqlite, path, read));
    throw error;
  }
}

/** Reads one state of a SQLite database that may be in use, and changes no byte in its folder. */
export function readUntouched<T>(Sqlite: Sqlite, path: string, read: (database: Database) => T): T {
  try {
    for (let attempts = 0; attempts < ATTEMPTS; attempts++) {
      const result = attempt(Sqlite, realpathSync(path), read);
      if (result) return result.value;
    }
  } catch (error) {
    throw fileError(path, "read", error);
  }
  throw inputError("cannot-read", "cannot read: it keeps changing", { place: path, advice: "Try again" });
}
