import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { causeOf, formatDuration } from "@tuicast/base";
import type { Verification } from "@tuicast/bundle";
import type { Scenario } from "@tuicast/scenario";
import { ProcessFamily } from "../processes.ts";
import { copyTree } from "./tree.ts";

const DEFAULT_TIME_LIMIT = 120;
/** Test runners sum up at the end, so that is the part which is kept. */
const OUTPUT_LENGTH = 64 * 1024;
/** How long output may trail the last process. */
const DRAIN_MS = 1000;

export interface VerifyOptions {
  cwd: string;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

type Ending = Pick<Verification, "exitCode" | "error" | "output">;

async function execute(command: string, seconds: number, { cwd, env, signal }: VerifyOptions): Promise<Ending> {
  const family = new ProcessFamily(true);
  // One pipe for both streams keeps their order.
  const child = spawn("/bin/sh", ["-c", 'exec /bin/sh -c "$1" 2>&1', "sh", command], {
    cwd,
    env: { ...process.env, ...env, ...family.env, PWD: cwd },
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  await once(child, "spawn");
  family.adopt(child.pid as number);
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-OUTPUT_LENGTH);
  });
  const drained = once(child.stdout, "close");
  const limit = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const ending = await once(child, "exit", { signal: signal ? AbortSignal.any([signal, limit]) : limit }).then(
    ([exitCode, killer]) => (killer ? { error: `it was ended by ${killer}` } : { exitCode }),
    () => ({ error: limit.aborted ? `it ran past its time limit of ${formatDuration(seconds)}` : "it was stopped" }),
  );
  await family.end();
  await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  return { ...ending, output: stripVTControlCharacters(output).toWellFormed() };
}

/** Copies the hidden tests in and runs them. Whatever happens is a result, and no process is left behind. */
export async function verify(
  { copy, run: command, timeout = DEFAULT_TIME_LIMIT }: NonNullable<Scenario["verify"]>,
  options: VerifyOptions,
): Promise<Verification> {
  const start = performance.now();
  let ending: Ending;
  try {
    if (copy) await copyTree(copy, options.cwd);
    ending = await execute(command, timeout, options);
  } catch (error) {
    ending = { error: `it could not start: ${causeOf(error)}`, output: "" };
  }
  return { command, passed: ending.exitCode === 0, seconds: Math.round(performance.now() - start) / 1000, ...ending };
}
