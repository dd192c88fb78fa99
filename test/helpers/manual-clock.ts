/** Time passes when a test says so, and by `costOfNow` with each look at it. */
export function manualClock({ costOfNow = 0 } = {}) {
  let now = 0;
  const timers = new Set();
  const after = (callback, ms = 0) => {
    const timer = { callback, at: now + ms };
    timers.add(timer);
    return () => timers.delete(timer);
  };
  const runNext = (until = Number.POSITIVE_INFINITY) => {
    const [timer] = [...timers].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
    if (!timers.delete(timer)) return false;
    now = Math.max(now, timer.at);
    timer.callback();
    return true;
  };
  const stall = (ms) => {
    now += ms;
    return now;
  };
  const run = (ms) => {
    const until = now + ms;
    while (runNext(until));
    now = Math.max(now, until);
  };
  return { now: () => stall(costOfNow), nextTick: after, defer: after, timers, runNext, run, stall };
}
