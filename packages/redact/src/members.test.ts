import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parsePattern } from "@tuicast/base";
import { frameAt, openRecording } from "@tuicast/replay";
import { findOnScreen, frameText } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { bundleFile, sessionOf, turnOf } from "../../../test/helpers/bundle.ts";
import { castFile, scratch } from "../../../test/helpers/cli.ts";
import { githubKey, membersOf, tracesIn } from "../../../test/helpers/secrets.ts";
import { Sqlite } from "../../../test/helpers/sqlite.ts";
import { redact } from "./index.ts";

const { key, body } = githubKey();
const masked = `ghp_${"*".repeat(36)}`;

async function redacted(bundle, options, events = []) {
  const [copy, warnings] = [join(scratch(), "copy.tuicast"), []];
  const original = await openRecording(await bundleFile(castFile("30x2", events), bundle));
  const findings = await redact(original, copy, { ...options, onWarning: (warning) => warnings.push(warning) });
  const recording = await openRecording(copy);
  const places = findings.flatMap(({ places }) => places.map(({ member, part }) => `${member} ${part}`));
  return { original, recording, members: await membersOf(copy), places, warnings };
}

const native = (name, content, entry) => ({
  members: { [name]: content },
  manifest: { nativeMembers: { [name]: entry } },
});

function database(sql) {
  const database = new Sqlite(join(scratch(), "test.db"));
  database.exec(`PRAGMA secure_delete = OFF; ${sql}`).close();
  return readFileSync(database.name);
}

const rowsOf = (bytes) => new Sqlite(bytes).prepare("SELECT * FROM log").raw().all();

