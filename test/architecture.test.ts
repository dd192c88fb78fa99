import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AGENTS, program } from "@tuicast/agents";
import { expect, test } from "vitest";
import { ROOT, scratch } from "./helpers/cli.ts";

function treeOf(files) {
  const root = scratch();
  for (const [path, text] of Object.entries({ "cli/src/empty.ts": "", "packages/base/src/empty.ts": "", ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

test("the check names each rule that is broken, and only those", () => {
  const broken = {
    "cli/src/a.ts": ['import { a } from "@tuicast/replay";', "cli may not import replay"],
    "packages/grade/src/a.ts": ['import type {\n  A,\n} from "@tuicast/recorder";', "grade may not import recorder"],
    "packages/replay/src/a.ts": ['await import("@tuicast/render");', "replay may not import render"],
    "packages/render/src/a.ts": ['export * from "../../grade/src/a.ts";', "it reaches into grade by a path"],
    "packages/player/src/a.ts": ['import "node:fs";', "may not use Node"],
    "packages/agents/one/a.ts": ['import "../two/a.ts";', "may import the kit, but not"],
    "packages/recorder/src/pty.ts": ['import { spawn } from "node-pty";', "may only be loaded on demand"],
    "packages/terminal/src/a.ts": ['import { coreOf } from "./xterm/core.ts";', "xterm's private fields"],
    "packages/redact/src/a.ts": ['throw new Error("x");', "make errors with inputError"],
  };
  const naming = [..."abcdef"].map((name) => [`packages/base/src/${name}.ts`, "// for One"]);
  const files = [...Object.entries(broken).map(([path, [text]]) => [path, text]), ...naming];
  const script = join(ROOT, "scripts/check-architecture.mjs");
  const { status, stdout } = spawnSync(process.execPath, [script, treeOf(Object.fromEntries(files))], {
    encoding: "utf8",
  });
  expect([status, stdout.trim().split("\n").length]).toEqual([1, Object.keys(broken).length + 1]);
  for (const [path, [, fault]] of Object.entries(broken))
    expect(stdout).toMatch(new RegExp(`^${path}: .*${fault}`, "m"));
  expect(stdout).toContain("6 files outside its folder name one");
});

test("the linter refuses a cycle, even one of types", () => {
  const { vcs, ...config } = JSON.parse(readFileSync(join(ROOT, "biome.json"), "utf8"));
  const cwd = treeOf({
    "biome.json": JSON.stringify(config),
    "cli/src/a.ts": 'import type { B } from "./b.ts";\nexport type A = B[];\n',
    "cli/src/b.ts": 'import type { A } from "./a.ts";\nexport type B = { a: A };\n',
  });
  const { status, stderr } = spawnSync(join(ROOT, "node_modules/.bin/biome"), ["lint"], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("noImportCycles")]);
});

test.each([...AGENTS, program].map(({ name }) => name))(
  "the adapter %s has a folder and a conformance test",
  (name) => {
    const folder = join(ROOT, "packages/agents", name);
    expect(existsSync(folder) && readdirSync(folder)).toContainEqual(
      expect.stringMatching(/^conformance\..*test\.ts$/),
    );
  },
);
