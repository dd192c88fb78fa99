import { safeLine } from "@tuicast/base";
import type { JumpTarget, Player } from "@tuicast/player";
import type { Notify } from "./dom.ts";
import type { Screen } from "./screen.ts";

/** Shows the playhead's frame and its highlights, and names a mark that is jumped to. A note shows in its list. */
export function bindScreen(screen: Screen, player: Player, notify?: Notify): void {
  let shown: { number?: number; target?: JumpTarget; highlights?: string[] } = {};
  player.onChange(() => {
    const { moment, target } = player;
    const { highlights } = player.overlay;
    if (moment.frame.number !== shown.number) screen.show(moment.frame);
    if (highlights !== shown.highlights || (highlights && moment.frame.number !== shown.number)) {
      screen.showHighlights(player.frames.overlays.cellsAt(moment));
    }
    if (target?.mark && target.mark.kind !== "note" && target !== shown.target)
      notify?.(safeLine(target.mark.label, 120));
    shown = { number: moment.frame.number, target, highlights };
  });
}
