// The examples in docs/api.md, as programs in a project that has tuicast installed.
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { transform } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, recordingPath, scratch } from "./helpers/cli.ts";

const guide = readFileSync(join(ROOT, "docs/api.md"), "utf8");
const examples = [...guide.matchAll(/^```ts\r?\n(.*?)^```/gms)].map(([, source]) => source);

/** These would start an agent, so only their types are checked. */
const needsAgent = (source) => /"vitest"|\breshoot\(/.test(source);

function project() {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/tuicast"), "junction");
  for (const name of ["vitest", "@types"]) {
    symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name), "junction");
  }
  copyFileSync(recordingPath("sum-medium.tuicast"), join(cwd, "run.tuicast"));
  return cwd;
}

const node = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd });

test("every example in the guide to the library has sound types", async () => {
  const cwd = project();
  const files = examples.map((_, index) => `example-${index + 1}.mts`);
  for (const [index, file] of files.entries()) writeFileSync(join(cwd, file), examples[index]);
  const flags = "--noEmit --ignoreConfig --strict --skipLibCheck --module nodenext --target es2023".split(" ");
  const result = await node(cwd, join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, ...files).catch((e) => e);
  expect([files.length > 5, result.stdout, result.code]).toEqual([true, "", undefined]);
});

test.each(examples.filter((source) => !needsAgent(source)))(
  "an example prints what its comments say (%#)",
  async (source) => {
    const cwd = project();
    writeFileSync(join(cwd, "example.mjs"), (await transform(source, { loader: "ts" })).code);
    const promised = [...source.matchAll(/; \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
    expect(await node(cwd, "example.mjs")).toEqual({ stdout: promised, stderr: "" });
  },
);
