export const ExitStatus = {
  fine: 0,
  /** A check failed, `diff` found a difference, `grep` found nothing or `redact --check` found a secret. */
  negative: 1,
  badInput: 2,
  /** A run was cut short, and its bundle is saved; or a run of a suite is missing. */
  cutShort: 3,
} as const;

const LEAST_TO_MOST_SERIOUS: unknown[] = [
  ExitStatus.fine,
  ExitStatus.negative,
  ExitStatus.cutShort,
  ExitStatus.badInput,
];

/** Sets the exit status, unless a more serious one is set already. */
export function raiseExitStatus(status: (typeof ExitStatus)[keyof typeof ExitStatus]): void {
  if (LEAST_TO_MOST_SERIOUS.indexOf(status) > LEAST_TO_MOST_SERIOUS.indexOf(process.exitCode))
    process.exitCode = status;
}
