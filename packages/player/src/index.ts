export type { Note } from "@tuicast/bundle";
export { type Clock, clockText, SLICE_MS } from "./clock.ts";
export {
  type EntryStatus,
  faultOf,
  isFailure,
  isWork,
  type Section,
  sectionsOf,
  shownText,
  turnLabel,
} from "./entries.ts";
export type { FrameSource, Frames } from "./frames.ts";
export { type JumpTarget, moreImportant } from "./jump-targets.ts";
export { type KeyGroup, type KeyName, KeyTable, SEEK_SECONDS, type ViewActions } from "./keys.ts";
export type { Work } from "./listing.ts";
export { PairPlayer } from "./pair/pair-player.ts";
export { parsePairPosition } from "./pair/pair-position.ts";
export type { PlacedStep } from "./pair/shared-source.ts";
export { changesOf, faultOfCall, LINE_SIGNS, whatDiffers } from "./pair/step-text.ts";
export { type Difference, SIDE_NAMES, SIDES, type SideNumber, type Step } from "./pair/steps.ts";
export { Player } from "./player.ts";
export { type Direction, type PlayOptions, SPEEDS } from "./playhead.ts";
export { type Hit, MOST_MATCHES, matchesIn, type Search, searchPattern } from "./search.ts";
export type { Notice, PlayerOptions } from "./seeker.ts";
