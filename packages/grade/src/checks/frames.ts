import type { Moment, ScrolledOff } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import type { CheckContext } from "./context.ts";

/** The position and moment of a frame, for a check's evidence. */
export function momentOf(frame: Frame): { at: string; moment: Moment } {
  return { at: frame.number ? `frame:${frame.number}` : "0", moment: { time: frame.time, frame } };
}

/** Calls `see` with each frame that is on screen during the check's turn, until it returns true. */
export function watchWindow(
  { scan, window }: CheckContext,
  see: (frame: Frame) => boolean,
  seeScrolledOff?: (scrolledOff: ScrolledOff) => boolean,
): () => void {
  let before: Frame | undefined;
  // The frame from before the turn is still on screen when it begins.
  const flush = (): boolean => {
    const waiting = before;
    before = undefined;
    return waiting !== undefined && see(waiting);
  };
  scan.watch({
    see(frame) {
      if (window.from === 0 || frame.time > window.from) return flush() || frame.time > window.to || see(frame);
      before = frame;
      return false;
    },
    seeScrolledOff:
      seeScrolledOff &&
      ((scrolledOff) => {
        const { time } = scrolledOff.moment;
        return (
          (window.from === 0 || time > window.from) && (flush() || time > window.to || seeScrolledOff(scrolledOff))
        );
      }),
  });
  return flush;
}
