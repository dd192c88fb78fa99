import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { commandNames, output, ROOT } from "./helpers/cli.ts";
import { INSTALLS, outputPattern } from "./helpers/manual.ts";
import { anchorsOf, codeBlocksOf, commandsIn, linksOf, PAGES, readPage } from "./helpers/markdown.ts";

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const broken = linksOf(page)
    .filter((link) => !/^https?:/.test(link))
    .filter((link) => {
      const [file, anchor] = link.split("#");
      const target = file ? posix.join(posix.dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});

test("the README's table lists every page", () => {
  const table = readPage("README.md").match(/^\|.*/gm).join("\n");
  expect(PAGES.filter((page) => page !== "README.md" && !table.includes(`](${page})`))).toEqual([]);
});

const commandsOf = (page) => codeBlocksOf(page).flatMap((block) => (block.language === "sh" ? commandsIn(block) : []));

test("every example uses commands and flags that exist", async () => {
  const help = {};
  for (const name of await commandNames()) help[name] = (await output([name, "--help"])).split(/[\s,]+/);
  const unknown = PAGES.flatMap((page) =>
    commandsOf(page).flatMap((command) => {
      const [, name, rest] = /^tuicast (\w+)(.*?)( -- | [|&>]|$)/.exec(command) ?? [];
      const flags = rest?.match(/(?<= )--[a-z][\w-]*/g) ?? [];
      return name && !(help[name] && flags.every((flag) => help[name].includes(flag))) ? `${page}: ${command}` : [];
    }),
  );
  expect(unknown).toEqual([]);
});

test("CI runs the README's commands that are not tuicast's", () => {
  // The install check runs the tutorial's own lines, from a copy of the checkout.
  const inCi = [...readPage(".ci/run").split("\n"), ...commandsOf("docs/tutorial.md")];
  expect(readPage(".ci/run")).toMatch(/^npm run test:install .* tutorial\b/m);
  expect(inCi).toEqual(expect.arrayContaining(commandsOf("README.md").filter((command) => INSTALLS.test(command))));
});

test("the tutorial and the demo use the OpenCode that the tests run", () => {
  const { version } = JSON.parse(readPage("test/agents/node_modules/@opencode/cli/package.json"));
  expect(commandsOf("docs/tutorial.md").join("\n")).toContain(`@opencode/cli@${version}`);
  const { optionalDependencies } = JSON.parse(readPage("test/agents/demo/package.json"));
  expect(new Set(Object.values(optionalDependencies))).toEqual(new Set([version]));
});

test("a page's output may leave out only what it marks as left out", () => {
  const printed = "one  1.5s\ntwo\nthree (3)\n";
  for (const shown of ["one …\ntwo", "one 1.5s\n…\nthree (3)"]) expect(printed).toMatch(outputPattern(shown));
  for (const shown of ["one", "one …\nthree (3)", "two\n…\none …"]) expect(printed).not.toMatch(outputPattern(shown));
});

test("the skill has an example of every command", async () => {
  const skill = readPage("skills/tuicast/SKILL.md");
  expect((await commandNames()).filter((name) => !skill.includes(`tuicast ${name} `))).toEqual([]);
});
