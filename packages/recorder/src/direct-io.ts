import { writeSync } from "node:fs";
import type { Readable } from "node:stream";

// A key and its echo cross three streams, whose queueing would take longer than all our own work on them.

/** Hands each read to `onBytes` as it is made, until the returned function is called. */
export function readDirectly(stream: Readable, onBytes: (bytes: Buffer) => void): () => void {
  const push = stream.push;
  for (let waiting = stream.read(); waiting !== null; waiting = stream.read()) onBytes(waiting);
  stream.push = (bytes: Buffer | null): boolean => {
    if (bytes === null) return push.call(stream, null);
    onBytes(bytes);
    return true;
  };
  stream.resume();
  return () => {
    stream.push = push;
  };
}

/** Writes to a terminal, which blocks. Whatever that fails to take goes the stream's own way. */
export function writeDirectly(terminal: NodeJS.WriteStream & { fd: number }, bytes: Buffer): void {
  let written = 0;
  try {
    written = writeSync(terminal.fd, bytes);
  } catch {
    // The stream retries, or reports the fault.
  }
  if (written < bytes.length) terminal.write(bytes.subarray(written));
}
