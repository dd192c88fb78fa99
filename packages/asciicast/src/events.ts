import {
  asFields,
  checkScreenSize,
  type ErrorCode,
  formatSize,
  inputError,
  LIMITS,
  parseSize,
  safeLine,
  type Warn,
} from "@tuicast/base";
import type { CastEvent } from "./types.ts";

const KNOWN_CODES = new Set(["o", "i", "m", "r", "x"]);

/** Checks events one at a time, and puts them on one clock that starts at 0 and never steps back. */
export class EventChecker {
  // Whole microseconds, so that a long run of intervals adds up exactly.
  private clock = 0;
  private readonly reported = new Set<string>();

  constructor(
    private readonly timesAreIntervals: boolean,
    private readonly placeOf: (index: number) => string,
    private readonly warn: Warn,
  ) {}

  /** Returns nothing for an event that is dropped. */
  check(value: unknown, index: number): CastEvent | undefined {
    if (asFields(value)?.version) this.fail(index, "a second header starts here. Keep each cast in a file of its own");
    if (!Array.isArray(value) || value.length < 3) this.fail(index, "an event must be [time, code, data]");
    const [time, code, data] = value as unknown[];
    if (typeof time !== "number") this.fail(index, "the event's time must be a number of seconds");
    if (typeof code !== "string") this.fail(index, `the event's code must be a string such as "o"`);
    this.advance(time, index);
    if (!KNOWN_CODES.has(code)) {
      this.warnOnce("code", index, `ignoring events with an unknown code, such as "${safeLine(code, 20)}"`);
      return undefined;
    }
    const text = code === "x" && typeof data === "number" ? String(data) : data;
    if (typeof text !== "string") this.fail(index, `the data of an "${code}" event must be a string`);
    if (code === "x" && !/^-?\d{1,9}$/.test(text)) {
      this.warnOnce("exit", index, `ignoring the exit status "${safeLine(text, 20)}", which is not a whole number`);
      return undefined;
    }
    const checked = code === "r" ? this.checkResize(text, index) : text;
    return checked === undefined
      ? undefined
      : { time: this.clock / 1e6, code: code as CastEvent["code"], data: checked };
  }

  private advance(time: number, index: number): void {
    const next = Math.round(time * 1e6) + (this.timesAreIntervals ? this.clock : 0);
    if (next > LIMITS.castSeconds * 1e6) {
      this.fail(index, `a time of ${next / 1e6} s is past the limit of one year`, "past-limit");
    }
    if (next >= this.clock) this.clock = next;
    else this.warnOnce("time", index, "time steps back; such events are kept, at the time of the one before");
  }

  private checkResize(text: string, index: number): string | undefined {
    const size = parseSize(text);
    if (!size) this.fail(index, `a resize must be COLSxROWS, not "${safeLine(text, 40)}"`);
    checkScreenSize(size, this.placeOf(index));
    if (size.cols && size.rows) return formatSize(size);
    this.warnOnce("resize", index, `ignoring a resize to ${formatSize(size)}`);
    return undefined;
  }

  private warnOnce(kind: string, index: number, message: string): void {
    if (!this.reported.has(kind)) this.warn(`${this.placeOf(index)}: ${message}`);
    this.reported.add(kind);
  }

  private fail(index: number, cause: string, code: ErrorCode = "damaged"): never {
    throw inputError(code, `${this.placeOf(index)}: ${cause}`);
  }
}
