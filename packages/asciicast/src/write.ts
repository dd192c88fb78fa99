import type { CastEvent, CastHeader } from "./types.ts";

export function encodeHeader(header: CastHeader): string {
  const { cols, rows, theme } = header;
  const fields = {
    version: 3,
    term: {
      cols,
      rows,
      type: header.terminalType,
      version: header.terminalVersion,
      theme: theme && { fg: theme.fg, bg: theme.bg, palette: theme.palette.join(":") },
    },
    timestamp: header.timestamp === undefined ? undefined : Math.floor(header.timestamp),
    idle_time_limit: header.idleTimeLimit,
    command: header.command,
    title: header.title,
    env: header.env,
  };
  return `${JSON.stringify(fields)}\n`;
}

/** Turns events into v3 lines. It rounds the times and writes their differences, so that the error never adds up. */
export class EventEncoder {
  private milliseconds = 0;
  private readonly halfPairs = { o: "", i: "", m: "", r: "", x: "" };

  encode({ time, code, data }: CastEvent): string {
    const now = Math.max(this.milliseconds, Math.round(time * 1000));
    const interval = ((now - this.milliseconds) / 1000).toFixed(3);
    this.milliseconds = now;
    return `[${interval}, "${code}", ${JSON.stringify(this.wellFormed(code, data))}]\n`;
  }

  /** asciinema rejects a lone surrogate, so half a pair waits for the next event of its stream. */
  private wellFormed(code: CastEvent["code"], data: string): string {
    const text = this.halfPairs[code] + data;
    const endsInHalf = (code === "o" || code === "i") && (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
    this.halfPairs[code] = endsInHalf ? text.slice(-1) : "";
    return (endsInHalf ? text.slice(0, -1) : text).toWellFormed();
  }
}

/** A whole cast as strict asciicast v3 text. */
export async function* encodeCast(
  header: CastHeader,
  batches: AsyncIterable<CastEvent[]> | Iterable<CastEvent[]>,
): AsyncGenerator<string> {
  yield encodeHeader(header);
  const encoder = new EventEncoder();
  for await (const batch of batches) yield batch.map((event) => encoder.encode(event)).join("");
}
