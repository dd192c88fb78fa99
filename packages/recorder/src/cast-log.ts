import { closeSync, openSync, writeFileSync } from "node:fs";
import { type CastEvent, type CastHeader, EventEncoder, encodeHeader } from "@tuicast/asciicast";
import { causeOf, formatLimit, LIMITS } from "@tuicast/base";

const FLUSH_MS = 100;
const FLUSH_LENGTH = 2 ** 16;
/** Room for what the program prints while it is being stopped. */
const SIZE_MARGIN = 2 ** 24;

/** Appends events to a cast on disk within a tenth of a second. Writes block, so memory stays flat. */
export class CastLog {
  /** Why the recording cannot go on, once that is so. */
  failure: string | undefined;
  private readonly fd: number;
  private readonly encoder = new EventEncoder();
  private pending = "";
  private size = 0;
  private isWritable = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly path: string,
    header: CastHeader,
  ) {
    this.fd = openSync(path, "w");
    writeFileSync(this.fd, encodeHeader(header));
  }

  add(event: CastEvent): void {
    if (!this.isWritable) return;
    this.pending += this.encoder.encode(event);
    if (this.pending.length >= FLUSH_LENGTH) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  close(): void {
    this.flush();
    this.isWritable = false;
    closeSync(this.fd);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const bytes = Buffer.from(this.pending);
    this.pending = "";
    this.size += bytes.length;
    if (this.size > LIMITS.castBytes - SIZE_MARGIN) {
      this.failure ??= `the cast reached its limit of ${formatLimit(LIMITS.castBytes)}`;
      this.isWritable &&= this.size < LIMITS.castBytes - FLUSH_LENGTH;
    }
    try {
      if (this.isWritable) writeFileSync(this.fd, bytes);
    } catch (error) {
      // Anything added after a torn line would spoil the lines before it.
      this.isWritable = false;
      this.failure = `${this.path}: cannot write: ${causeOf(error)}`;
    }
  }
}
