import { formatLimit, InputError, LIMITS, writeWholeFile } from "@tuicast/base";
import { framesOf, Locator, type Moment, outlineOf, parsePosition, type Recording } from "@tuicast/replay";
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
    const end = new Locator(parsePosition("end"), recording);
    for await (const frame of framesOf(recording, { onProgress: options.onProgress })) {
      reel.add(frame);
      end.see(frame);
      if (reel.memory > LIMITS.pageBytes) {
        const limit = `past the limit of ${formatLimit(LIMITS.pageBytes)} for a web page`;
        throw new InputError(`${recording.name}: the frames are ${limit}. Send the recording itself, or a video`);
      }
    }
    const { time, frame } = end.result((await outlineOf(recording)).duration) as Moment;
    const facts = await factsOf(recording, options.record ?? true);
    yield await pageHtml({ ...facts, end: { time, number: frame.number } }, reel.bytes(), frameText(frame));
  }
  await writeWholeFile(path, page());
}
