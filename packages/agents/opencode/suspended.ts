import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { causeOf, inTemporaryFolder } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import { readBundle } from "@tuicast/bundle/file";
import { loadSqlite, type Row } from "@tuicast/bundle/sqlite";
import type { Launch } from "@tuicast/recorder";
import { readDatabase, runCommand } from "../kit/index.ts";
import { type Rows, readRows, TABLES } from "./rows.ts";
import type { Checkpoint } from "./snapshot.ts";

// 2.x marks a session whose turn was abandoned or rejected, and its service later resumes it with nobody watching.

async function rowsIn(database: string, sessionIds: string[] | undefined): Promise<Rows> {
  return readDatabase(await loadSqlite(), database, (source) => readRows(source, { line: 2, sessionIds, since: 0 }));
}

/** The root sessions of a live run in which some session would resume. */
async function suspendedRoots({ line, database, sessionIds }: Checkpoint): Promise<Row[]> {
  const roots: Row[] = [];
  for (const id of line === 2 ? (sessionIds ?? []) : []) {
    const family = (await rowsIn(database, [id])).get(TABLES[2].sessions) ?? [];
    if (family.some((row) => row.time_suspended != null)) roots.push(family[0] as Row);
  }
  return roots;
}

/** Whether the bundle, read back from disk, holds every row of the session just as the database does. */
async function isSafeInBundle(id: string, database: string, bundlePath: string): Promise<boolean> {
  const member = await (await readBundle(bundlePath)).member(Member.database);
  if (!member) return false;
  return inTemporaryFolder("verify", async (folder) => {
    const copy = join(folder, Member.database);
    await writeFile(copy, member.open());
    const flattened = (rows: Rows): string =>
      [...rows.values()]
        .flat()
        .map((row) => JSON.stringify(row))
        .sort()
        .join("\n");
    return flattened(await rowsIn(copy, [id])) === flattened(await rowsIn(database, [id]));
  });
}

function stillThere(id: unknown): string {
  return `session ${id} is left suspended, and OpenCode's service will resume it unattended. Finish it with \`opencode -s ${id}\`, or remove it with \`opencode session delete ${id}\``;
}

/**
 * Says what became of each suspended session. With `removal`, which only a driven run passes, one that the run made
 * and that is safe in the bundle is removed; any other is left alone.
 */
export async function settleSuspended(
  saved: unknown,
  removal?: { launch: Launch; bundlePath: string },
): Promise<string[]> {
  const checkpoint = saved as Checkpoint;
  const messages: string[] = [];
  try {
    for (const { id, time_created: created } of await suspendedRoots(checkpoint)) {
      const isOurs = Number(created) >= (checkpoint.startedAt ?? Number.POSITIVE_INFINITY);
      let isGone = false;
      if (removal && isOurs && (await isSafeInBundle(String(id), checkpoint.database, removal.bundlePath))) {
        const { command, env, cwd } = removal.launch;
        await runCommand(command[0] as string, ["session", "delete", "--standalone", String(id)], env, cwd).catch(
          () => {},
        );
        isGone = !(await rowsIn(checkpoint.database, [String(id)])).get(TABLES[2].sessions)?.length;
      }
      messages.push(
        isGone
          ? `removed session ${id} from OpenCode, since it would have resumed unattended. It is whole in the bundle`
          : stillThere(id),
      );
    }
  } catch (error) {
    messages.push(
      `could not check whether OpenCode will resume ${checkpoint.sessionIds?.join(", ")} unattended: ${causeOf(error)}`,
    );
  }
  return messages;
}
