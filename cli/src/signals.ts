import { constants } from "node:os";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** As a shell reports a program that a signal ended. */
export function exitStatusAfter(name: NodeJS.Signals): number {
  return 128 + constants.signals[name];
}

/** Exits properly on a signal that no command is handling, so that drafts and temporary folders are removed. */
export function exitOnUnhandledSignals(): void {
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      if (process.listenerCount(name) === 1) process.exit(exitStatusAfter(name));
    });
  }
}

/** Runs work that must end in its own way: a stop signal aborts `signal`, with its name as the reason. */
export async function withStopSignal<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stop = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}
