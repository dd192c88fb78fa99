import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { atMost, figure, LONG_CAST, measure, parseFloor, repeatedCast, scratchPath, tuicast } from "../measure.mjs";

/** The model's name, which the long cast shows in nearly every frame. */
const SECRET = "Demo Model";
const WORD = "swordfish";
const LOG_LINES = 20_000;
const KEYS = 10_000;

/** A log that scrolls through a 120x36 terminal, a line an event. */
function logCast(name, count, line) {
  const events = Array.from({ length: count }, (_, index) => [index / 100, "o", `${line(index)}\r\n`]);
  const lines = [{ version: 2, width: 120, height: 36 }, ...events].map((item) => `${JSON.stringify(item)}\n`);
  writeFileSync(scratchPath(name), lines.join(""));
  return scratchPath(name);
}

function madeUpKey(index) {
  const noise = createHash("sha512").update(String(index)).digest("base64").replace(/\W/g, "");
  return index % 2 ? `pushing with ghp_${noise.slice(0, 36)}` : `SERVICE_${index}_TOKEN=${noise.slice(0, 40)}`;
}

/** Secrets in this process's variables would add a pass to `--check`. */
const sealed = (job) => ["env", "-i", ...job];

export default async function ({ quick }) {
  const longer = repeatedCast(10);
  const log = logCast("log.cast", LOG_LINES, (index) => `[${index}] compiled src/part${index}.ts for ${WORD} in 12 ms`);
  const keys = logCast("keys.cast", KEYS, madeUpKey);
  const copy = scratchPath("copy.cast");
  const check = (cast) => sealed(tuicast("redact", cast, "--check"));
  const redact = (cast, ...flags) => sealed(tuicast("redact", cast, ...flags, "-o", copy, "--overwrite"));
  const { floor, checkLog, redactLog, redactKeys, ...costs } = measure(
    {
      floor: parseFloor(),
      checkLog: check(log),
      redactLog: redact(log, "--secret", WORD),
      redactKeys: redact(keys),
      "redact --check, the long cast": check(LONG_CAST),
      "redact, the long cast": redact(LONG_CAST, "--secret", SECRET),
      "redact, ten times as long": redact(longer, "--secret", SECRET),
      "export to .cast with its warning, the long cast": sealed(
        tuicast("export", LONG_CAST, "-o", copy, "--overwrite"),
      ),
      "export to .cast with its warning, ten times as long": sealed(
        tuicast("export", longer, "-o", copy, "--overwrite"),
      ),
    },
    { runs: quick ? 1 : 3 },
  );
  const both = `${figure(redactLog.cpu)} s and ${figure(checkLog.cpu)} s`;
  return [
    ...Object.entries(costs).map(([measure, { cpu, peakMb }]) => ({
      measure,
      value: `${figure(cpu / floor.cpu)} × the parse floor (${figure(cpu)} s, ${figure(peakMb)} MB)`,
    })),
    atMost("redact, a word on each of 20,000 lines", redactLog.cpu / checkLog.cpu, 3, "× --check", both),
    atMost("redact, 10,000 different secrets", redactKeys.peakMb, 400, "MB", `${figure(redactKeys.cpu)} s`),
  ];
}
