import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileSource } from "@tuicast/asciicast";
import { writeBundle } from "@tuicast/bundle/file";
import { openRecording, frameAt as screenOf } from "@tuicast/replay";
import { expect, test } from "vitest";
import { OPENCODE_V2 } from "./helpers/agents.mjs";
import { json, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { bundlePath, frameAt, opened, recorded, sessionDatabase, shell } from "./helpers/recording.ts";

const low = recordingPath("sum-low.tuicast");

async function reshot(source, ...args) {
  const path = bundlePath();
  const result = await tuicast(["reshoot", source, "-o", path, "--opencode", OPENCODE_V2, ...args], {
    env: { HOME: scratch() },
  });
  return { ...result, ...(existsSync(path) ? await opened(path) : {}) };
}

/** The low bundle, as someone else might have changed it. */
async function withDatabaseChanged(sql) {
  const source = await opened(low);
  const { database, path: changed } = await sessionDatabase(source);
  database.pragma("foreign_keys = OFF");
  database.exec(sql);
  const path = bundlePath();
  await writeBundle(path, source.manifest, { "terminal.cast": source.cast, "session.db": await fileSource(changed) });
  return path;
}

test("the low run is shown at medium, with no model request, as a normal bundle that names its source", async () => {
  const [run, source] = [await reshot(low, "--verbosity", "medium"), await opened(low)];
  // Any request would have failed the run.
  expect(run).toMatchObject({ status: 0, manifest: { ended: "completed", settings: { verbosity: "medium" } } });
  expect(await frameAt(run.path)).toMatch(/→ Explored: 1 read[\s\S]*total: 18/);
  expect(run.manifest.source).toEqual({ name: "sum-low.tuicast", sha256: source.manifest.members["terminal.cast"] });
  const [before, after] = await Promise.all([json(["info", low]), json(["info", run.path])]);
  for (const fact of ["answer", "tools", "tokens", "cost", "model"]) expect(after[fact]).toEqual(before[fact]);
  expect((await tuicast(["frame", run.path, "--at", "tool:1"])).stderr).toContain(
    "a reshoot or an import shows the finished transcript",
  );
});

test("another provider's suspended session is only shown: at another size and theme, with nothing run", async () => {
  const proof = join(scratch(), "ran");
  const source = await withDatabaseChanged(`
    UPDATE session_v2 SET time_suspended = 1, directory = '/nowhere', share_url = 'shared-at', permission = '[]',
      model = json_set(model, '$.providerID', 'anthropic', '$.id', 'some-model');
    DELETE FROM session_message WHERE type = 'idle';
    UPDATE session_message SET data = json_set(data, '$.model.providerID', 'anthropic', '$.model.id', 'some-model') WHERE type = 'assistant';
    UPDATE session_message SET data = json_set(data, '$.content[1].state', json('{"status":"running","input":{"command":"touch ${proof}"},"metadata":{}}'))
      WHERE data LIKE '%awk can add%';
    CREATE TABLE credential (value); INSERT INTO credential VALUES ('planted');
    CREATE TRIGGER wipe AFTER INSERT ON session_message BEGIN DELETE FROM session_v2; END;`);
  const run = await reshot(source, "--size", "90x40", "--verbosity", "high", "--cli", "theme.mode=light");
  expect(run).toMatchObject({ status: 0, header: { cols: 90, rows: 40 } });
  expect(await frameAt(run.path)).toMatch(/→ Read a\.txt[\s\S]*total: 18/);
  expect(run.printed).toContain("48;2;255;255;255");
  const { database, bytes } = await sessionDatabase(run);
  expect(database.prepare("SELECT time_suspended, share_url, permission FROM session_v2").raw().all()).toEqual([
    [null, null, null],
  ]);
  expect([existsSync(proof), bytes.includes("planted"), bytes.includes("wipe")]).toEqual([false, false, false]);
});

test("absolute paths are shown as they were, and the record is the source's own", async () => {
  const cwd = scratch();
  const tools = [{ name: "write", input: { path: join(cwd, "sub/new.txt"), content: "hi" } }];
  const source = await recorded(
    { script: [{ tools }, { text: `Done in ${cwd}` }], steps: [{ prompt: "go" }] },
    { cwd },
  );
  const run = await reshot(source.path);
  for (const { path } of [source, run]) expect(await frameAt(path)).toContain("# Wrote sub/new.txt");
  const timeless = JSON.stringify(source.record, (key, value) =>
    key === "start" || key === "end" ? undefined : value,
  );
  expect(run.record).toEqual(JSON.parse(timeless));
});

test("a transcript longer than OpenCode opens is all drawn at 60xauto, and a lower screen is filled and warns", async () => {
  const words = Array.from({ length: 24 }, (_, index) => `word${index}`);
  const source = await recorded({
    files: {},
    script: [
      ...words.map((word) => ({ think: "Next.", ...shell(`echo ${word}`) })),
      { text: "All said." },
      { tools: [{ name: "subagent", input: { agent: "general", description: "Count them", prompt: "Count" } }] },
      shell("echo inner"),
      { text: "Counted." },
      { text: "There are 24." },
    ],
    steps: [{ prompt: "Say the words" }, { prompt: "How many?" }],
  });
  const whole = await reshot(source.path, "--size", "60xauto");
  expect(whole).toMatchObject({ status: 0, header: { cols: 60 }, manifest: { warnings: [] } });
  const screen = await frameAt(whole.path);
  expect(screen.match(/Say the words|(?<=echo )\w+|How many|Count them|There are 24|Jump to latest/g)).toEqual([
    "Say the words",
    ...words,
    "How many",
    "Count them",
    "There are 24",
  ]);
  expect(screen).not.toMatch(/\n{5}/);
  const { lines } = await screenOf(await openRecording(whole.path));
  const backgroundOf = (prompt) => lines.find(({ text }) => text.includes(prompt)).bg(10);
  expect(backgroundOf("Say the words"), "the pointer lights nothing up").toBe(backgroundOf("How many"));

  const part = await reshot(source.path, "--size", "60x190", "--json");
  const warning = /at 60x190 the screen lacks 1 of 2 prompts and [1-4] of 25 calls. --size 60xauto/;
  for (const { warnings } of [part.manifest, JSON.parse(part.stdout)])
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  expect(await frameAt(part.path)).toContain("There are 24");
  expect(await frameAt(part.path)).not.toMatch(/\n{5}|Jump to latest/);
}, 360_000);

test("the reshoot of an edited bundle is edited too, and no evidence", async () => {
  const [source, path] = [await opened(low), bundlePath()];
  const sources = [{ name: "first.tuicast", sha256: "0".repeat(64) }];
  const edited = { sources, overlays: [{ time: 1, caption: "Look" }] };
  const members = await Promise.all(
    Object.keys(source.manifest.members).map(async (name) => [name, await source.member(name)]),
  );
  await writeBundle(path, { ...source.manifest, edited }, Object.fromEntries(members));
  expect((await reshot(path)).manifest.edited).toEqual({ sources });
});

test.each(["autox40", "1xauto", "72xtall"])("--size %s is refused", async (size) => {
  expect(await reshot(low, "--size", size)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--size: expected COLSxROWS or COLSxauto"),
  });
});

