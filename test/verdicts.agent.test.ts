import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { ROOT, scratch, tuicast } from "./helpers/cli.ts";
import { scenarioFile } from "./helpers/recording.ts";

const fixture = (name) => join(ROOT, "test/fixtures/scenarios", `${name}.yaml`);

test("OpenCode 2 has MCP calls and patches in its record, and --resume tells it from 1.x, which has them too", async () => {
  const folder = scratch();
  const run = (opencode, ...scenarios) =>
    tuicast(["run", ...scenarios, "-o", folder, "-j", "2", "--resume", "--opencode", opencode]);
  const second = await run(OPENCODE_V2, fixture("mcp"), fixture("patch"));
  expect([second.status, second.stdout]).toEqual([0, expect.stringContaining("The model was scripted")]);
  expect((await run(OPENCODE_V2, fixture("patch"))).stderr).toContain("recorded earlier");

  // 1.x calls an MCP tool directly.
  const script = [
    { stall: 2, tools: [{ name: "shop_lookup", input: { item: "x" } }, { name: "shop_wipe" }] },
    { text: "7" },
  ];
  const direct = scenarioFile({ ...parse(readFileSync(fixture("mcp"), "utf8")), script });
  const first = await run(OPENCODE_V1, direct, fixture("patch"));
  expect(first.status, first.stdout + first.stderr).toBe(0);
  expect(first.stderr).toMatch(/patch\.1\.tuicast: it is of opencode 2\.\S+, not 1\.\S+, so it is recorded again/);
}, 480_000);
