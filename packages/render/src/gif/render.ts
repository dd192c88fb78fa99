import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { formatBytes, inputError, type Warn } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import type { Animation, AnimationResult } from "../animation.ts";
import { fitCanvas } from "../fit-canvas.ts";
import { type AnimationOptions, numberOption } from "../options.ts";
import { type RenderSettings, withGlyphs } from "../settings.ts";
import { writeAnimation } from "../write-animation.ts";
import { describeLoss, fittingQuality, lowestQuality, MOST_COLORS, type Quality } from "./quality.ts";
import { warnOfLargeGif } from "./size-advice.ts";
import { GifWriter, SHORTEST_DELAY } from "./writer.ts";

/** What a GIF shows, and how it is drawn. */
export interface GifOptions extends AnimationOptions {
  /** False plays it once. */
  loop?: boolean;
  /** The most bytes that the file may have. The frame rate and the colours are lowered until it fits. */
  maxSize?: number;
}

/** What `renderGif` wrote. */
export interface GifResult extends AnimationResult {
  /** What was lowered to fit `maxSize`, in words. */
  lowered: string[];
}

/** How often to yield to the event loop. Until then the canvas frees no buffers, and Ctrl+C is not handled. */
const YIELD_MS = 40;

/** Ends an attempt early. It never reaches a caller. */
class TooLarge extends Error {
  readonly code = "too-large";
}

interface GifJob {
  animation: Animation;
  path: string;
  loop: boolean;
  onWarning: Warn;
}

/** Writes the whole GIF, or gives up and returns nothing as soon as it passes `limit` bytes. */
async function encode(
  job: GifJob,
  settings: RenderSettings,
  quality: Quality,
  limit: number,
): Promise<AnimationResult | undefined> {
  try {
    return await fitCanvas(job.animation, settings, { onWarning: job.onWarning }, async (sceneFor) => {
      let nextYield = 0;
      const writer = new GifWriter(job.path, job.loop, quality.colors);
      try {
        const { duration, ...played } = await job.animation.play(quality.fps, ({ frame, time, overlay }) => {
          const scene = sceneFor(frame);
          writer.add(scene, scene.show(frame, overlay), time);
          if (writer.bytes > limit) throw new TooLarge();
          if (performance.now() < nextYield) return undefined;
          nextYield = performance.now() + YIELD_MS;
          return setImmediate();
        });
        const size = writer.finish(duration);
        const { bytes, delays } = writer;
        return bytes > limit
          ? undefined
          : { ...size, ...played, frames: delays.count, duration: delays.seconds, bytes };
      } finally {
        writer.close();
      }
    });
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** Writes the GIF at the highest quality that fits in `limit` bytes, or at the lowest if none does. */
async function encodeWithin(job: GifJob, settings: RenderSettings, best: Quality, limit: number): Promise<GifResult> {
  const attempt = (quality: Quality, most: number): ReturnType<typeof encode> => {
    const used = quality.levels === best.levels ? settings : withGlyphs({ ...settings, levels: quality.levels });
    return encode(job, used, quality, most);
  };
  // Each attempt replaces the file of the one before.
  let latest: { quality: Quality; result?: AnimationResult } | undefined;
  const fitting = await fittingQuality(best, async (quality) => {
    latest = { quality, result: await attempt(quality, limit) };
    return latest.result !== undefined;
  });
  const quality = fitting ?? lowestQuality(best);
  const written = isDeepStrictEqual(latest?.quality, quality) ? latest?.result : undefined;
  const result = written ?? ((await attempt(quality, Number.POSITIVE_INFINITY)) as AnimationResult);
  return { ...result, lowered: describeLoss(quality, best) };
}

/** Writes an animated GIF of a recording to the file `output`, which appears whole or not at all. */
export async function renderGif(recording: Recording, output: string, options: GifOptions = {}): Promise<GifResult> {
  const { maxSize = Number.POSITIVE_INFINITY, loop = true } = options;
  if (!(maxSize > 0)) throw inputError("bad-option", "--max-size must be more than 0");
  return writeAnimation(recording, output, options, async (animation, settings, path) => {
    // Each attempt has the same to say.
    const warnings = new Set<string>();
    const job = { animation, path, loop, onWarning: (warning: string) => void warnings.add(warning) };
    const fps = animation.isSlideshow ? 1 : Math.min(animation.fpsCap, 100 / SHORTEST_DELAY);
    const best = { fps, levels: numberOption(options, "fontAntialiasing"), colors: MOST_COLORS };
    const result = await encodeWithin(job, settings, best, maxSize);
    if (result.bytes > maxSize) {
      throw inputError(
        "past-limit",
        `${output}: cannot fit in ${formatBytes(maxSize)}: at the lowest quality it takes ${formatBytes(result.bytes)}. ` +
          "Show less with --select or --crop, or use --speed or a smaller --font-size",
      );
    }
    for (const warning of warnings) options.onWarning?.(warning);
    warnOfLargeGif(output, result, options, animation.isSlideshow);
    return result;
  });
}
