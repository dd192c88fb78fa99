import type { CastEvent, CastHeader } from "./types.ts";

/** Version 2 is for asciinema before 3.0, which is what Linux distributions still ship. */
export type WrittenVersion = 2 | 3;

export function encodeHeader(header: CastHeader, version: WrittenVersion = 3): string {
  const { cols, rows, terminalType: type, env } = header;
  const theme = header.theme && { fg: header.theme.fg, bg: header.theme.bg, palette: header.theme.palette.join(":") };
  const fields = {
    version,
    ...(version === 3
      ? { term: { cols, rows, type, version: header.terminalVersion, theme } }
      : { width: cols, height: rows, theme }),
    timestamp: header.timestamp === undefined ? undefined : Math.floor(header.timestamp),
    idle_time_limit: header.idleTimeLimit,
    command: header.command,
    title: header.title,
    env: version === 2 && type ? { ...env, TERM: type } : env,
  };
  return `${JSON.stringify(fields, (_key, value) => (typeof value === "string" ? value.toWellFormed() : value))}\n`;
}

/** Turns events into lines. For v3 it rounds the times and writes their differences, so that the error never adds up. */
export class EventEncoder {
  private milliseconds = 0;
  private readonly halfPairs = { o: "", i: "", m: "", r: "", x: "" };

  constructor(private readonly version: WrittenVersion = 3) {}

  encode({ time, code, data }: CastEvent): string {
    const now = Math.max(this.milliseconds, Math.round(time * 1000));
    const seconds = ((this.version === 3 ? now - this.milliseconds : now) / 1000).toFixed(3);
    this.milliseconds = now;
    return `[${seconds}, "${code}", ${JSON.stringify(this.wellFormed(code, data))}]\n`;
  }

  /** asciinema rejects a lone surrogate, so half a pair waits for the next event of its stream. */
  private wellFormed(code: CastEvent["code"], data: string): string {
    const text = this.halfPairs[code] + data;
    const endsInHalf = (code === "o" || code === "i") && (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
    this.halfPairs[code] = endsInHalf ? text.slice(-1) : "";
    return (endsInHalf ? text.slice(0, -1) : text).toWellFormed();
  }
}

/** A whole cast as strict asciicast text. */
export async function* encodeCast(
  header: CastHeader,
  batches: AsyncIterable<CastEvent[]> | Iterable<CastEvent[]>,
  version: WrittenVersion = 3,
): AsyncGenerator<string> {
  yield encodeHeader(header, version);
  const encoder = new EventEncoder(version);
  for await (const batch of batches) yield batch.map((event) => encoder.encode(event)).join("");
}
