import { type FrameSource, Player } from "@tuicast/player";
import { PackedFrames } from "../src/packed-frames.ts";
import type { PageData } from "../src/page-data.ts";
import { pageSource } from "../src/page-source.ts";
import { BROWSER_CLOCK } from "./clock.ts";
import { make, type Notify } from "./dom.ts";

/** Unpacks what `dataBlock` packed. It can be read again. */
export function loadBlock(name: string): Response {
  const text = atob(document.getElementById(`data-${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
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

export function playerOf({ data, source }: LoadedRun, notify: Notify): Player {
  return new Player(source, {
    clock: BROWSER_CLOCK,
    idleTimeLimit: data.idleTimeLimit,
    onNotice: ({ text }) => notify(text),
  });
}

async function loadFont(name: string, weight: string): Promise<void> {
  document.fonts.add(await new FontFace("Terminal", await loadBlock(name).arrayBuffer(), { weight }).load());
}

/** Runs a page's script once its fonts are there, and says so on the page if it fails. */
export async function startPage(main: () => Promise<void>): Promise<void> {
  try {
    // A browser that is locked down refuses fonts, and its own monospace one will do.
    await Promise.allSettled([loadFont("regular", "400"), loadFont("bold", "700")]);
    await main();
  } catch (error) {
    const cause = "DecompressionStream" in window ? `The file may be damaged (${error}).` : "This browser is too old.";
    document.body.replaceChildren(make("p", "failure", `The recording cannot be shown. ${cause}`));
  }
}
