// A program written against a release keeps working. The fixtures were taken from the release, and nothing leaves them.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "./helpers/cli.ts";
import { exportsOf, flagsOf, keysOf, resultOf } from "./helpers/interface.ts";

const FOLDER = join(ROOT, "test/fixtures/release-1");
const released = JSON.parse(readFileSync(join(FOLDER, "interface.json"), "utf8"));
const missing = (promised, present) => promised.filter((fact) => !present.includes(fact));

describe.concurrent("of release 1,", () => {
  test.each(Object.entries(released.flags))("%s has every flag", async (command, flags) => {
    expect(missing(flags, await flagsOf(command))).toEqual([]);
  });

  test.each(Object.entries(released.results))("%s has its exit status and JSON fields", async (line, promised) => {
    const { status, fields } = await resultOf(line);
    expect([status, missing(promised.fields, fields)]).toEqual([promised.status, []]);
  });

  test.each(Object.entries(released.keys))("a %s file has every key and choice", (name, keys) => {
    expect(missing(keys, keysOf(name))).toEqual([]);
  });

  test("the library has every export", async () => {
    expect(missing(released.exports, await exportsOf())).toEqual([]);
  });

  test("a program that uses every type and option compiles", async () => {
    const args = ["node_modules/typescript/bin/tsc", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext"];
    const result = await new Promise((resolve) => {
      execFile(process.execPath, [...args, join(FOLDER, "program.mts")], { cwd: ROOT }, (error, stdout) =>
        resolve([error?.code, stdout]),
      );
    });
    expect(result).toEqual([undefined, ""]);
  });
});
