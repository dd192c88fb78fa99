import type { Clock } from "@tuicast/player";

export const NODE_CLOCK: Clock = {
  now: () => performance.now(),
  nextTick(callback, ms) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  defer(callback) {
    const immediate = setImmediate(callback);
    return () => clearImmediate(immediate);
  },
};
