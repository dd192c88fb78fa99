/** What a run's record is to hold. */
export interface RecordScope {
  /** Whether it keeps what a continued session held before the run. */
  includeHistory: boolean;
  /** Set for a reshoot, with the last words of the transcript that is being opened. */
  reshoot?: { lastWords: string };
}

/** The same as times, for a checkpoint. Both are epoch milliseconds. */
export interface RecordTimes {
  /** The cast's time 0; absent for a reshoot, whose record has no times. */
  startedAt?: number;
  /** What the agent stored earlier is left out. */
  since: number;
}

export function recordTimes({ includeHistory, reshoot }: RecordScope, startedAt: number): RecordTimes {
  return { startedAt: reshoot ? undefined : startedAt, since: includeHistory ? 0 : startedAt };
}
