import { formatLimit, inputError, LIMITS } from "@tuicast/base";
import { EventScanner, FrameScan, type Recording, type RunEvent, runEvents } from "@tuicast/replay";
import { type Frame, frameText, imageWarner } from "@tuicast/terminal";
import { type Block, dataBlock } from "./blocks.ts";
import { FramePacker } from "./packed-frames.ts";
import {
  type DataOptions,
  type PageData,
  pageDataOf,
  runToScan,
  type StoredMoment,
  storedMoment,
} from "./page-data.ts";
import { UsedGlyphs } from "./used-glyphs.ts";

export interface PageOptions extends DataOptions {
  /** Gets the share of the cast read so far, from 0 to 1. */
  onProgress?: (share: number) => void;
}

interface PackOptions extends PageOptions {
  name?: string;
  /** What to pack for each frame. Once it gives nothing, it must do so for all later ones. */
  view?(frame: Frame): Frame | undefined;
}

/** One run, ready for `pageHtml`. */
export interface PackedRun {
  data: PageData;
  blocks: Block[];
  glyphs: UsedGlyphs;
  /** The text of the screen at `end`. */
  still: string;
}

/** Packs a run's data and frames, for a page to unpack with `loadRun(name)`. The name is `run` by default. */
export async function packRun(recording: Recording, options: PackOptions = {}): Promise<PackedRun> {
  const { name = "run" } = options;
  const glyphs = new UsedGlyphs();
  const withRecord = options.record ?? true;
  const packer = new FramePacker();
  const run = runToScan(recording, withRecord);
  const shown = new Map<RunEvent, StoredMoment>();
  const scan = new FrameScan(recording);
  const warnOfImage = imageWarner(options.onWarning);
  scan.watch({
    see(whole) {
      const frame = options.view ? options.view(whole) : whole;
      if (!frame) return false;
      warnOfImage(frame);
      packer.add(frame);
      glyphs.see(frame);
      if (packer.memory > LIMITS.pageBytes) {
        const limit = `past the limit of ${formatLimit(LIMITS.pageBytes)} for a web page`;
        throw inputError(
          "past-limit",
          `${recording.name}: the frames are ${limit}. Send the recording itself, or a video`,
        );
      }
      return false;
    },
  });
  scan.watch(new EventScanner(run, (event, moment) => shown.set(event, storedMoment(moment))));
  await scan.request("end");
  await scan.run({ onProgress: options.onProgress });
  const end = scan.momentAt("end");
  const events = runEvents(run).map((event) => shown.get(event) as StoredMoment);
  const data = await pageDataOf(recording, { end: storedMoment(end), events }, options);
  const json = JSON.stringify(data);
  glyphs.seeText(json);
  const blocks = [dataBlock(name, json), dataBlock(`${name}-frames`, packer.bytes())];
  return { data, blocks, glyphs, still: frameText(end.frame) };
}
