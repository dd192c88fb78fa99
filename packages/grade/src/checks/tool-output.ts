import { type Call, lineKeys, marksToolOutput, squeezed, toolOutputColumns } from "@tuicast/replay";
import type { Frame, Row } from "@tuicast/terminal";
import type { CheckContext } from "./context.ts";
import { watchWindow } from "./frames.ts";

// Finds which lines of tool output ever stood on screen as a row of their own.

export interface ShownOutput {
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

/** The text from a column on, up to where the block's background ends and a sidebar may begin. */
function blockText(row: Row, from: number): string {
  let text = "";
  for (let col = from; col < row.cols && row.bg(col) === row.bg(from); col++) text += row.chars(col);
  return squeezed(text);
}

export function watchToolOutput(context: CheckContext): () => ShownOutput {
  context.requireScreen();
  const { calls, recording } = context;
  const { agent, turns } = recording.run;
  const marks = marksToolOutput(agent)
    ? agent
    : context.lacks("the mark of a row of tool output", "the manifest names none");
  const keyLength = Math.max(8, Math.floor(recording.cast.header.cols * 0.6));
  const keysOf = (text: string): string[] => lineKeys(text, keyLength);

  const printed = new Map<string, Printed>();
  for (const call of calls) {
    for (const key of keysOf(call.output)) {
      if (!printed.has(key)) printed.set(key, { calls: [], counted: 0 });
      printed.get(key)?.calls.push(call);
    }
  }

  // A prompt stands behind the same gutter. It appears between its typing and the first call of its turn.
  const prompts = turns.map(({ span, recorded }) => {
    const { prompt: from = 0, end = 0 } = span ?? {};
    const firstCall = calls.find(({ start = -1 }) => start >= from)?.start ?? end;
    return { keys: new Set(keysOf(recorded?.prompt ?? "")), from, to: Math.min(firstCall, end) };
  });
  const isPrompt = (key: string, time: number): boolean =>
    prompts.some(({ keys, from, to }) => time >= from && time < to && keys.has(key));

  const known = new WeakMap<Row, string>();
  const rowsByKey = (frame: Frame): Map<string, number[]> => {
    const texts = toolOutputColumns(frame, marks).map((from, row) => {
      const line = frame.lines[row] as Row;
      if (from !== undefined && !known.has(line)) known.set(line, blockText(line, from));
      return from === undefined ? "" : (known.get(line) as string);
    });
    const found = new Map<string, number[]>();
    for (const [row, text] of texts.entries()) {
      const own = text.slice(0, keyLength);
      if (!own) continue;
      const wrapped = texts
        .slice(row, row + 3)
        .join("")
        .slice(0, keyLength);
      const key = printed.has(own) || wrapped.length < keyLength ? own : wrapped;
      if (printed.has(key)) found.set(key, [...(found.get(key) ?? []), row]);
    }
    return found;
  };

  const shown: ShownOutput = { lines: 0, byCall: new Map() };
  let before: Map<string, number[]> | undefined;
  const finish = watchWindow(context, (frame) => {
    const now = rowsByKey(frame);
    const rows: number[] = [];
    for (const [key, keyRows] of now) {
      const line = printed.get(key) as Printed;
      let appeared = isPrompt(key, frame.time) ? 0 : keyRows.length - (before?.get(key)?.length ?? 0);
      for (; appeared > 0; appeared--) {
        const call = line.calls[line.counted];
        if (!call || (call.start ?? 0) > frame.time) break;
        line.counted++;
        shown.lines++;
        shown.byCall.set(call, (shown.byCall.get(call) ?? 0) + 1);
      }
      if (line.counted) rows.push(...keyRows.slice(-line.counted));
    }
    if (rows.length > (shown.worst?.rows.length ?? 0)) shown.worst = { frame, rows };
    before = now;
    return printed.size === 0;
  });
  return () => {
    finish();
    return shown;
  };
}
