import { stripVTControlCharacters } from "node:util";
import { asSeen } from "@tuicast/base";
import { rootTurns } from "@tuicast/bundle";
import type { Frame, Row } from "@tuicast/terminal";
import { watchWindow } from "./screen.ts";
import type { Call, Subject } from "./subject.ts";

// Joins the record to the frames: which lines of tool output ever stood on screen as a row of their own.

export interface Noise {
  lines: number;
  /** How many of them each call put there. */
  byCall: Map<Call, number>;
  /** The first frame with the most of them, and their rows. */
  worst?: { frame: Frame; rows: number[] };
}

/** The times that one text was printed, and how many of them have been seen. */
interface Printed {
  calls: Call[];
  counted: number;
}

/** Without white space, which the interface lays out as it likes. */
function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}

/** The text beside the gutter, up to where the block's background ends and a sidebar may begin. */
function besideGutter(row: Row, gutter: string): string | undefined {
  const offset = row.text.indexOf(gutter);
  if (offset < 0) return undefined;
  const from = row.columnAt(offset + gutter.length);
  let text = "";
  for (let col = from; col < row.cols && row.bg(col) === row.bg(from); col++) text += row.chars(col);
  return squeezed(asSeen(text));
}

export function watchNoise(subject: Subject): () => Noise {
  const { calls, record, recording } = subject;
  const gutter =
    recording.manifest?.agent?.toolOutputGutter ??
    subject.lacks("the mark of a row of tool output", "the manifest names none");
  // A line that is too long for its row is wrapped or cut, so lines are known by their start.
  const keyLength = Math.max(8, Math.floor(recording.cast.header.cols * 0.6));
  const keysOf = (text: string): string[] =>
    asSeen(stripVTControlCharacters(text))
      .split(/[\r\n]/)
      .map((line) => squeezed(line).slice(0, keyLength))
      .filter(Boolean);

  const printed = new Map<string, Printed>();
  for (const call of calls) {
    for (const key of keysOf(call.output)) {
      if (!printed.has(key)) printed.set(key, { calls: [], counted: 0 });
      printed.get(key)?.calls.push(call);
    }
  }

  // A prompt stands behind the same gutter. It appears between its typing and the first call of its turn.
  const prompts = rootTurns(record).map((turn, index) => {
    const { prompt: from = 0, end = 0 } = recording.manifest?.turns[index] ?? {};
    const firstCall = calls.find(({ start = -1 }) => start >= from)?.start ?? end;
    return { keys: new Set(keysOf(turn.prompt)), from, to: Math.min(firstCall, end) };
  });
  const isPrompt = (key: string, time: number): boolean =>
    prompts.some(({ keys, from, to }) => time >= from && time < to && keys.has(key));

  const texts = new WeakMap<Row, string | undefined>();
  const rowsByKey = ({ lines }: Frame): Map<string, number[]> => {
    for (const line of lines) if (!texts.has(line)) texts.set(line, besideGutter(line, gutter));
    const found = new Map<string, number[]>();
    for (const [row, line] of lines.entries()) {
      const own = texts.get(line)?.slice(0, keyLength);
      if (!own) continue;
      const withWraps = lines.slice(row, row + 3).map((part) => texts.get(part) ?? "");
      const wrapped = withWraps.join("").slice(0, keyLength);
      const key = printed.has(own) || wrapped.length < keyLength ? own : wrapped;
      if (printed.has(key)) found.set(key, [...(found.get(key) ?? []), row]);
    }
    return found;
  };

  const noise: Noise = { lines: 0, byCall: new Map() };
  let before: Map<string, number[]> | undefined;
  const finish = watchWindow(subject, (frame) => {
    const now = rowsByKey(frame);
    const rows: number[] = [];
    for (const [key, keyRows] of now) {
      const line = printed.get(key) as Printed;
      let appeared = isPrompt(key, frame.time) ? 0 : keyRows.length - (before?.get(key)?.length ?? 0);
      for (; appeared > 0; appeared--) {
        const call = line.calls[line.counted];
        if (!call || (call.start ?? 0) > frame.time) break;
        line.counted++;
        noise.lines++;
        noise.byCall.set(call, (noise.byCall.get(call) ?? 0) + 1);
      }
      if (line.counted) rows.push(...keyRows.slice(-line.counted));
    }
    if (rows.length > (noise.worst?.rows.length ?? 0)) noise.worst = { frame, rows };
    before = now;
    return printed.size === 0;
  });
  return () => {
    finish();
    return noise;
  };
}
