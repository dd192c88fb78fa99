import {
  asFields,
  causeOf,
  type Fields,
  formatLimit,
  inputError,
  LIMITS,
  type Progress,
  parseJson,
  safeLine,
  type Warn,
  warnOnce,
} from "@tuicast/base";
import { EventChecker } from "./events.ts";
import { readHeader } from "./header.ts";
import { checkJsonShape } from "./json.ts";
import { checkSource, readLines } from "./lines.ts";
import type { ByteSource, Cast, CastEvent } from "./types.ts";

const BLANK_OR_COMMENT = /^\s*(#|$)/;
/** A line shorter than this cannot exhaust the stack or the heap, so it skips `checkJsonShape`. */
const HARMLESS_LINE_LENGTH = 2 ** 17;

async function firstLine(source: ByteSource, warn: Warn): Promise<{ text: string; number: number }> {
  let number = 0;
  for await (const lines of readLines(source, warn)) {
    for (const text of lines) {
      number++;
      if (!BLANK_OR_COMMENT.test(text)) return { text, number };
    }
  }
  throw inputError("not-a-recording", `${source.name}: the file is empty`);
}

async function* lineEvents(
  source: ByteSource,
  version: 2 | 3,
  headerLine: number,
  warn: Warn,
  onProgress?: Progress,
): AsyncGenerator<CastEvent[]> {
  const placeOf = (line: number): string => `${source.name}:${line}`;
  const checker = new EventChecker(version === 3, placeOf, warn);
  let number = 0;
  // A broken line is forgiven only if it is the last, where a killed recorder leaves one.
  let broken: number | undefined;
  for await (const lines of readLines(source, warn, onProgress)) {
    const batch: CastEvent[] = [];
    for (const line of lines) {
      if (++number <= headerLine || (line[0] !== "[" && BLANK_OR_COMMENT.test(line))) continue;
      if (broken) throw inputError("damaged", `${placeOf(broken)}: this line is not valid JSON`);
      if (line.length > HARMLESS_LINE_LENGTH) checkJsonShape(line, placeOf(number));
      const value = parseJson(line);
      if (value === undefined) broken = number;
      const event = broken ? undefined : checker.check(value, number);
      if (event) batch.push(event);
    }
    if (batch.length) yield batch;
  }
  if (broken) warn(`${placeOf(broken)}: dropping the last line, which is cut off`);
}

/** v1 is one JSON document, often spread over many lines, so it is read whole. */
async function readDocument(source: ByteSource, warn: Warn): Promise<unknown> {
  let text = "";
  for await (const lines of readLines(source, warn)) {
    text += `${lines.join("\n")}\n`;
    if (text.length > LIMITS.castLineBytes) {
      const limit = formatLimit(LIMITS.castLineBytes);
      throw inputError(
        "past-limit",
        `${source.name}: line 1 is no asciicast header, and a v1 cast may not pass ${limit}`,
      );
    }
  }
  checkJsonShape(text, source.name);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw inputError(
      "not-a-recording",
      `${source.name}: not an asciicast: it is not valid JSON (${safeLine(causeOf(error))})`,
    );
  }
}

function readV1(fields: Fields, name: string, warn: Warn): Cast {
  const header = readHeader(fields, name, warn);
  if (!Array.isArray(fields.stdout)) throw inputError("damaged", `${name}: a v1 cast needs a "stdout" list`);
  const checker = new EventChecker(true, (index) => `${name}: stdout[${index}]`, warn);
  const events = fields.stdout.flatMap(
    (entry: unknown, index) => checker.check(Array.isArray(entry) ? [entry[0], "o", entry[1]] : entry, index) ?? [],
  );
  return {
    version: 1,
    header,
    async *events(onProgress) {
      yield events;
      onProgress?.(1);
    },
  };
}

/** Reads the header of an asciicast v1, v2 or v3 now, and its events on demand. Each warning is given once. */
export async function readCast(source: ByteSource, onWarning: Warn): Promise<Cast> {
  const warn = warnOnce(onWarning);
  await checkSource(source);
  const first = await firstLine(source, warn);
  const place = `${source.name}:${first.number}`;
  if (!first.text.trimStart().startsWith("{")) {
    throw inputError(
      "not-a-recording",
      `${place}: not a bundle or an asciicast: it starts with "${safeLine(first.text.slice(0, 30))}"`,
    );
  }
  checkJsonShape(first.text, place);
  const headerLine = parseJson(first.text);
  const fields = asFields(headerLine ?? (await readDocument(source, warn))) ?? {};
  const { version } = fields;
  if (version === 1) return { ...readV1(fields, source.name, warn), source };
  if (version !== 2 && version !== 3) {
    const found = typeof version === "number" ? `is version ${version}` : "has no version number";
    const code = typeof version === "number" ? "unsupported" : "not-a-recording";
    throw inputError(code, `${place}: not an asciicast v1, v2 or v3: the header ${found}`);
  }
  if (headerLine === undefined) throw inputError("damaged", `${place}: a v${version} header must be on one line`);
  return {
    version,
    header: readHeader(fields, place, warn),
    events: (onProgress) => lineEvents(source, version, first.number, warn, onProgress),
    source,
  };
}
