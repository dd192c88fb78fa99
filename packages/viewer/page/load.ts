import type { FrameSource, PlayerOptions } from "@tuicast/player";
import { PackedFrames } from "../src/packed-frames.ts";
import type { PageData } from "../src/page-data.ts";
import { pageSource } from "../src/page-source.ts";
import { fromBase64 } from "./base64.ts";
import { BROWSER_CLOCK } from "./clock.ts";
import { make } from "./dom.ts";
import { loadFonts } from "./fonts.ts";
import type { Notify } from "./notices.ts";

/** Unpacks what `dataBlock` packed. It can be read again. */
export function loadBlock(name: string): Response {
  const bytes = fromBase64(document.getElementById(`data-${name}`)?.textContent ?? "");
  const packed = new Response(bytes).body as ReadableStream<BufferSource>;
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
}

export interface LoadedRun {
  data: PageData;
  source: FrameSource;
}

/** Unpacks the run that `packRun` packed under this name. */
export async function loadRun(name: string): Promise<LoadedRun> {
  const data: PageData = await loadBlock(name).json();
  const frames = new PackedFrames(new Uint8Array(await loadBlock(`${name}-frames`).arrayBuffer()));
  return { data, source: pageSource(data, frames) };
}

export function playerOptions(notify: Notify): PlayerOptions {
  return { clock: BROWSER_CLOCK, onNotice: ({ text }) => notify(text) };
}

/** Runs a page's script once its fonts are there, and says so on the page if it fails. */
export async function startPage(main: () => Promise<void>): Promise<void> {
  try {
    await loadFonts(await loadBlock("fonts").json());
    await main();
  } catch (error) {
    const cause = "DecompressionStream" in window ? `The file may be damaged (${error}).` : "This browser is too old.";
    document.body.replaceChildren(make("p", "failure", `The recording cannot be shown. ${cause}`));
  }
}
