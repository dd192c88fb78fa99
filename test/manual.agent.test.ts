import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { OPENCODE_V2 } from "./helpers/agents.mjs";
import { ROOT, scratch } from "./helpers/cli.ts";
import { follow, readerPath } from "./helpers/manual.ts";
import { PAGES } from "./helpers/markdown.ts";
import { userHome } from "./helpers/user-home.ts";

const LONG = { timeout: 600_000 };

/** A reader in a clone. Given `replies`, they have set up OpenCode with a model of their own, which says those. */
async function reader(replies) {
  const cwd = scratch();
  cpSync(join(ROOT, "recordings"), join(cwd, "recordings"), { recursive: true });
  const user = replies && (await userHome(replies));
  const own = user ? { ...user.env, OPENCODE_DB: user.databasePath } : { HOME: scratch() };
  return { cwd, env: { ...own, PATH: readerPath() } };
}

// scripts/check-install.mjs runs this test on an installed package, and picks it by the word "tutorial".
test("the tutorial works from an empty folder, with no key", LONG, async () => {
  const folder = await follow("docs/tutorial.md", { cwd: scratch(), env: { HOME: scratch(), PATH: readerPath() } });
  expect(readFileSync(join(folder, "port.gif"), "latin1")).toMatch(/^GIF89a/);
});

test("the README's commands work for a reader with a model of their own", LONG, async () => {
  await follow("README.md", await reader([{ text: "It adds up numbers." }]));
});

const NOTED = "## Unreleased\n\n- Fixed: empty files no longer crash the parser.\n";

/** The guides that expect more of their reader than a clone. */
const READERS = {
  "docs/guides/skill.md": () =>
    reader([
      { tools: [{ name: "skill", input: { id: "keep-changelog" } }] },
      { tools: [{ name: "write", input: { path: "CHANGELOG.md", content: NOTED } }] },
      { text: "It is noted." },
    ]),
  "docs/guides/what-happened.md": async () => {
    const { cwd, env } = await reader([{ text: "It adds up numbers." }]);
    const unrecorded = promisify(execFile)(OPENCODE_V2, ["run", "--standalone", "Explain this repo"], { cwd, env });
    unrecorded.child.stdin.end();
    await unrecorded;
    return { cwd, env };
  },
};

test.for(PAGES.filter((page) => page.startsWith("docs/guides/")))("%s works", LONG, async (page) => {
  await follow(page, await (READERS[page] ?? reader)());
});