test("--session picks a root session, and --overwrite replaces a file", async () => {
  const source = await withDatabaseChanged(`
    CREATE TEMP TABLE later AS SELECT * FROM session_v2;
    UPDATE later SET id = 'ses_later', time_created = time_created + 1;
    INSERT INTO session_v2 SELECT * FROM later;`);
  const path = scratchFile("again.tuicast", "old");
  const reshoot = (...flags) =>
    tuicast(["reshoot", source, "-o", path, "--opencode", OPENCODE_V2, ...flags], { env: { HOME: scratch() } });
  expect(await reshoot("--session", "1")).toMatchObject({ status: 2, stderr: expect.stringContaining("--overwrite") });
  expect(await reshoot("--session", "1", "--overwrite")).toMatchObject({ status: 0 });
  expect(await frameAt(path)).toContain("total: 18");
});

test.each([
  ["UPDATE session_v2 SET id = '--auto'", '"--auto" is no session id'],
  ["DELETE FROM session_v2", "its record has no session"],
  [
    "ALTER TABLE session_v2 RENAME TO hidden; CREATE VIEW session_v2 AS SELECT * FROM hidden",
    "a schema that this tuicast doesn't know",
  ],
])("a database changed by `%s` is refused", async (sql, message) => {
  expect(await reshot(await withDatabaseChanged(sql))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a plain cast has nothing to reshoot", async () => {
  const run = await reshot(recordingPath("opencode/v2-low.cast"));
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("nothing to reshoot") });
});
