import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratchFile } from "../../../test/helpers/cli.ts";
import { listFromPs, listProcesses } from "./process-list.ts";
import { ProcessFamily } from "./processes.ts";

async function started(script, list) {
  const family = new ProcessFamily(true, list);
  const env = { PATH: process.env.PATH, ...family.env };
  const child = spawn("sh", ["-c", script], { detached: true, env, stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(child, "exit");
  family.adopt(child.pid);
  const [printed] = await once(child.stdout, "data");
  return { family, child, exited, printed: String(printed) };
}

function psThat(script) {
  const path = scratchFile("ps", `#!/bin/sh\n${script}\n`);
  chmodSync(path, 0o755);
  return path;
}

test.concurrent.each([
  ["works", () => "ps", false],
  ["is missing", () => "/no/such/ps", true],
  ["fails", () => psThat("echo 'ps: unknown option' >&2; exit 1"), true],
  ["lists nothing", () => psThat("echo usage"), true],
])("a program gets its time to quit where ps %s", async (_, ps, isUnlisted) => {
  const path = ps();
  const script = "trap 'trap \"\" HUP; sleep 0.6; exit 7' HUP; echo ready; read line";
  const { family, exited } = await started(script, () => listFromPs(path));
  await family.end();
  expect([await exited, family.isUnlisted]).toEqual([[7, null], isUnlisted]);
});

test("a daemon whose environment cannot be read is ended, since it was seen with its parent", async () => {
  const seen = new Set();
  const withoutEnvironments = async () => {
    const all = await listFromPs();
    for (const { pid } of all) seen.add(pid);
    return all.map((one) => ({ ...one, environment: () => "" }));
  };
  const parent = `console.log(String(require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" }).pid));
    process.stdin.on("end", process.exit).resume()`;
  const { family, child, exited, printed } = await started(`"${process.execPath}" -e '${parent}'`, withoutEnvironments);
  const daemon = Number(printed);
  await vi.waitFor(() => expect(seen).toContain(daemon), { timeout: 60_000 });
  child.stdin.end();
  await exited;
  await family.end();
  expect((await listProcesses()).map(({ pid }) => pid)).not.toContain(daemon);
});
