/** Long work, such as a search, stops this often to let keys and drawing through. */
export const SLICE_MS = 8;

export type Cancel = () => void;

/** The host's time and timers. */
export interface Clock {
  /** In milliseconds, from any starting point. */
  now(): number;
  /** Calls back to move the playhead in about `ms`, or sooner if the host has a rate of drawing of its own. */
  nextTick(callback: () => void, ms: number): Cancel;
  /** Calls back as soon as waiting input has been handled. */
  defer(callback: () => void): Cancel;
}

/** `1:02.3` or `1:01:02.3`, which is also a position. Given a `duration`, every time up to it has the same width. */
export function clockText(seconds: number, duration: number = seconds): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const minutes = Math.floor(tenths / 600);
  const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  if (duration < 3600) return `${String(minutes).padStart(duration < 600 ? 1 : 2, "0")}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}
