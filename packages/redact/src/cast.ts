import type { CastEvent, CastHeader } from "@tuicast/asciicast";
import { formatLimit, inputError, LIMITS } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import { withCovers } from "./covers.ts";
import type { Masker } from "./masker.ts";
import { Painter } from "./painter.ts";
import { PrintedText } from "./printed.ts";
import type { Place, Visit } from "./secret.ts";
import { type Step, stepsOf } from "./steps.ts";
import { splitString } from "./tokens.ts";

const BATCH_EVENTS = 500;

export function inCast(part: string, time?: number): Place {
  return { member: Member.cast, part, time };
}

export function visitHeader(header: CastHeader, visit: Visit): CastHeader {
  const field = (text: string | undefined): string | undefined => text && visit(text, inCast("header"));
  const { terminalType, terminalVersion, command, title, env } = header;
  return {
    ...header,
    terminalType: field(terminalType),
    terminalVersion: field(terminalVersion),
    command: field(command),
    title: field(title),
    env: env && Object.fromEntries(Object.entries(env).map((pair) => pair.map(field))),
  };
}

/** Visits a step's markers and what its sequences carry: titles, links, clipboard text, status reports. */
export function visitLabels({ tokens, events, time }: Step, visit: Visit): void {
  for (const token of tokens) {
    if (token.kind !== "string") continue;
    const [opening, content, terminator] = splitString(token.data);
    const part = /^\x1b\][012];/.test(opening) ? "title" : "escape sequence";
    token.data = opening + visit(content, inCast(part, time)) + terminator;
  }
  for (const event of events) {
    if (event.code === "m" || event.code === "x") event.data = visit(event.data, inCast("marker", event.time));
  }
}

/** All that was typed, as one text: a secret arrives a key at a time. */
async function maskedInput({ cast, name }: Recording, masker: Masker): Promise<string> {
  let text = "";
  const ends: [offset: number, time: number][] = [];
  for await (const batch of cast.events()) {
    for (const { code, data, time } of batch) {
      if (code !== "i") continue;
      text += data;
      ends.push([text.length, time]);
    }
    if (text.length > LIMITS.castLineBytes) {
      throw inputError(
        "past-limit",
        `${name}: the recorded input is past the limit of ${formatLimit(LIMITS.castLineBytes)}`,
      );
    }
  }
  return masker.mask(text, (offset) => inCast("input", ends.find(([end]) => end > offset)?.[1]));
}

/** The cast's events with every known secret masked. Without `paints`, secrets are only noted and output is empty. */
export async function* maskedEvents(
  recording: Recording,
  masker: Masker,
  paints: boolean,
  onProgress?: (share: number) => void,
): AsyncGenerator<CastEvent[]> {
  const { matcher, report } = masker;
  const input = await maskedInput(recording, masker);
  const painter = paints ? new Painter(recording.cast.header) : undefined;
  const printedText = new PrintedText(matcher);
  let typed = 0;
  let batch: CastEvent[] = [];
  for await (const step of withCovers(stepsOf(recording, onProgress), matcher)) {
    const { time, covers, events, lastOutput } = step;
    const printed = printedText.find(step);
    for (const { secret, row } of covers) report.note(secret, { ...inCast("screen", time), row: row + 1 });
    for (const { secret } of printed) report.note(secret, inCast("output", time));
    visitLabels(step, masker.visit);
    painter?.paint(step, printed);
    for (const event of events) {
      if (event.code === "i") {
        typed += event.data.length;
        event.data = input.slice(typed - event.data.length, typed);
      }
      batch.push(event);
    }
    if (step.size && lastOutput.data) batch.push(lastOutput);
    if (batch.length >= BATCH_EVENTS) {
      yield batch;
      batch = [];
    }
  }
  yield batch;
}
