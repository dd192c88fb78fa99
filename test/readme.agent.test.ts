import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { OPENCODE_V2 } from "./helpers/agents.ts";
import { CLI, ROOT, scratch } from "./helpers/cli.ts";
import { inTerminal } from "./helpers/terminal.ts";
import { userHome } from "./helpers/user-home.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const commands = [...read("README.md").matchAll(/^```sh\n([^`]*)```/gm)]
  .flatMap(([, block]) => block.trim().split("\n"))
  .map((line) => line.replace(/\s+#.*/, ""));

test("the README's tuicast commands work, in order, for a user with a model of their own", {
  timeout: 600_000,
}, async () => {
  const user = await userHome([{ text: "It adds up numbers." }]);
  const [bin, cwd] = [scratch(), scratch()];
  symlinkSync(CLI, join(bin, "tuicast"));
  symlinkSync(OPENCODE_V2, join(bin, "opencode"));
  cpSync(join(ROOT, "recordings"), join(cwd, "recordings"), { recursive: true });
  const env = { ...user.env, PATH: bin + delimiter + user.env.PATH, OPENCODE_DB: user.databasePath };
  const ours = commands.filter((command) => command.startsWith("tuicast "));
  expect(ours.length).toBeGreaterThan(5);
  for (const command of ours) {
    const terminal = inTerminal(["sh", "-c", command], { cwd, env });
    if (command.startsWith("tuicast scrub")) {
      await terminal.waitFor(/frame \d/i);
      terminal.send("q");
    }
    expect((await terminal.exited).status, `${command}\n${terminal.screen()}`).toBe(0);
    const output = / -o (\S+)/.exec(command)?.[1];
    if (output) expect(existsSync(join(cwd, output)), command).toBe(true);
  }
});

test("CI runs the README's other commands", () => {
  // The install is proved from a copy of the checkout, into a prefix of its own.
  const inCi = (command) =>
    command.startsWith('npm install -g --install-links "git+file:') ? "npm run test:install" : command;
  const others = commands.filter((command) => !command.startsWith("tuicast ")).map(inCi);
  expect(read(".ci/run").split("\n")).toEqual(expect.arrayContaining(others));
});
