import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE_CODE, CODEX, OPENCODE_V2 } from "./helpers/agents.mjs";
import { CLI, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { isLinuxWith } from "./helpers/programs.ts";
import { processesWith } from "./helpers/recording.ts";

const SCENARIO = recordingPath("three-agents.yaml");
const BINS = Object.entries({ opencode: OPENCODE_V2, "claude-code": CLAUDE_CODE, codex: CODEX });

/** One of the kernel's counters. Each protocol has a row of names and then a row of numbers. */
function counter(snmp, protocol, name) {
  const [names, values] = snmp.match(new RegExp(`^${protocol}:.*`, "gm")).map((row) => row.split(" "));
  return Number(values[names.indexOf(name)]);
}

// Only Linux can take the network away from a process. Elsewhere the suite still has to pass.
const isCutOff = isLinuxWith("unshare", "ip");

test(`one scenario passes on three agents${isCutOff ? " with no network, and none tries to reach anything but its model" : ""}`, {
  timeout: 600_000,
}, async () => {
  const [folder, TMPDIR] = [scratch(), scratch()];
  const bins = BINS.flatMap(([name, bin]) => ["--agent-bin", `${name}=${bin}`]);
  const run = [process.execPath, CLI, "run", SCENARIO, "-o", folder, "--max-cost", "9", ...bins];
  const script = 'ip link set lo up && "$@" >&2; cat /proc/net/snmp';
  const env = { ...process.env, TMPDIR };
  const [file, ...args] = isCutOff
    ? ["unshare", "-rn", "sh", "-c", script, "sh", ...run]
    : ["sh", "-c", '"$@" >&2', "sh", ...run];
  const { stdout, stderr } = spawnSync(file, args, {
    env,
    encoding: "utf8",
  });
  expect(stderr).toMatch(/codex\.1\.tuicast: .* --max-cost cannot count it[\s\S]*PASSED 3 of 3/);
  if (isCutOff) expect([counter(stdout, "Ip", "OutNoRoutes"), counter(stdout, "Tcp", "AttemptFails")]).toEqual([0, 0]);
  expect(processesWith(TMPDIR)).toEqual([]);
  const { variants } = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
  expect(variants.map(({ variant, cost }) => [variant.agent, typeof cost])).toEqual([
    ["claude-code", "number"],
    ["codex", "undefined"],
    ["opencode", "number"],
  ]);
  // Three versions of three agents are one suite, not leftovers of each other.
  const checked = await tuicast(["check", folder, "--rubric", SCENARIO, "--json"]);
  expect(JSON.parse(checked.stdout)).toMatchObject({ status: "passed", runs: 3, leftovers: [] });
});

test("the stored bundles of that scenario pass it", async () => {
  const bundles = BINS.map(([name]) => recordingPath(`${name}.tuicast`));
  expect((await tuicast(["check", ...bundles, "--rubric", SCENARIO])).stdout).toContain("PASSED 3 of 3");
});

test.each([
  [["--agent-bin", CODEX], "--agent-bin: it is for one agent, and the suite has claude-code, codex, opencode"],
  [["--agent-arg=--continue"], "--agent-arg: it is for one agent"],
  [["--agent-bin", "claude=x"], 'knows no agent "claude"'],
])("a flag that does not say which agent it is for is refused (%#)", async (flags, message) => {
  const { status, stderr } = await tuicast(["run", SCENARIO, "-o", scratch(), ...flags]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
