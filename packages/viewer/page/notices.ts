import { safeLine } from "@tuicast/base";
import type { JumpTarget, Player } from "@tuicast/player";
import type { MarkKind } from "@tuicast/replay";

const NOTICE_MS = 5000;

export type Notify = (message: string) => void;

/** Shows short messages in an element with the role `status`, which a screen reader speaks. */
export function noticesIn(element: HTMLElement): Notify {
  let timer = 0;
  return (message) => {
    element.textContent = message;
    clearTimeout(timer);
    timer = window.setTimeout(() => element.replaceChildren(), NOTICE_MS);
  };
}

/** Names each mark of these kinds that is jumped to. */
export function announceJumps(player: Player, kinds: readonly MarkKind[], notify: Notify): void {
  let before: JumpTarget | undefined;
  player.onChange(() => {
    const { target } = player;
    if (target?.mark && target !== before && kinds.includes(target.mark.kind)) notify(safeLine(target.mark.label, 120));
    before = target;
  });
}
