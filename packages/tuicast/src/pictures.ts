import { basename } from "node:path";
import { inputError, plural, type Warn } from "@tuicast/base";
import { type FigureOptions, type Panel, renderFigure, renderPng } from "@tuicast/render/pictures";
import {
  describeUnshown,
  fullFrameAt,
  locate,
  parsePosition,
  type Recording,
  type ReplayOptions,
  recordedTurns,
  type TerminalSize,
  withTerminalSize,
} from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { recordingFrom } from "./open.ts";

export {
  type AnimationResult,
  DEFAULTS,
  type GifOptions,
  RANGES,
  renderGif,
  THEME_NAMES,
} from "@tuicast/render/pictures";

/** Which screens `renderScreens` draws, and how. */
export interface ScreensOptions extends FigureOptions, TerminalSize {
  /** One position for all, or one for each recording; for one recording, any number. By default `end`. */
  at?: readonly string[];
  /** A label for each screen. By default, what tells them apart. */
  caption?: readonly string[];
  /** Also draws what had scrolled off or been cleared by then, above the screen. */
  full?: boolean;
  /** Told of each screen that is drawn. */
  onScreen?: (recording: Recording, frame: Frame) => void;
  /** Gets the share of the work done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** What tells the runs apart: their settings if those do, else their file names, else their paths. */
function captionsOf(recordings: Recording[]): string[] {
  const keys = (["model", "verbosity", "size"] as const).filter(
    (key) => new Set(recordings.map(({ manifest }) => manifest?.settings[key])).size > 1,
  );
  const bySettings = ({ manifest }: Recording): string =>
    keys.map((key) => (manifest ? `${key}: ${manifest.settings[key] ?? "default"}` : "")).join(", ");
  const byName = ({ name }: Recording): string => basename(name).replace(/\.(tuicast|cast|json)(\.gz|\.zst)?$/i, "");
  const allBundles = recordings.every(({ manifest }) => manifest);
  const choices = (allBundles && keys.length ? [bySettings, byName] : [byName]).map((caption) =>
    recordings.map(caption),
  );
  return choices.find((captions) => new Set(captions).size === captions.length) ?? recordings.map(({ name }) => name);
}

/** Only what was on screen can be drawn, and the record tells what else the finished turns hold. */
function warnOfUnshown({ name, run, manifest }: Recording, frame: Frame, time: number, warn?: Warn): void {
  // A reshoot or an import has given its own warning.
  if (manifest?.source || manifest?.imported) return;
  const finished = run.turns.filter(({ span }) => span && span.end <= time);
  const lacks = describeUnshown(frame, recordedTurns(finished), run.agent);
  if (!lacks) return;
  const advice = `\`tuicast reshoot --size ${frame.cols}xauto\` has the agent draw the transcript again`;
  warn?.(`${name}: the picture lacks ${lacks}, which the screen passed over. ${advice}`);
}

/** Draws one screen, or several side by side, as `tuicast png` does. Resolves to the bytes of a PNG file. */
export async function renderScreens(
  sources: Recording | string | readonly (Recording | string)[],
  { at = ["end"], caption, full, onScreen, onProgress, ...options }: ScreensOptions = {},
): Promise<Buffer> {
  const inputs = [sources].flat();
  const count = Math.max(inputs.length, at.length);
  if (inputs.length === 0) throw inputError("bad-option", "renderScreens needs a recording");
  if (inputs.length > 1 && at.length > 1 && at.length !== inputs.length) {
    throw inputError(
      "bad-option",
      `${plural(inputs.length, "input")} need one --at for all or one each, not ${at.length}`,
    );
  }
  if (caption && caption.length !== count) {
    throw inputError("bad-option", `give one --caption for each screen: ${count}, not ${caption.length}`);
  }
  const positions = at.map(parsePosition);
  const opened = new Map<Recording | string, Recording>();
  for (const input of inputs) {
    if (!opened.has(input)) opened.set(input, withTerminalSize(await recordingFrom(input, options.onWarning), options));
  }
  const recordings = inputs.map((input) => opened.get(input) as Recording);
  const captions = caption ?? (opened.size === 1 && at.length > 1 ? at : captionsOf(recordings));
  const panels: Panel[] = [];
  for (let index = 0; index < count; index++) {
    const recording = recordings[index % recordings.length] as Recording;
    const passes = full ? 2 : 1;
    const pass = (done: number): ReplayOptions => ({
      onProgress: (share) => onProgress?.((index + (done + share) / passes) / count),
    });
    const moment = await locate(recording, positions[index % positions.length] ?? "end", pass(0));
    const frame = full ? await fullFrameAt(recording, moment.frame, pass(1)) : moment.frame;
    if (full) warnOfUnshown(recording, frame, moment.time, options.onWarning);
    onScreen?.(recording, frame);
    panels.push({ frame, recording, caption: captions[index] as string });
  }
  const [{ frame, recording }] = panels as [Panel];
  return count > 1 || caption ? renderFigure(panels, options) : renderPng(frame, { ...options, recording });
}
