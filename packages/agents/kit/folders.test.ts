import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/helpers/cli.ts";
import { writeFiles } from "../../../test/helpers/user-home.ts";
import { projectFolders } from "./folders.ts";
import { skillsIn } from "./skills.ts";

test.each([
  ["reaches up to its repository", "a/.git/HEAD", "a/b/c", {}, ["a", "a/b", "a/b/c"]],
  ["is the working folder alone without one", "a/README", "a/b/c", {}, ["a/b/c"]],
  ["does not take in a home that is a repository", ".git/HEAD", "a/b", {}, ["a/b"]],
  ["is nothing in the home itself", "README", "", {}, []],
  ["is the workspace alone, wherever that was made", "a/.git/HEAD", "a/b", { files: {} }, ["a/b"]],
])("a project %s", (_, file, folder, scenario, wanted) => {
  const HOME = writeFiles(scratch(), { [file]: "", "a/b/c/file": "" });
  const folders = projectFolders({ cwd: join(HOME, folder), env: { HOME }, scenario });
  expect(folders.map((path) => relative(HOME, path))).toEqual(wanted);
});

test("skills are found through links and named however their front matter is written", () => {
  const heads = ["name: demo", 'name: "demo" # ours', "description: a: b\r\nname: 'demo'\r", "name: >-\n  demo"];
  const files = heads.map((head, index) => [`${index}/SKILL.md`, `---\n${head}\n---\nname: other\n`]);
  const [installed, root] = [writeFiles(scratch(), Object.fromEntries(files)), scratch()];
  symlinkSync(installed, join(root, "linked"));
  symlinkSync(root, join(root, "loop"));
  expect(skillsIn(root).map(({ name }) => name)).toEqual(heads.map(() => "demo"));
});
