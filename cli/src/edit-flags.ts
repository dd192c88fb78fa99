import { EDIT_DEFAULTS } from "@tuicast/library/edit-list";
import { type AnimationResult, DEFAULTS } from "@tuicast/library/pictures";
import { formatDuration } from "@tuicast/library/text";
import type { Command } from "commander";
import { collect, numberIn } from "./flag-values.ts";
import { note } from "./output.ts";

// Each flag is the key of the same name in an edit list. The library reads what was typed.

export function addEditFlags(command: Command, heading = "Editing:"): void {
  command
    .optionsGroup(heading)
    .option(
      "--story",
      "make a story of the run: cut waits, hurry routine calls, and pause with a caption on what matters",
    )
    .option("--save-story <file>", "write the edit list of the story, so that you can change it and pass it to --edit")
    .option("--edit <file>", "apply an edit list in YAML, or that of a scenario; the other flags go on top of it")
    .option("--select <A..B>", "keep this range; A,B,C or markers makes a slideshow instead; repeatable", collect)
    .option("--cut <A..B>", "leave this range out; repeatable", collect)
    .option("--speed <[A..B=]factor>", "hurry a range or the whole, or slow it down; repeatable", collect)
    .option("--hold <position=time>", "pause on a frame, as in turn:1=2s; repeatable", collect)
    .option(
      "--caption <A..B=text>",
      "show text under the screen; at one position, it pauses there; repeatable",
      collect,
    )
    .option("--highlight <A..B=text>", "mark every match of the text, and dim the rest; repeatable", collect)
    .option("--replace <old=new>", "change displayed text; repeatable", collect)
    .option("--note <position=text>", "add a note for a teammate to a bundle or a page; repeatable", collect)
    .option("--show-keys", "show chords and special keys as they are pressed")
    .option("--max-duration <time>", "fit this length, by shortening waits and then hurrying output")
    .option(
      "--idle-time-limit <seconds>",
      `shorten every pause or wait to this (default: for an animation or a video, the recording's, else ${EDIT_DEFAULTS.idleTimeLimit})`,
    )
    .option("--keep-waits", "don't count a wait with a turning spinner as a pause");
}

export function addAnimationFlags(command: Command, heading = "Timing:"): void {
  command
    .optionsGroup(heading)
    .option(
      "--fps-cap <fps>",
      `the most frames in a second; a GIF has at most 50, and a WebP 90 (default: ${DEFAULTS.fpsCap})`,
      numberIn("fps"),
    )
    .option(
      "--loop-offset <percent>",
      "start this far through, and play the beginning last (default: 0)",
      numberIn("%"),
    )
    .option("--keep-pauses", "play every pause as recorded, the last one too")
    .option(
      "--last-frame-duration <seconds>",
      `how long to rest on the last frame, and on each slide (default: ${EDIT_DEFAULTS.lastFrameDuration})`,
    );
}

/** Says what `--story` and `--max-duration` did. */
export function printEditReport(report: readonly string[]): void {
  for (const sentence of report) note(sentence);
}

export function printTimingReport({ waitsCut, report }: AnimationResult): void {
  printEditReport(report);
  if (waitsCut >= 0.1) note(`Cut ${formatDuration(waitsCut)} of waiting; --keep-waits keeps it`);
}
