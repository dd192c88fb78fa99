import { plural } from "@tuicast/base";
import type { Count } from "@tuicast/scenario";

/** How many of something a check asks for. */
export interface Quota {
  /** Such as `at least 2 calls`. */
  phrase(noun: string, nouns?: string): string;
  /** Whether finding more than this would change nothing. */
  isSettledBy(found: number): boolean;
  allows(count: number): boolean;
  /** The index of the item to show: the first one too many, or else the last. */
  indexToShow(count: number): number;
}

export function quota(count: Count | undefined, negated: boolean): Quota {
  const range = typeof count === "number" ? { min: count, max: count } : (count ?? (negated ? { max: 0 } : { min: 1 }));
  const { min = 0, max = Number.POSITIVE_INFINITY } = range as Exclude<Count, number>;
  const inverted = negated && count !== undefined;
  const phrase = (noun: string, nouns = `${noun}s`): string => {
    const counted = (number: number): string => plural(number, noun, nouns);
    if (max === 0) return `no ${noun}`;
    if (min === max) return `exactly ${counted(min)}`;
    if (max === Number.POSITIVE_INFINITY) return min === 1 ? `a ${noun}` : `at least ${counted(min)}`;
    return min === 0 ? `at most ${counted(max)}` : `${min} to ${counted(max)}`;
  };
  return {
    phrase: (noun, nouns) => (inverted ? "anything but " : "") + phrase(noun, nouns),
    allows: (found) => (found >= min && found <= max) !== inverted,
    isSettledBy: (found) => found > max || (found >= min && max === Number.POSITIVE_INFINITY),
    indexToShow: (found) => Math.min(max, found - 1),
  };
}
