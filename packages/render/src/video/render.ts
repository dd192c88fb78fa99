import { stat } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { hasCode, inputError } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import type { Animation, AnimationResult } from "../animation.ts";
import { fitCanvas, type SceneFor } from "../fit-canvas.ts";
import { type Framing, framingOf } from "../framing.ts";
import type { AnimationOptions } from "../options.ts";
import { writeAnimation } from "../write-animation.ts";
import { acceptsOption, Ffmpeg } from "./ffmpeg.ts";
import { VideoWriter } from "./writer.ts";

export interface VideoOptions extends AnimationOptions {
  /** The program to run. By default `ffmpeg` on the PATH. */
  ffmpeg?: string;
}

/** With B-frames, an MP4 whose frames come at uneven times is given a wrong length. */
const CODECS: Record<string, string> = {
  ".mp4": "-c:v libx264 -preset veryfast -tune animation -bf 0 -crf 18 -movflags +faststart -f mp4",
  ".webm": "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -tune-content screen -row-mt 1 -crf 24 -b:v 0 -f webm",
};
/**
 * Says what `YuvPicture` makes, which keeps players from guessing, and shifting the colours. From 7.1 on, ffmpeg takes
 * the tags from the frames, and older versions take them from the options.
 */
const COLOR =
  "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 " +
  "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

/** 4:2:0 needs an even width and height. */
const SIZE_MULTIPLE = 2;

function checkFraming({ width = 0, height = 0, background }: Framing): void {
  for (const [name, length] of Object.entries({ width, height })) {
    if (length % SIZE_MULTIPLE)
      throw inputError("bad-option", `--${name} must be even for a video, such as ${length + 1}, not ${length}`);
  }
  if (background === "transparent") throw inputError("bad-option", "--background cannot be transparent in a video");
}

async function encode(
  animation: Animation,
  sceneFor: SceneFor,
  start: () => Ffmpeg,
): Promise<Omit<AnimationResult, "bytes">> {
  const fps = animation.fpsCap;
  let started: VideoWriter | undefined;
  try {
    const played = await animation.play(fps, ({ frame, time, overlay }) => {
      const scene = sceneFor(frame);
      started ??= new VideoWriter(scene, fps, start);
      return started.add(scene.show(frame, overlay), time);
    });
    const writer = started as VideoWriter;
    const duration = await writer.finish(played.duration);
    const { width, height } = writer.scene.layout;
    return { width, height, ...played, frames: writer.frames, duration };
  } finally {
    await started?.close();
  }
}

/** Writes a recording as `.mp4` or `.webm`, by the extension of `output`, through ffmpeg. */
export async function renderVideo(
  recording: Recording,
  output: string,
  options: VideoOptions = {},
): Promise<AnimationResult> {
  const codec = CODECS[extname(output).toLowerCase()];
  if (!codec) throw inputError("bad-option", `${output}: a video is written as ${Object.keys(CODECS).join(" or ")}`);
  const { ffmpeg = "ffmpeg", onWarning } = options;
  checkFraming(framingOf(options));
  return writeAnimation(recording, output, options, async (animation, settings, draft) => {
    const attempt = (syncOption: string): ReturnType<typeof encode> => {
      const timing = `${syncOption} passthrough -enc_time_base 1000:${Math.round(animation.fpsCap * 1000)}`;
      const args = `-v error -y -f matroska -i pipe:0 ${timing} ${COLOR} -fflags +bitexact ${codec}`.split(" ");
      const start = (): Ffmpeg => new Ffmpeg(ffmpeg, [...args, `file:${resolve(draft)}`]);
      const canvas = { multiple: SIZE_MULTIPLE, onWarning };
      return fitCanvas(animation, settings, canvas, (sceneFor) => encode(animation, sceneFor, start));
    };
    const result = await attempt("-fps_mode").catch(async (error) => {
      // Before 5.1 the option had another name, which the latest versions have dropped.
      if (!hasCode(error, "program-failed") || (await acceptsOption(ffmpeg, "-fps_mode", "passthrough"))) throw error;
      return attempt("-vsync");
    });
    return { ...result, bytes: (await stat(draft)).size };
  });
}
