import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/helpers/cli.ts";
import { findStartable } from "./version-managers.ts";

test("a shim that needs the user's home gives way to what its manager names, and is a fault without that", async () => {
  const home = scratch();
  const program = (name, body) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return join(home, name);
  };
  const real = program("installs/agent", "echo 1.2.3");
  program(".asdf/shims/agent", 'exec "$HOME/installs/agent" "$@"');
  const env = { HOME: home, PATH: join(home, ".asdf/shims") };
  const names = { command: "agent", title: "Agent", installAdvice: "" };
  const find = () => findStartable(names, { env, scenario: {}, cwd: scratch() }, { ...env, HOME: scratch() });
  await expect(find()).rejects.toThrow("--agent-bin");
  program(".asdf/shims/asdf", `[ "$*" = "which agent" ] && echo ${real}`);
  expect(await find()).toEqual({ version: "1.2.3", path: real });
});
