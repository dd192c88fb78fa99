import { expect, test } from "vitest";
import { AGENTS } from "../packages/agents/list.ts";
import { commandNames, output } from "./helpers/cli.ts";

test("every command's --help has an example, whose flags it lists", async () => {
  const commands = await commandNames();
  expect(commands).toEqual(expect.arrayContaining(["record", "export", "doctor"]));
  for (const command of commands) {
    const [usage, examples = ""] = (await output([command, "--help"])).split(/^Examples?:$/m);
    const own = examples.match(new RegExp(`tuicast ${command}\\b.*?(?= -- | [|&>]|$)`, "gm"));
    expect(own, command).not.toBeNull();
    for (const flag of own.join(" ").match(/(?<= )--[a-z][\w-]*/g) ?? []) expect(usage, command).toContain(flag);
  }
});

// The names are written out there, so that the help loads no adapter.
test.each(["record", "run", "import"])("the help of %s --agent names every agent", async (command) => {
  const [help] = /^ +--agent <.*?(?=^ +-)/ms.exec(await output([command, "--help"]));
  expect(AGENTS.map(({ name }) => name).filter((name) => !help.includes(name))).toEqual([]);
});
