import type { JumpTarget, Player, Search } from "@tuicast/player";
import { findOnScreen } from "@tuicast/terminal";
import type { Screen } from "./screen.ts";

/** Shows the playhead's frame with its highlights and matches. */
export function bindScreen(screen: Screen, player: Player): void {
  let shown: { number?: number; target?: JumpTarget; highlights?: string[]; search?: Search } = {};
  player.onChange(() => {
    const { moment, search, target } = player;
    const { highlights } = player.overlay;
    if (moment.frame.number !== shown.number) screen.show(moment.frame);
    if (highlights !== shown.highlights || (highlights && moment.frame.number !== shown.number)) {
      screen.showHighlights(player.frames.overlays.cellsAt(moment));
    }
    if (search !== shown.search || (search && moment.frame.number !== shown.number)) {
      screen.highlight(search ? findOnScreen(moment.frame, search.pattern) : []);
    }
    if (target?.hit && target !== shown.target) screen.revealMatch();
    shown = { number: moment.frame.number, target, highlights, search };
  });
}
