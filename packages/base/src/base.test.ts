import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, scratchFile } from "../../../test/helpers/cli.ts";
import * as base from "./index.ts";

describe("units", () => {
  test.each([
    ["12.5", 12.5],
    [".5s", 0.5],
    ["500ms", 0.5],
    ["1m20s", 80],
    [" 1M 20 S ", 80],
    ["1h2m3s", 3723],
    ["1:20", 80],
    ["90:00.5", 5400.5],
    ["1:02:03", 3723],
  ])("%j is %d seconds", (text, seconds) => expect(base.parseDuration(text)).toBe(seconds));

  test.each(["", "s", "-1", "1,5", "1 2", "1:60", "1:2", "1:60:00", "1s1m", "1e3"])("%j is no duration", (text) => {
    expect(base.parseDuration(text)).toBeUndefined();
  });

  test("durations are written so that they read back", () => {
    expect([0, 4.26, 59.96, 80, 14400].map(base.formatDuration)).toEqual(["0s", "4.3s", "1m", "1m20s", "4h"]);
  });

  test("a number may have its unit, and no other", () => {
    const read = [" 1.5X ", ".5", "2.", "2 ×", "2px", "-1", "x"].map((text) => base.parseNumber(text, "[x×]"));
    expect(read).toEqual([1.5, 0.5, 2, 2, undefined, undefined, undefined]);
  });

  test("a count of bytes rounds up into the next unit", () => {
    expect([999, 1500, 999_999, 2e9].map(base.formatBytes)).toEqual(["999 B", "1.5 kB", "1 MB", "2 GB"]);
  });

  test("sizes are read as people type them, up to the limit", () => {
    expect(["120x36", "120X36", " 120 × 36"].map(base.parseSize)).toEqual(Array(3).fill({ cols: 120, rows: 36 }));
    expect(base.parseSize("120")).toBeUndefined();
    expect(() => base.checkScreenSize({ cols: 1001, rows: 2 }, "a.cast:1")).toThrow(/^a.cast:1: .*1001x2.*1000x500/);
  });
});

describe("recorded text", () => {
  const hostile = "a\x1b[2J\x9b\u202eb\r\n\tc";

  test("cannot drive a terminal", () => {
    expect(base.safeText(hostile)).toBe("a␛[2J\\u009b\\u202eb\n\tc");
    expect(base.safeJson(hostile)).toMatch(/^[ -~]+$/);
    expect(JSON.parse(base.safeJson(hostile))).toBe(hostile);
  });

  test("is cut to one line, and never inside a character", () => {
    expect([base.safeLine(" a\n b "), base.safeLine("ab🚀cd", 4)]).toEqual(["a b", "ab…"]);
  });

  test("is shortened without leaving half a character", () => {
    expect([base.shortened("abc", 3), base.shortened("ab🚀", 3)]).toEqual(["abc", "ab\ufffd…"]);
  });

  test("is one word on a command line", () => {
    expect(["a/b.cast", "", "it's $x"].map(base.shellQuote)).toEqual(["a/b.cast", "''", `'it'\\''s $x'`]);
  });

  test.each([
    ["a.b (c)", "x a.b (c)", true],
    ["a.b", "axb", false],
    ["a ", "a", false],
    ["é x", "e\u0301\u00a0x", true],
    [{ equals: "18" }, " 18\n", true],
    [{ equals: "18" }, "1\n18", false],
    [{ regex: "^1\\d$" }, "1\n18", true],
  ])("%j against %j is %s", (match, text, result) => expect(base.matchesText(match, text)).toBe(result));

  test("on a screen, equals means a whole row", () => {
    const pattern = base.screenPattern({ equals: "18" });
    expect(["a\n  18\nb", "118"].map((screen) => pattern.test(screen))).toEqual([true, false]);
  });
});

test("files are told apart by as few of their folders as it takes", () => {
  const paths = [join("runs", "low", "1.tuicast"), join("runs", "high", "1.tuicast")];
  expect(base.distinctNames(paths)).toEqual(["low/1.tuicast", "high/1.tuicast"]);
});

describe("writing a file", () => {
  test("leaves the old one and no draft if it fails", async () => {
    const path = scratchFile("out.txt", "old");
    const failing = async (draft) => {
      writeFileSync(draft, "half");
      throw new Error("stop");
    };
    await expect(base.writeAtomically(path, failing)).rejects.toThrow("stop");
    expect([readFileSync(path, "utf8"), readdirSync(dirname(path))]).toEqual(["old", ["out.txt"]]);
  });

  test("makes the folders, or names the file and the cause", async () => {
    const path = join(scratch(), "a/b.txt");
    await base.writeWholeFile(path, "new");
    expect(readFileSync(path, "utf8")).toBe("new");
    await expect(base.writeWholeFile(join(path, "c/d"), "")).rejects.toThrow(/c\/d: cannot write: part of the path/);
    await expect(base.writeWholeFile(dirname(path), "")).rejects.toThrow("not a regular file");
  });

  test("follows a link, and keeps a private file private", async () => {
    const path = scratchFile("out.txt", "old");
    const link = join(scratch(), "link.txt");
    chmodSync(path, 0o600);
    symlinkSync(path, link);
    await base.writeWholeFile(link, "new");
    expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o600]);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
  });

  test("never replaces an edit list with something else", async () => {
    const path = scratchFile("story.yaml", "cut: 1..2\n");
    await expect(base.writeWholeFile(path, "new")).rejects.toThrow("it holds an edit list, which would be lost");
  });

  test("never replaces a member of an unzipped bundle", async () => {
    const path = scratchFile("session.json", "{}");
    writeFileSync(join(dirname(path), "terminal.cast"), "");
    await expect(base.writeWholeFile(path, "new")).rejects.toThrow("it holds a recording, which would be lost");
  });

  test("replaces a bundle only when told to", async () => {
    const path = scratchFile("run.tuicast", "");
    await expect(base.refuseToReplace(path, false)).rejects.toThrow("--overwrite");
    await expect(base.refuseToReplace(path, true)).resolves.toBeUndefined();
  });
});

test.each([
  ["Could not locate the bindings file. Tried:\n → build/addon.node", "Could not locate the bindings file"],
  ["Cannot find module 'a.js'\nRequire stack:\n- b.js", "Cannot find module 'a.js'"],
  ["The file is damaged.", "The file is damaged"],
])("the brief cause of %j fits in a sentence", (message, cause) => {
  expect(base.briefCauseOf(new Error(message))).toBe(cause);
});
