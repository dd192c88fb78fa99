import type { Clock } from "@tuicast/player";

export const BROWSER_CLOCK: Clock = {
  now: () => performance.now(),
  // Every animation frame, so that the playhead glides along the timeline.
  nextTick(callback) {
    const request = requestAnimationFrame(callback);
    return () => cancelAnimationFrame(request);
  },
  defer(callback) {
    const timer = setTimeout(callback);
    return () => clearTimeout(timer);
  },
};
