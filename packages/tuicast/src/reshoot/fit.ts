import { AGENTS } from "@tuicast/agents";
import { formatSize, InputError, inputError, LIMITS, type Size } from "@tuicast/base";
import type { Session } from "@tuicast/bundle";
import { describeUnshown, type OutputMarks, spareRows } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { withOverrides } from "../overrides.ts";

// Whether a transcript fits a screen, and the height at which it would.

/** For a transcript that has never had a screen. */
export const WHOLE_SIZE = "120xauto";

/** Of the blank rows, so many stay. They part the transcript from what is under it. */
const MARGIN_ROWS = 2;

/** Reads `COLSxROWS` or `COLSxauto`. The latter is given the greatest height, at which the transcript is measured. */
export function readSize(typed: string | undefined): { size?: Size; isAuto: boolean } {
  const fixed = typeof typed === "string" ? typed.replace(/xauto$/i, `x${LIMITS.rows}`) : typed;
  try {
    return { size: withOverrides({ agent: AGENTS[0].name }, { size: fixed }).size, isAuto: fixed !== typed };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const forms = `COLSxROWS or COLSxauto, such as 100x50 or 72xauto, from 2x1 to ${formatSize(LIMITS)}`;
    throw inputError("bad-option", `expected ${forms}, not "${typed}"`, { place: "--size" });
  }
}

/** The height that would hold all that a frame shows. */
export function fittedHeight(frame: Frame): number {
  return frame.rows - Math.max(0, spareRows(frame) - MARGIN_ROWS);
}

interface Drawing {
  marks?: OutputMarks;
  verbosity?: string;
  isAuto: boolean;
  hasCli: boolean;
}

function adviceFor(frame: Frame, { verbosity, isAuto, hasCli }: Drawing): string {
  const hasRoom = fittedHeight(frame) < frame.rows - MARGIN_ROWS || (isAuto && frame.rows < LIMITS.rows);
  if (hasRoom)
    return `There is room, but the agent does not draw them. Try another --verbosity${hasCli ? ", or fewer --cli settings" : ""}`;
  if (frame.rows < LIMITS.rows) return `--size ${frame.cols}xauto finds the height that shows them all`;
  const shorter = verbosity === "low" ? "a wider --size" : "a lower --verbosity or a wider --size";
  return `No screen is taller than ${LIMITS.rows} rows. Try ${shorter}`;
}

/** Says what a reshoot's screen lacks of the session, and what would help. Nothing if it lacks nothing. */
export function warningOfUnshown(frame: Frame, session: Session | undefined, drawing: Drawing): string | undefined {
  if (!session) return "the source has no record to compare the screen with, so turns or calls may be missing from it";
  const lacks = describeUnshown(frame, session.turns, drawing.marks);
  return (
    lacks &&
    `the transcript is not all shown: at ${formatSize(frame)} the screen lacks ${lacks}. ${adviceFor(frame, drawing)}`
  );
}
