// Loaded into the scrubber by its benchmark. After each drawing, and on SIGUSR2, it sends the terminal a private OSC
// sequence with the process's CPU time and peak memory so far.
const { existsSync, readFileSync } = require("node:fs");

const write = process.stdout.write.bind(process.stdout);

const THREAD_TIMES = "/proc/thread-self/schedstat";

function usage(cause) {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const cpuMs = (userCPUTime + systemCPUTime) / 1000;
  // A key waits for this thread alone, not for those that compile beside it. Only Linux tells them apart.
  const threadMs = existsSync(THREAD_TIMES) ? Number.parseInt(readFileSync(THREAD_TIMES, "latin1"), 10) / 1e6 : cpuMs;
  return `\x1b]9999;${JSON.stringify({ cause, cpuMs, threadMs, peakMb: maxRSS / 1024 })}\x07`;
}

process.stdout.write = (text, ...rest) => {
  const result = write(text, ...rest);
  if (String(text).endsWith("\x1b[?2026l")) write(usage("drawing"));
  return result;
};
process.on("SIGUSR2", () => write(usage("asked")));
