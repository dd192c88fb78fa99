import { formatDuration, inputError, roundTime, safeLine } from "@tuicast/base";
import type { Frame } from "@tuicast/terminal";
import { needsOutline, resolveAnchor } from "./anchors.ts";
import { locate, locateAll } from "./frame-scan.ts";
import { frameBatchesOf } from "./frames.ts";
import { outlineOf } from "./outline.ts";
import type { Position, Selection } from "./position.ts";
import type { Recording } from "./recording.ts";

/** Gets a frame and its time. A promise that it returns is waited for. */
export type Visitor = (frame: Frame, time: number) => Promise<void> | undefined;

/** The selected frames of a recording, which can be played any number of times. */
export interface Excerpt {
  /** A slideshow's times are the slides' numbers, from 0. */
  isSlideshow: boolean;
  play(visit: Visitor, onProgress?: (share: number) => void): Promise<void>;
}

/** One end of a range. Frames can share a time, so an end that is a frame has its number too. */
interface Bound {
  time: number;
  number?: number;
}

const MOST_SLIDES = 1000;

async function frameBound(
  recording: Recording,
  position: Position,
  onProgress?: (share: number) => void,
): Promise<Bound> {
  const { time, frame } = await locate(recording, position, { onProgress });
  return position.offset ? { time } : { time, number: frame.number };
}

/** Makes an extra pass only for a position that depends on the frames, such as `text:`. */
async function boundOf(recording: Recording, position: Position, onProgress?: (share: number) => void): Promise<Bound> {
  const { anchor, offset } = position;
  if (anchor.kind === "last" && !offset) return { time: Number.POSITIVE_INFINITY };
  const time = resolveAnchor(position, recording, needsOutline(position) ? await outlineOf(recording) : undefined);
  if (typeof time === "number") return { time: Math.max(0, roundTime(time + offset)) };
  return frameBound(recording, position, onProgress);
}

function isAfter(frame: Frame, { time, number }: Bound): boolean {
  return number === undefined ? frame.time > time : frame.number > number;
}

async function startsLater(recording: Recording, from: Position, first: Bound, last: Bound): Promise<boolean> {
  if (last.number === undefined) return first.time > last.time;
  if (first.number !== undefined) return first.number > last.number;
  if (first.time !== last.time) return first.time > last.time;
  // A time means the last of the frames that share it, which may come after the end's frame.
  return (await locate(recording, from)).frame.number > last.number;
}

async function range(
  recording: Recording,
  from: Position,
  to: Position,
  onProgress?: (share: number) => void,
): Promise<Excerpt> {
  const start = await boundOf(recording, from, onProgress);
  const first = Number.isFinite(start.time) ? start : await frameBound(recording, from, onProgress);
  const last = await boundOf(recording, to, onProgress);
  if (await startsLater(recording, from, first, last)) {
    const name = ({ source }: Position, { time }: Bound): string =>
      `"${safeLine(source, 80)}"${Number.isFinite(time) ? ` (${formatDuration(time)})` : ""}`;
    if (from.anchor.kind === "time") await locate(recording, from);
    throw inputError(
      "bad-position",
      `${recording.name}: the selection starts at ${name(from, first)}, after its end at ${name(to, last)}`,
    );
  }
  return {
    isSlideshow: false,
    async play(visit, onPlayProgress) {
      let opening: Frame | undefined;
      let ranOut = true;
      batches: for await (const batch of frameBatchesOf(recording, { onProgress: onPlayProgress })) {
        for (const frame of batch) {
          ranOut = !isAfter(frame, last);
          if (!ranOut) break batches;
          if (!isAfter(frame, first)) {
            opening = frame;
            continue;
          }
          if (opening) await visit(opening, first.time);
          opening = undefined;
          const pending = visit(frame, frame.time);
          if (pending) await pending;
        }
      }
      const duration = ranOut ? (await outlineOf(recording)).duration : Number.POSITIVE_INFINITY;
      // Locating a time past the end raises the error that every command gives for it.
      for (const position of [from, to]) {
        if (position.anchor.kind === "time" && position.anchor.seconds > duration) await locate(recording, position);
      }
      if (opening) await visit(opening, opening.time);
    },
  };
}

async function slideFrames(
  recording: Recording,
  selection: Exclude<Selection, { kind: "range" }>,
  onProgress?: (share: number) => void,
): Promise<Frame[]> {
  const positions =
    selection.kind === "list"
      ? selection.positions
      : (await outlineOf(recording)).markers.map(
          ({ time, label }): Position => ({ source: label, anchor: { kind: "time", seconds: time }, offset: 0 }),
        );
  if (positions.length === 0)
    throw inputError("no-such-position", `${recording.name}: cannot select markers: the recording has none`);
  if (positions.length > MOST_SLIDES) {
    throw inputError(
      "past-limit",
      `${recording.name}: ${positions.length} slides are past the limit of ${MOST_SLIDES}`,
    );
  }
  const moments = await locateAll(recording, positions, { onProgress });
  const byNumber = new Map(moments.map(({ frame }) => [frame.number, frame]));
  return [...byNumber.values()].sort((a, b) => a.number - b.number);
}

export async function excerptOf(
  recording: Recording,
  selection: Selection,
  onProgress?: (share: number) => void,
): Promise<Excerpt> {
  if (selection.kind === "range") return range(recording, selection.from, selection.to, onProgress);
  const frames = await slideFrames(recording, selection, onProgress);
  return {
    isSlideshow: true,
    async play(visit) {
      for (const [index, frame] of frames.entries()) await visit(frame, index);
    },
  };
}
