import { hasCode, type Size } from "@tuicast/base";
import type { Frame } from "@tuicast/terminal";
import type { Animation } from "./animation.ts";
import { layOut } from "./layout.ts";
import { Scene } from "./scene.ts";
import type { RenderSettings } from "./settings.ts";

/** Makes `fitCanvas` start again. It never reaches a caller. */
class CanvasTooSmall extends Error {
  readonly code = "canvas-too-small";
}

/** Gives the scene for a frame: the same one throughout an attempt. */
export type SceneFor = (frame: Frame) => Scene;

/**
 * Runs `draw` on a canvas that fits the largest screen. Few recordings ever grow, so it starts with the size of the
 * first frame, and only if that proves too small does it measure them all and run `draw` again.
 */
export async function fitCanvas<T>(
  animation: Animation,
  settings: RenderSettings,
  multiple: number,
  draw: (sceneFor: SceneFor) => Promise<T>,
): Promise<T> {
  const attempt = (largest?: Size): Promise<T> => {
    let screen = largest;
    let scene: Scene | undefined;
    return draw((frame) => {
      screen ??= frame;
      if (frame.cols > screen.cols || frame.rows > screen.rows) throw new CanvasTooSmall();
      try {
        scene ??= new Scene(settings, layOut(settings, screen, multiple));
      } catch (error) {
        // A crop that misses the first screen may still lie within a later one.
        throw hasCode(error, "bad-option") && settings.crop && !largest ? new CanvasTooSmall() : error;
      }
      return scene;
    });
  };
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof CanvasTooSmall)) throw error;
    return attempt(await animation.largestScreen());
  }
}
