/** Gets the share of the work done, from 0 to 1. */
export type Progress = (share: number) => void;

/** For one step of a longer job, which takes the whole from the share `from` to the share `to`. */
export function progressBetween(onProgress: Progress | undefined, from: number, to: number): Progress {
  return (share) => onProgress?.(from + share * (to - from));
}
