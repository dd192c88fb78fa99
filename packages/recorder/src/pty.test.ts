import { expect, test } from "vitest";
import { loadPty, Pty } from "./pty.ts";

async function started(command, { echo = false, onData = () => {} } = {}) {
  const chunks = [];
  const launch = { command, cwd: "/", env: { PATH: process.env.PATH }, echo };
  const pty = new Pty(await loadPty(), launch, { cols: 80, rows: 24 }, (bytes) => {
    chunks.push(bytes);
    onData();
  });
  return { pty, printed: pty.exited.then(() => Buffer.concat(chunks).toString()) };
}

const COUNTED = Array.from({ length: 20000 }, (_, index) => `${index + 1}\r\n`).join("");

test("a fast program loses no output as it exits, in 100 runs", async () => {
  for (let run = 0; run < 100; run++) expect(await (await started(["seq", "1", "20000"])).printed).toBe(COUNTED);
});

test("nor does it when the reader is slow", async () => {
  const onData = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  for (let run = 0; run < 5; run++)
    expect(await (await started(["seq", "1", "20000"], { onData })).printed).toBe(COUNTED);
});

test("input sent at once is held until echo is off", async () => {
  for (let run = 0; run < 20; run++) {
    const { pty, printed } = await started(["sh", "-c", 'read line; echo "got $line"']);
    pty.write("early\r");
    expect(await printed).toBe("got early\r\n");
  }
});

test("a megabyte of input arrives whole", async () => {
  const script = "stty raw; echo ready; head -c 1000000 | wc -c";
  let isSent = false;
  const onData = () => {
    if (!isSent) run.pty.write("x".repeat(1_000_000));
    isSent = true;
  };
  const run = await started(["sh", "-c", script], { onData });
  expect(await run.printed).toMatch(/\b1000000\s/);
});

test("writing and resizing after the exit do nothing", async () => {
  const { pty } = await started(["sh", "-c", "kill -TERM $$"]);
  expect(await pty.exited).toEqual({ status: 143, signal: "SIGTERM" });
  expect(() => [pty.write("late"), pty.resize({ cols: 10, rows: 10 })]).not.toThrow();
});
