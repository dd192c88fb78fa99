import { type Player, SEEK_SECONDS } from "@tuicast/player";
import { toggleFullScreen } from "../appearance.ts";
import { type Parts, setText } from "../dom.ts";
import { Timeline } from "../timeline.ts";
import type { Playback } from "./playback.ts";

function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** The buttons and the slider. They have keys only once Tab has reached them, so the post keeps its own. */
export function bindBar(part: Parts, player: Player, playback: Playback): void {
  const [picture, timeline] = [part("picture"), part("timeline")];
  new Timeline(timeline, player);
  player.onChange(() => setText(part("clock"), `${minutes(player.moment.time)} / ${minutes(player.frames.duration)}`));
  const keys = new Map(
    Object.entries({
      ArrowLeft: () => player.seekBy(-SEEK_SECONDS),
      ArrowRight: () => player.seekBy(SEEK_SECONDS),
      Home: () => player.goTo("start"),
      End: () => player.goTo("end"),
    }),
  );
  timeline.addEventListener("keydown", (event) => {
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : keys.get(event.key);
    if (action) event.preventDefault();
    action?.();
  });
  const isSelecting = (): boolean => getSelection()?.isCollapsed === false;
  part("toggle").addEventListener("click", () => playback.toggle());
  picture.addEventListener("click", () => isSelecting() || playback.toggle());
  // A click puts the focus in this frame. It may stay only for text that is to be copied.
  addEventListener("click", ({ detail }) => {
    if (detail === 0 || isSelecting() || document.fullscreenElement) return;
    (document.activeElement as HTMLElement | null)?.blur();
    parent.focus();
  });
  part("full").hidden = !document.fullscreenEnabled;
  part("full").addEventListener("click", toggleFullScreen);
}
