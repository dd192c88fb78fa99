import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { memorySource } from "@tuicast/asciicast";
import { InputError } from "@tuicast/base";
import { jsonSource, readBundle, readBytes, recordSchema, validate } from "@tuicast/bundle/file";
import { joinRun, openRecording, summarize, transcript } from "@tuicast/replay";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import yazl from "yazl";
import { json, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { hasProgram } from "./helpers/programs.ts";
import { sampleBundle, sampleRecord } from "./helpers/sample-bundle.ts";
import { inTerminal } from "./helpers/terminal.ts";

const clean = await sampleBundle();
const cleanBytes = readFileSync(clean);
const whole = async (path) => {
  const { manifest, record, cast } = await readBundle(path);
  return { manifest, record, cast: String(await readBytes(cast)) };
};
const expected = await whole(clean);
const FILES = {
  "manifest.json": JSON.stringify(expected.manifest),
  "terminal.cast": expected.cast,
  "session.json": String(await readBytes(jsonSource(sampleRecord(), ""))),
};

/** `patch` edits the finished bytes, to make what no zip writer would. */
async function zipped(files, { patch = (bytes) => bytes, ...options } = {}) {
  const zip = new yazl.ZipFile();
  for (const [name, text] of Object.entries(files))
    if (text !== undefined) zip.addBuffer(Buffer.from(text), name, options);
  zip.end();
  return scratchFile("b.zip", patch(await buffer(zip.outputStream)));
}

const replacing = (from, to) => (bytes) => Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");
const inside = (folder) => Object.fromEntries(Object.entries(FILES).map(([name, text]) => [folder + name, text]));
const withManifest = (fields) => ({ ...FILES, "manifest.json": JSON.stringify({ ...expected.manifest, ...fields }) });

function unzipped() {
  const folder = join(scratch(), "run");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Sets the size that the zip's directory declares for a member. */
const declaring = (name, size) => (bytes) => {
  bytes.writeUInt32LE(size, bytes.lastIndexOf(name) - 22);
  return bytes;
};

describe("a bundle opens the same", () => {
  test.each([
    ["unzipped", unzipped],
    ["stored without compression", () => zipped(FILES, { compress: false })],
    ["as zip64", () => zipped(FILES, { forceZip64Format: true })],
    ["zipped by Finder", () => zipped({ ...inside("é/"), "__MACOSX/é/._manifest.json": "x", "é/.DS_Store": "x" })],
    ["zipped by PowerShell", () => zipped(inside("out/run/"), { patch: replacing("out/run/", "out\\run\\") })],
    ["with members it doesn't know", () => zipped({ ...FILES, "notes.txt": "x", "more/manifest.json": "x" })],
  ])("%s", async (_name, make) => {
    expect(await whole(await make())).toEqual(expected);
  });

  test.runIf(hasProgram("zip") && hasProgram("unzip"))("after unzip and zip -r, but not with a password", async () => {
    const cwd = scratch();
    execFileSync("unzip", ["-q", clean, "-d", "run"], { cwd });
    execFileSync("zip", ["-qr", "again.zip", "run"], { cwd });
    execFileSync("zip", ["-qr", "-P", "word", "locked.zip", "run"], { cwd });
    expect(await whole(join(cwd, "again.zip"))).toEqual(expected);
    await expect(readBundle(join(cwd, "locked.zip"))).rejects.toThrow("manifest.json is locked with a password");
  });

  test("from standard input", async () => {
    expect(await json(["info", "-"], { input: cleanBytes })).toEqual(await json(["info", clean]));
  });

  test("with fields it doesn't know, which are kept", async () => {
    expect((await whole(await zipped(withManifest({ later: [1] })))).manifest.later).toEqual([1]);
  });
});

describe("a bundle is refused, with its cause", () => {
  const withRecord = (text) => sampleBundle({ members: { "session.json": memorySource(text, "record") } });
  test.each([
    ["its end is missing", () => scratchFile("b", cleanBytes.subarray(0, -30))],
    ["terminal.cast is damaged: its SHA-256", () => zipped({ ...FILES, "terminal.cast": `${expected.cast}\n` })],
    ["session.json is damaged: its SHA-256", () => zipped({ ...FILES, "session.json": "{}" })],
    ["session.json is missing", () => zipped({ ...FILES, "session.json": undefined })],
    ["lists no terminal.cast", () => zipped(withManifest({ members: {} }))],
    [
      "manifest.json is damaged: its CRC-32",
      () => zipped(FILES, { compress: false, patch: replacing("agent", "agenz") }),
    ],
    ["manifest.json is damaged: turns must be of type array", () => zipped(withManifest({ turns: 2 }))],
    ["session.json is damaged: Unexpected end", () => withRecord('{"sessions":')],
    ["format 4 is newer than this tuicast reads (3). Update", () => zipped({ "manifest.json": '{"format":4}' })],
    ["its manifest.json is that of something else", () => zipped({ "manifest.json": '{"name":"app"}' })],
    ["It holds out/run.tuicast, which opens", () => zipped({ "out/run.tuicast": cleanBytes })],
    ["It holds run.tuicast, which opens", () => dirname(clean)],
    ["holds 2 bundles", () => zipped({ ...inside("a/"), ...inside("b/") })],
    [
      "holds session.json twice",
      () => zipped({ ...FILES, "session.jsoX": "{}" }, { patch: replacing("jsoX", "json") }),
    ],
    ["limit of 1000 members", () => zipped({ ...FILES, ...Array(1000).fill("") }, { compress: false })],
    [
      "terminal.cast is past the limit of 2 GiB",
      () => zipped(FILES, { patch: declaring("terminal.cast", 2 ** 31 + 1) }),
    ],
    ["session.json is past the limit of 256 MiB", () => zipped(FILES, { patch: declaring("session.json", 2 ** 29) })],
    ["manifest.json is past the limit of 16 MiB", () => zipped({ "manifest.json": Buffer.alloc(2 ** 24 + 1) })],
    [
      "terminal.cast is damaged: too many bytes",
      () => zipped({ ...FILES, "terminal.cast": Buffer.alloc(2 ** 25) }, { patch: declaring("terminal.cast", 100) }),
    ],
    ["nested past the limit", () => withRecord("[".repeat(1e5))],
    ["past the limit of 4 million values", () => withRecord(`[${"{},".repeat(3e6)}1]`)],
  ])("%s", async (message, make) => {
    const error = await readBundle(await make()).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  });

  test("a million wrong sessions are refused in a small heap", async () => {
    const path = await withRecord(`{"sessions":[${"{},".repeat(1e6)}{}]}`);
    const { status, stderr } = await tuicast(["info", path], { env: { NODE_OPTIONS: "--max-old-space-size=256" } });
    expect(stderr).toContain("session.json is damaged: sessions[0].id must be of type string");
    expect(status).toBe(2);
  });

  test.each(["../evil", "/z/evil", "..\\evil"])("a member named %s is written nowhere", async (name) => {
    const path = await zipped({ ...FILES, "zz/evil": "x" }, { patch: replacing("zz/evil", name) });
    const cwd = join(dirname(path), "work");
    mkdirSync(cwd);
    const { status, stderr } = await tuicast(["export", path, "-o", "a.cast"], { cwd });
    expect(stderr).toMatch(/the bundle is damaged: (invalid relative|absolute) path/);
    expect([status, readdirSync(dirname(path), { recursive: true })]).toEqual([2, ["b.zip", "work"]]);
  });

  test("a member of a folder is never read through a link or from outside", async () => {
    const folder = unzipped();
    const members = { ...expected.manifest.members, "../outside": expected.manifest.members["session.json"] };
    writeFileSync(join(folder, "../outside"), FILES["session.json"]);
    writeFileSync(join(folder, "manifest.json"), withManifest({ members })["manifest.json"]);
    await expect((await readBundle(folder)).member("../outside")).rejects.toThrow("is missing");
    rmSync(join(folder, "session.json"));
    symlinkSync("../outside", join(folder, "session.json"));
    await expect(readBundle(folder)).rejects.toThrow("session.json is missing");
  });
});

test("a member that fails while it is packed leaves no file", async () => {
  const folder = scratch();
  const failing = {
    name: "db",
    size: 1,
    open: () => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error("gone")) }) }),
  };
  await expect(sampleBundle({ members: { "session.db": failing }, folder })).rejects.toThrow("gone");
  expect(readdirSync(folder)).toEqual([]);
});

