import { bundleFile, sessionOf, toolCall, turnOf } from "./bundle.ts";
import { castFile } from "./cli.ts";

/**
 * The bundle of an agent that prints each prompt, call, result and answer on a row of its own. A turn is `{ prompt, calls,
 * answer }`. A call is a command, or `{ command, output, seconds, exitCode }`; it takes a second unless it says otherwise.
 */
export function madeRun(turns, { size = "40x12", session, manifest, hasRecord = true } = {}) {
  const events = [];
  let time = 0;
  const print = (seconds, text) => {
    time += seconds;
    events.push([time, "o", `${text.replaceAll("\n", "\r\n")}\r\n`]);
    return time;
  };
  const partOf = (call) => {
    const {
      command = call,
      name = "shell",
      output = `out of ${command}`,
      seconds = 1,
      ...more
    } = typeof call === "string" ? {} : call;
    const start = print(1, `$ ${command}`);
    return toolCall(name, { input: { command }, output, start, end: print(seconds, output) - 0.125, ...more });
  };
  print(0.5, "ready");
  const spans = [];
  const recorded = turns.map(({ prompt = "go", calls = [], answer = "done", ...more }) => {
    const start = print(1, `> ${prompt}`) - 0.125;
    const parts = calls.map(partOf);
    const end = print(1, answer);
    spans.push({ prompt: start - 0.25, start, end });
    return turnOf(prompt, [...parts, { type: "text", text: answer, start: end - 0.25, end }], { start, end, ...more });
  });
  return bundleFile(castFile(size, events), {
    manifest: { turns: spans, end: time, ...manifest },
    sessions: hasRecord ? [sessionOf(recorded, session)] : undefined,
  });
}

/** Two runs of one task. The second is wider and slower, makes an extra call, and ends with a test that fails. */
export async function goodAndBad({ output = "FAIL: 2 + 2" } = {}) {
  const good = [{ prompt: "fix it", calls: ["look", { command: "test", output: "all pass" }], answer: "fixed" }];
  const calls = [{ command: "look", seconds: 6 }, "wander", { command: "test", output, exitCode: 1 }];
  return [
    await madeRun(good),
    await madeRun([{ prompt: "fix it", calls, answer: "gave up", outcome: "failed" }], { size: "50x14" }),
  ];
}