describe("a JSON Lines member", () => {
  const lines = (content, options, entry) =>
    redacted(native("log.jsonl", content, { kind: "jsonl", ...entry }), options);

  test("hides nothing behind escapes, and keeps the bytes of other lines and of line ends", async () => {
    const escaped = [...key].map((char) => `\\u00${char.charCodeAt(0).toString(16)}`).join("");
    const { members, places } = await lines(`{ "n": 1.0 }\n\n{"a":{"b":"${escaped}"}}\r\n"${escaped}"\n`);
    expect(String(members["log.jsonl"])).toBe(`{ "n": 1.0 }\n\n{"a":{"b":"${masked}"}}\r\n"${masked}"\n`);
    expect(places).toEqual(["log.jsonl line 3: a.b", "log.jsonl line 4"]);
  });

  test("is still JSON where a secret has a quote, starts like an escape, or is a number in a tool's input", async () => {
    const content = [{ text: 'pa"ss\\word' }, { text: "a\nothing" }, { input: { pin: 4711 }, tokens: 4711 }];
    const secrets = ['pa"ss\\word', "nothing", "4711"];
    const { members } = await lines(content.map((line) => JSON.stringify(line)).join("\n"), { secrets });
    expect(
      String(members["log.jsonl"])
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual([{ text: "**********" }, { text: "a\nothing" }, { input: { pin: "****" }, tokens: 4711 }]);
  });

  test("is searched as text in a line that is torn, even within a character", async () => {
    const torn = (text) => Buffer.from(`{"text":"é ${text}"}\n{"text":"${text} é`).subarray(0, -1);
    expect((await lines(torn(key))).members["log.jsonl"]).toEqual(torn(masked));
  });

  test("keeps its format's own words in its keyword fields, and nothing else there", async () => {
    const content = (word, text) => `{"stop":"tool_use","text":"${word}"}\n{"stop":"${text}"}`;
    const { members } = await lines(content("tool_use", key), { secrets: ["tool_use"] }, { keywordFields: ["stop"] });
    expect(String(members["log.jsonl"])).toBe(content("********", masked));
  });

  test("is left out and unlisted if it is not text", async () => {
    const { members, recording, warnings } = await lines(gzipSync(key));
    expect([members["log.jsonl"], recording.manifest.nativeMembers]).toEqual([undefined, {}]);
    expect(warnings).toEqual([expect.stringMatching(/log.jsonl cannot be searched.*line 1 is not text/)]);
  });
});

describe("a SQLite member", () => {
  test("of any name is rebuilt, and its free pages are reported", async () => {
    const deleted = githubKey("deleted");
    const bytes = database(`CREATE TABLE log (text); INSERT INTO log VALUES ('${key}');
      INSERT INTO log VALUES ('${"old ".repeat(3000)}${deleted.key} ${"old ".repeat(200)}'); DELETE FROM log WHERE rowid = 2`);
    const { members, places } = await redacted(native("log.sqlite", bytes, { kind: "sqlite" }));
    expect(rowsOf(members["log.sqlite"])).toEqual([[masked]]);
    expect(tracesIn(members["log.sqlite"].toString("latin1"), deleted.body)).toEqual([]);
    expect(places).toEqual(["log.sqlite log.text", "log.sqlite free pages"]);
  });

  test.for([
    ["the manifest's", { "session.db": { kind: "sqlite", keywordFields: ["result"] } }, ["*********", "succeeded"]],
    ["the first release's, if it lists none", undefined, ["succeeded", "*********"]],
  ])("has as its keyword columns %s", async ([, nativeMembers, row]) => {
    const bytes = database(
      "CREATE TABLE log (idle_outcome, result); INSERT INTO log VALUES ('succeeded', 'succeeded')",
    );
    const bundle = { members: { "session.db": bytes }, manifest: { nativeMembers } };
    const { members, recording } = await redacted(bundle, { secrets: ["succeeded"] });
    expect([rowsOf(members["session.db"]), recording.manifest.nativeMembers]).toEqual([[row], nativeMembers]);
  });
});

describe("the copy's list of native members", () => {
  test("follows a masked name, and keeps kinds and field names", async () => {
    const entry = { kind: "jsonl", keywordFields: ["stop_reason"] };
    const bundle = native(`${key}.log`, "{}", { ...entry, later: key });
    const { recording, members } = await redacted(bundle, { secrets: ["jsonl", "stop_reason"] });
    expect(recording.manifest.nativeMembers).toEqual({ [`${masked}.log`]: { ...entry, later: masked } });
    expect([String(members[`${masked}.log`]), tracesIn(String(members["manifest.json"]), body)]).toEqual(["{}", []]);
  });

  test("keeps an unknown kind if it is text, and drops it otherwise", async () => {
    const { recording, members } = await redacted({
      members: { "a.xml": `<a>${key}</a>`, "session.db": gzipSync(key) },
      manifest: { nativeMembers: { "a.xml": { kind: "xml" }, "session.db": { kind: "later" } } },
    });
    expect(recording.manifest.nativeMembers).toEqual({ "a.xml": { kind: "xml" } });
    expect([String(members["a.xml"]), members["session.db"]]).toEqual([`<a>${masked}</a>`, undefined]);
  });

  test("warns where masking gives two members one name", async () => {
    const { warnings } = await redacted({ members: { [key]: "a", [githubKey(2).key]: "b" } });
    expect(warnings).toEqual([expect.stringContaining(`two members are named ${masked}`)]);
  });
});

describe("a pattern means what it does to grep", () => {
  test.each([
    ["/h\\p{L}llo/", "say héllo", "say *****", "say *****"],
    ["h\\p{L}llo", "say he\u0301llo", "say *****", "say ******"],
    ["/HE\u0301LLO/i", "say héllo", "say *****", "say *****"],
    ["open sesame", "say open\u00a0sesame", "say ***********", "say ***********"],
    ["^\\w+ 한글$", `say ${"한글".normalize("NFD")}`, "********", "**********"],
  ])("%s in %j, on screen and in the record", async (pattern, text, onScreen, inRecord) => {
    const options = { patterns: [pattern], rules: false };
    const shown = await redacted({}, options, [text]);
    expect(findOnScreen(await frameAt(shown.original), parsePattern(pattern, { bare: "regex" }))).toHaveLength(1);
    expect(frameText(await frameAt(shown.recording))).toBe(onScreen);
    const { recording } = await redacted({ sessions: [sessionOf([turnOf(text, [])])] }, options);
    expect(recording.record.sessions[0].turns[0].prompt).toBe(inRecord);
  });

  test("in output that scrolled past unseen", async () => {
    const { members } = await redacted({}, { patterns: ["héllo"] }, ["a he\u0301llo b\r\n\r\n\r\nend"]);
    expect(String(members["terminal.cast"])).toContain('"a ***** b\\r\\n');
  });
});
