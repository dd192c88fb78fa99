import type { Player } from "@tuicast/player";
import type { Notify } from "./dom.ts";

/** `URLSearchParams` would read the plus of `tool:1+2s` as a space, and a typed `50%` is not valid percent-encoding. */
function linkedPosition(): string | undefined {
  const encoded = /^#at=(.+)$/s.exec(location.hash)?.[1];
  try {
    return encoded && decodeURIComponent(encoded.replace(/%(?![0-9a-f]{2})/gi, "%25"));
  } catch {
    return encoded;
  }
}

/** Goes to the position that the address ends in, now and whenever that changes. */
export function followLinks(player: Player, signal?: AbortSignal): void {
  const follow = (): void => {
    const position = linkedPosition();
    if (position) player.goTo(position);
  };
  addEventListener("hashchange", follow, { signal });
  follow();
}

export async function copyLink(position: string, notify: Notify): Promise<void> {
  const hash = `#at=${position}`;
  try {
    history.replaceState(null, "", hash);
    await navigator.clipboard.writeText(location.href);
    notify(`Copied a link that ends in ${hash}`);
  } catch {
    notify(`To link to this moment, end the address with ${hash}`);
  }
}
