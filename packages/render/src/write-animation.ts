import { writeAtomically } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { Animation } from "./animation.ts";
import type { AnimationOptions } from "./options.ts";
import { type RenderSettings, settingsOf, warnOfMissingGlyphs } from "./settings.ts";
import { UsedArea } from "./used-area.ts";

/** Turns `--crop auto` into the area that an animation uses. That costs a replay. */
async function withCropResolved(animation: Animation, settings: RenderSettings): Promise<RenderSettings> {
  if (settings.crop !== "auto") return settings;
  const used = new UsedArea();
  await animation.eachFrame((frame) => used.add(frame, settings));
  return { ...settings, crop: used.area };
}

/**
 * What every format does around its encoder. The options and the path are checked before any frame is read, and
 * `output` appears whole, once `encode` has filled the file `draft`, or not at all.
 */
export async function writeAnimation<Result>(
  recording: Recording,
  output: string,
  options: AnimationOptions,
  encode: (animation: Animation, settings: RenderSettings, draft: string) => Promise<Result>,
): Promise<Result> {
  const asked = settingsOf(options, recording);
  return writeAtomically(output, async (draft) => {
    const animation = await Animation.of(recording, options);
    const settings = await withCropResolved(animation, asked);
    const result = await encode(animation, settings, draft);
    warnOfMissingGlyphs(settings, options.onWarning);
    return result;
  });
}
