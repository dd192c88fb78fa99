import { PackedFrames } from "../../src/packed-frames.ts";
import type { ResultsData } from "../../src/results/data.ts";
import { loadBlock, startPage } from "../load.ts";
import { currentAddress } from "./address.ts";
import { link } from "./parts.ts";
import { showPlayer } from "./play.ts";
import { mountResults } from "./results-view.ts";

void startPage(async () => {
  const data: ResultsData = await loadBlock("results").json();
  const stills = new PackedFrames(new Uint8Array(await loadBlock("stills").arrayBuffer()));
  const results = document.getElementById("results") as HTMLElement;
  const player = document.getElementById("player") as HTMLElement;
  const showResults = mountResults(results, data, stills);
  let playing: AbortController | undefined;
  let opener: Element | null = null;
  let cameFromResults = false;

  /** The player lies over the results, which so keep their place and what was chosen in them. */
  function follow(event?: HashChangeEvent): void {
    const address = currentAddress();
    const { play, fault: _fault, alone: _alone, ...behind } = address;
    const wasPlaying = playing !== undefined;
    playing?.abort();
    playing = play ? new AbortController() : undefined;
    if (!wasPlaying) {
      opener = document.activeElement;
      cameFromResults = event !== undefined;
    }
    showResults(behind);
    results.inert = playing !== undefined;
    player.hidden = !playing;
    if (!playing) return void (wasPlaying && (opener as HTMLElement | null)?.focus({ preventScroll: true }));
    const back = link("back-to-results", behind, "Results");
    // From a link that opened on the player, the browser's Back would leave the page.
    if (cameFromResults) {
      back.onclick = (click) => {
        click.preventDefault();
        history.back();
      };
    }
    void showPlayer(player, data, address, { back, signal: playing.signal });
  }
  addEventListener("hashchange", follow);
  follow();
});
