import { expect, test } from "vitest";
import { output } from "./helpers/cli.ts";

test("every command's --help has an example, whose flags it lists", async () => {
  const listing = (await output(["--help"])).split("Commands:")[1].split("\n\n")[0];
  const commands = [...listing.matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(["record", "export", "doctor"]));
  for (const command of commands) {
    const [usage, examples = ""] = (await output([command, "--help"])).split(/^Examples?:$/m);
    const own = examples.match(new RegExp(`tuicast ${command}\\b.*?(?= -- | [|&>]|$)`, "gm"));
    expect(own, command).not.toBeNull();
    for (const flag of own.join(" ").match(/(?<= )--[a-z][\w-]*/g) ?? []) expect(usage, command).toContain(flag);
  }
});
