import { hasCode, plural, type Size, safeLine, type Warn } from "@tuicast/base";
import type { Frame } from "@tuicast/terminal";
import type { Animation } from "./animation.ts";
import { MOST_CAPTION_LINES } from "./band.ts";
import { compose } from "./composition.ts";
import { cropArea } from "./crop.ts";
import { type Scene, sceneOf } from "./scene.ts";
import type { RenderSettings } from "./settings.ts";

/** Makes `fitCanvas` start again. It never reaches a caller. */
class CanvasTooSmall extends Error {
  readonly code = "canvas-too-small";
}

/** Gives the scene for a frame: the same one throughout an attempt. */
export type SceneFor = (frame: Frame) => Scene;

function warnOfShortenedCaptions({ layout }: Scene, warn: Warn | undefined): void {
  const [first, ...others] = layout.card.band?.shortened ?? [];
  if (first === undefined) return;
  const which = `the caption "${safeLine(first, 40)}"${others.length ? ` and ${plural(others.length, "other")}` : ""}`;
  warn?.(`shortened ${which} to fit in ${MOST_CAPTION_LINES} lines`);
}

/**
 * Runs `draw` on a canvas that fits the largest screen. Few recordings ever grow, so it starts with the size of the
 * first frame, and only if that proves too small does it measure them all and run `draw` again.
 */
export async function fitCanvas<T>(
  animation: Animation,
  settings: RenderSettings,
  { multiple, onWarning }: { multiple?: number; onWarning?: Warn },
  draw: (sceneFor: SceneFor) => Promise<T>,
): Promise<T> {
  const { captions, showsKeys } = animation;
  const band = captions.length > 0 || showsKeys ? { captions, showsKeys } : undefined;
  const attempt = async (largest?: Size): Promise<T> => {
    let screen = largest;
    let scene: Scene | undefined;
    const result = await draw((frame) => {
      screen ??= frame;
      if (frame.cols > screen.cols || frame.rows > screen.rows) throw new CanvasTooSmall();
      try {
        scene ??= sceneOf(compose(settings, { areas: [cropArea(settings.crop, screen)], band, multiple }));
      } catch (error) {
        // A crop that misses the first screen may still lie within a later one.
        throw hasCode(error, "bad-option") && settings.crop && !largest ? new CanvasTooSmall() : error;
      }
      return scene;
    });
    if (scene) warnOfShortenedCaptions(scene, onWarning);
    return result;
  };
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof CanvasTooSmall)) throw error;
    return attempt(await animation.largestScreen());
  }
}
