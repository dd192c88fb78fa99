import type { Facts } from "../src/facts.ts";
import type { BlockName } from "../src/html.ts";
import { Reel } from "../src/reel.ts";
import { bindChrome, bindPositions, bindTransport } from "./controls.ts";
import { byId, make, setText } from "./dom.ts";
import { bindKeys } from "./keys.ts";
import { Player } from "./player.ts";
import { RecordPane } from "./record.ts";
import { Screen } from "./screen.ts";
import { Search } from "./search.ts";
import { Timeline } from "./timeline.ts";

function unpack(name: BlockName): Response {
  const block = byId(`data-${name}`);
  const text = atob(block.textContent ?? "");
  block.remove();
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const packed = new Response(bytes).body as ReadableStream<BufferSource>;
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
}

async function loadFont(name: BlockName, weight: string): Promise<void> {
  document.fonts.add(await new FontFace("Terminal", await unpack(name).arrayBuffer(), { weight }).load());
}

function showHeading({ title, verdict, details }: Facts): void {
  setText(byId("title"), title);
  if (verdict) byId("details").append(make("li", verdict.good ? "verdict good" : "verdict", verdict.text));
  byId("details").append(...details.map((detail) => make("li", "", detail)));
}

async function main(): Promise<void> {
  const facts: Facts = await unpack("facts").json();
  const reel = new Reel(new Uint8Array(await unpack("frames").arrayBuffer()));
  // A browser that is locked down refuses fonts, and its own monospace one will do.
  await Promise.allSettled([loadFont("regular", "400"), loadFont("bold", "700")]);
  byId("app").hidden = false;
  showHeading(facts);
  const player = new Player(reel, facts);
  const screen = new Screen(facts.outline.largest, facts.theme);
  const record = new RecordPane(player);
  const search = new Search(player, { screen, record, timeline: new Timeline(player) });
  let shown: number | undefined;
  player.onChange(() => {
    if (player.number === shown) return;
    shown = player.number;
    const frame = reel.frame(shown);
    screen.show(frame);
    search.highlight(frame);
  });
  bindTransport(player);
  bindChrome({ zoom: () => screen.toggleZoom(), toggleRecord: () => record.toggle() });
  bindKeys(player, { screen, record, search });
  player.land(player.end);
  bindPositions(player);
}

main().catch((error: unknown) => {
  const cause = "DecompressionStream" in window ? `The file may be damaged (${error}).` : "This browser is too old.";
  document.body.replaceChildren(make("p", "failure", `The recording cannot be shown. ${cause}`));
});
