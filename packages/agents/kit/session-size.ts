import { checkJsonShape } from "@tuicast/asciicast";
import { formatLimit, inputError, LIMITS } from "@tuicast/base";

/** Refuses a session as soon as what is kept of it passes a limit, which bounds the memory that it takes. */
export class SessionSize {
  private bytes = 0;
  private values = 0;

  /** `place` names the session, or the file that is being read. */
  addBytes(bytes: number, place: string): void {
    this.bytes += bytes;
    if (this.bytes > LIMITS.sessionBytes) this.refuse(formatLimit(LIMITS.sessionBytes), place);
  }

  addLine<Line>(line: Line, place: string): Line {
    const json = JSON.stringify(line);
    this.addBytes(Buffer.byteLength(json), place);
    this.values += checkJsonShape(json, place);
    if (this.values > LIMITS.sessionValues) this.refuse(`${LIMITS.sessionValues / 1e6} million JSON values`, place);
    return line;
  }

  private refuse(limit: string, place: string): never {
    throw inputError("past-limit", `the session is past the limit of ${limit}`, { place });
  }
}
