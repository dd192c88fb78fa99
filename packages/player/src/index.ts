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
export { type KeyGroup, type KeyName, KeyTable, type ViewActions } from "./keys.ts";
export type { Work } from "./listing.ts";
export { PairPlayer } from "./pair/pair-player.ts";
export { parsePairPosition } from "./pair/pair-position.ts";
export type { PlacedStep } from "./pair/shared-source.ts";
export { type Difference, SIDE_NAMES, SIDES, type SideNumber, type Step } from "./pair/steps.ts";
export { type Notice, Player, type PlayerOptions } from "./player.ts";
export { type Direction, type PlayOptions, SPEEDS } from "./playhead.ts";
export { type Hit, MOST_MATCHES, type Search, searchPattern } from "./search.ts";
