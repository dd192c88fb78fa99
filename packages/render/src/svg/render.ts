import { writeFile } from "node:fs/promises";
import { inputError } from "@tuicast/base";
import { parsePosition, type Recording } from "@tuicast/replay";
import type { AnimationResult } from "../animation.ts";
import { fitCanvas } from "../fit-canvas.ts";
import type { AnimationOptions } from "../options.ts";
import { writeAnimation } from "../write-animation.ts";
import { SvgDocument } from "./document.ts";

export interface SvgOptions extends AnimationOptions {
  /** A position. With it, the picture is a still of that moment. */
  at?: string;
  /** False plays it once. */
  loop?: boolean;
}

/** A still is a slideshow of one slide, so the edits that touch that moment apply to it. */
function stillOptions(at: string, options: AnimationOptions): AnimationOptions {
  if ([options.select ?? []].flat().length > 0)
    throw inputError("bad-option", "--at draws a still, and --select an animation. Give one of them");
  return { ...options, loopOffset: undefined, select: { kind: "list", positions: [parsePosition(at)] } };
}

/** Writes a recording as an SVG to the file `output`, which appears whole or not at all. */
export async function renderSvg(
  recording: Recording,
  output: string,
  { at, loop = true, ...options }: SvgOptions = {},
): Promise<AnimationResult> {
  const edits = at === undefined ? options : stillOptions(at, options);
  return writeAnimation(recording, output, edits, (animation, settings, draft) =>
    fitCanvas(animation, settings, { onWarning: options.onWarning }, async (sceneFor) => {
      let started: SvgDocument | undefined;
      const played = await animation.play(animation.fpsCap, (timed) => {
        const scene = sceneFor(timed.frame);
        started ??= new SvgDocument(scene.settings, scene.layout, output);
        started.show(at === undefined ? timed : { ...timed, time: 0 });
        return undefined;
      });
      const document = started as SvgDocument;
      const bytes = await document.finish(played.duration, loop);
      await writeFile(draft, bytes);
      const { width, height } = document.layout;
      const length = at === undefined ? { frames: document.frames } : { frames: 1, duration: 0 };
      return { ...played, ...length, width, height, bytes: bytes.length };
    }),
  );
}
