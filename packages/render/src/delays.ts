/** The limits of a format on how long one frame shows, in its own unit of time. */
export interface DelayLimits {
  unitsASecond: number;
  shortest: number;
  longest: number;
}

/** Turns the times of frames into their delays. Each is measured from the end of all before it, so rounding never adds up. */
export class Delays {
  /** How many delays there have been, which is one for each frame of the file. */
  count = 0;
  private elapsed = 0;

  constructor(private readonly limits: DelayLimits) {}

  /** When the frames so far end. */
  get seconds(): number {
    return this.elapsed / this.limits.unitsASecond;
  }

  /** The delay of a frame that shows until a time. If one cannot be that long, more follow, for frames that change nothing. */
  until(seconds: number): number[] {
    const { unitsASecond, shortest, longest } = this.limits;
    let left = Math.max(shortest, Math.round(seconds * unitsASecond) - this.elapsed);
    this.elapsed += left;
    const delays: number[] = [];
    for (; left > longest; left -= longest - shortest) delays.push(longest - shortest);
    this.count += delays.push(left);
    return delays;
  }
}