describe("properties", () => {
  const refusal = (error) => void expect(error).toBeInstanceOf(InputError);

  test("a bundle with damaged bytes is refused, or reads exactly as before", () => {
    const path = join(scratch(), "damaged.tuicast");
    const changes = fc.array(fc.tuple(fc.integer({ min: 0, max: cleanBytes.length - 1 }), fc.nat(255)), {
      minLength: 1,
      maxLength: 3,
    });
    return fc.assert(
      fc.asyncProperty(changes, async (list) => {
        const bytes = Buffer.from(cleanBytes);
        for (const [at, value] of list) bytes[at] = value;
        writeFileSync(path, bytes);
        expect((await whole(path).catch(refusal)) ?? expected).toEqual(expected);
      }),
    );
  });

  /** Copies of `value` in which one field, at any depth, is something else or gone. */
  const mutated = (value) =>
    fc.tuple(fc.nat(), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined })).map(([pick, other]) => {
      let count = 0;
      JSON.stringify(value, (_key, field) => ++count && field);
      let index = 0;
      return JSON.stringify(value, (_key, field) => (index++ === pick % count ? other : field)) ?? "";
    });

  test("a changed record is refused, or has a transcript", () =>
    fc.assert(
      fc.asyncProperty(mutated(sampleRecord()).filter(Boolean), (text) =>
        Promise.resolve()
          .then(() => validate(recordSchema, JSON.parse(text), "session.json"))
          .then((record) => void expect(transcript({ record, run: joinRun({ record }) })).not.toBe(""), refusal),
      ),
    ));

  test("a changed manifest is refused, or has a summary", () => {
    const folder = unzipped();
    return fc.assert(
      fc.asyncProperty(mutated(expected.manifest), async (text) => {
        writeFileSync(join(folder, "manifest.json"), text);
        await openRecording(folder).then(
          async (recording) => expect((await summarize(recording)).cols).toBe(80),
          refusal,
        );
      }),
    );
  });
});

describe("export to .cast", () => {
  test("gives a bundle's cast as v3, with its markers and times", async () => {
    const path = join(scratch(), "out.cast");
    await output(["export", clean, "-o", path]);
    const { markers, duration } = await json(["info", clean]);
    expect(await json(["info", path])).toMatchObject({ castVersion: 3, markers, duration });
    expect(await output(["frame", path, "--at", "5"])).toBe("> ask one\n$ echo one\n");
  });

  test.runIf(hasProgram("asciinema"))("gives a v2 cast that asciinema plays to the same screen", async () => {
    const [source, path] = [recordingPath("opencode/v2-low.cast"), join(scratch(), "out.cast")];
    await output(["export", source, "-o", path, "-f", "asciicast-v2"]);
    const script = 'asciinema play -s 1000 "$0" && echo PLAYED && exec cat';
    const terminal = inTerminal(["sh", "-c", script, path], { env: { ASCIINEMA_CONFIG_HOME: scratch() } });
    await terminal.waitFor("PLAYED");
    expect(terminal.received()).toContain("total: 18");
    expect(terminal.screen()).toContain((await output(["frame", source, "--at", "last"])).trim());
  });
});
