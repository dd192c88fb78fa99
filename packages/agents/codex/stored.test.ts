import { appendFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/helpers/cli.ts";
import { contentsOf } from "../../../test/helpers/import.ts";
import { writeJsonLines } from "../kit/index.ts";
import { stored } from "./stored.ts";
import { answer, DIRECTORY, idOf, item, meta, prompt, spawned, writeRollout } from "./test/rollouts.ts";

const exchange = (text) => [...prompt(text), ...answer("Done")];
const read = async (path) => stored.read(await stored.inFile(path), scratch());
const promptsOf = ({ record }) => record.sessions.map(({ turns }) => turns.map((turn) => turn.prompt));

/** A zstd frame that holds its bytes as they are, in one block. */
function pack(path) {
  const bytes = readFileSync(path);
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  head.writeUIntLE(bytes.length * 8 + 1, 6, 3);
  writeFileSync(`${path}.zst`, Buffer.concat([head, bytes]));
  rmSync(path);
}

test("a folder's own threads are listed from CODEX_HOME, the latest first, and nothing there changes", async () => {
  const CODEX_HOME = scratch();
  const [day, next] = ["2026/01/31", "2026/02/01"].map((date) => join(CODEX_HOME, "sessions", date));
  writeRollout(day, [meta(1), prompt("continued"), spawned("a", 4), answer("Done")]);
  utimesSync(writeRollout(next, [meta(2), exchange("older")]), 1, 1);
  pack(writeRollout(next, [meta(3, { cwd: "/elsewhere" }), exchange("packed")]));
  pack(writeRollout(next, [meta(4, { parent_thread_id: idOf(1) }), exchange("Look")]));
  writeFileSync(join(next, `rollout-2026-02-01T00-00-00-${idOf(5)}.jsonl`), "\0\0\0");
  writeJsonLines(join(CODEX_HOME, "session_index.jsonl"), [{ id: idOf(1), thread_name: "A title" }]);
  const [env, before] = [{ CODEX_HOME, HOME: scratch() }, contentsOf(CODEX_HOME)];
  const sessions = await stored.recent(DIRECTORY, 9, env);
  expect(sessions.map(({ title }) => title)).toEqual(["A title", "older"]);
  expect(await stored.withId(idOf(3), env)).toMatchObject([{ title: "packed", directory: "/elsewhere" }]);
  const whole = await stored.read(sessions[0], scratch());
  expect([promptsOf(whole), whole.record.sessions[0].title, whole.warnings]).toEqual([
    [["continued"], ["Look"]],
    "A title",
    [],
  ]);
  expect(contentsOf(CODEX_HOME)).toEqual(before);
});

test("a file's ids lead only to its own subagents beside it", async () => {
  const [folder, elsewhere] = [scratch(), scratch()];
  const child = (number) => [meta(number, { parent_thread_id: idOf(1) }), exchange(`child ${number}`)];
  const upwards = item("SubAgentActivity", { agent_thread_id: `../${basename(elsewhere)}` });
  const path = writeRollout(folder, [meta(1), prompt("go"), ...[2, 3, 4].map((n) => spawned(`c${n}`, n)), upwards]);
  writeRollout(folder, child(2));
  writeRollout(folder, [meta(3), exchange("another session")]);
  const outside = writeRollout(elsewhere, child(4));
  symlinkSync(outside, join(folder, basename(outside)));
  const whole = await read(path);
  expect([promptsOf(whole), whole.warnings]).toEqual([[["go"], ["child 2"]], [expect.stringContaining("lacks 2")]]);
});

test("a thread that was forked, undone, compacted and cut off is read as far as it is whole", async () => {
  const folder = scratch();
  const first = [meta(1, { forked_from_id: idOf(9), history_base: {} }), ...exchange("one")];
  const path = writeRollout(folder, [...first, exchange("taken back")]);
  const later = writeRollout(
    folder,
    [meta(1), exchange("two"), item("ContextCompaction"), item("Novelty")],
    first.length,
  );
  appendFileSync(later, '{"type":"event_m');
  const { record, warnings } = await read(path);
  expect(record.sessions[0].turns.map(({ prompt, undone }) => [prompt, undone])).toEqual([
    ["one", undefined],
    ["taken back", true],
    ["two", undefined],
  ]);
  expect(warnings).toEqual(
    [/^rollout.*cut off/, /fork/, /compacted/, /Novelty/].map((text) => expect.stringMatching(text)),
  );
});

test("another program's file is no session, and an older Codex's is refused with advice", async () => {
  const folder = join(scratch(), "files");
  mkdirSync(folder);
  expect(await stored.inFile(writeJsonLines(join(folder, "a.jsonl"), [{ type: "user" }]))).toBeUndefined();
  await expect(read(writeRollout(folder, [meta(1, { history_mode: undefined })]))).rejects.toThrow("migrate-rollouts");
});
