import { open } from "node:fs/promises";
import type { Recording } from "@tuicast/replay";
import type { Animation, AnimationResult } from "../animation.ts";
import { fitCanvas, type SceneFor } from "../fit-canvas.ts";
import type { AnimationOptions } from "../options.ts";
import { writeAnimation } from "../write-animation.ts";
import { SHORTEST_DELAY, WebpWriter } from "./writer.ts";

export interface WebpOptions extends AnimationOptions {
  /** False plays it once. */
  loop?: boolean;
}

const MOST_FPS = Math.floor(1000 / SHORTEST_DELAY);

async function encode(animation: Animation, sceneFor: SceneFor, path: string, loop: boolean): Promise<AnimationResult> {
  const file = await open(path, "w");
  try {
    let started: WebpWriter | undefined;
    const played = await animation.play(Math.min(animation.fpsCap, MOST_FPS), ({ frame, time, overlay }) => {
      const scene = sceneFor(frame);
      started ??= new WebpWriter(file, scene, loop);
      return started.add(scene.show(frame, overlay), time);
    });
    const writer = started as WebpWriter;
    await writer.finish(played.duration);
    const { width, height } = writer.scene.layout;
    const { delays, bytes } = writer;
    return { width, height, ...played, frames: delays.count, duration: delays.seconds, bytes };
  } finally {
    await file.close();
  }
}

/** Writes a lossless animation of a recording to the file `output`, which appears whole or not at all. */
export async function renderWebp(
  recording: Recording,
  output: string,
  options: WebpOptions = {},
): Promise<AnimationResult> {
  const { loop = true, onWarning } = options;
  return writeAnimation(recording, output, options, (animation, settings, draft) =>
    fitCanvas(animation, settings, { onWarning }, (sceneFor) => encode(animation, sceneFor, draft, loop)),
  );
}
