import { formatLimit, inputError, LIMITS, writeWholeFile } from "@tuicast/base";
import { FrameScan, type Recording } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import { factsOf } from "./facts.ts";
import { pageHtml } from "./html.ts";
import { ReelWriter } from "./reel.ts";

export interface PageOptions {
  /** Whether the agent's record goes into the page, where there is one. It does by default. */
  record?: boolean;
  /** Gets the share of the cast read so far, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Writes a recording as one web page that needs no network. */
export async function exportPage(recording: Recording, path: string, options: PageOptions = {}): Promise<void> {
  async function* page(): AsyncGenerator<string> {
    const reel = new ReelWriter();
    const scan = new FrameScan(recording);
    scan.watch({
      see(frame) {
        reel.add(frame);
        if (reel.memory > LIMITS.pageBytes) {
          const limit = `past the limit of ${formatLimit(LIMITS.pageBytes)} for a web page`;
          throw inputError(
            "past-limit",
            `${recording.name}: the frames are ${limit}. Send the recording itself, or a video`,
          );
        }
        return false;
      },
    });
    await scan.request("end");
    await scan.run({ onProgress: options.onProgress });
    const { time, frame } = scan.momentAt("end");
    const facts = await factsOf(recording, options.record ?? true);
    yield await pageHtml({ ...facts, end: { time, number: frame.number } }, reel.bytes(), frameText(frame));
  }
  await writeWholeFile(path, page());
}
