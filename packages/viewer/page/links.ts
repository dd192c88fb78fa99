import type { Notify } from "./notices.ts";

/** What the end of an address says, as in `#at=tool:2&open=5`. */
export interface Link {
  at: string;
  /** The numbers of the record's entries to open. */
  open?: number[];
}

/** `URLSearchParams` would read the plus of `tool:1+2s` as a space, and a typed `50%` is not valid percent-encoding. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text.replace(/%(?![0-9a-f]{2})/gi, "%25"));
  } catch {
    return text;
  }
}

/** Follows the link that the address ends in, now and whenever that changes. */
export function followLinks(follow: (link: Link) => void, signal?: AbortSignal): void {
  const read = (): void => {
    const [, at, open] = /^#at=(.+?)(?:&open=([\d,]+))?$/s.exec(location.hash) ?? [];
    if (at) follow({ at: decoded(at), open: open?.split(",").map(Number) });
  };
  addEventListener("hashchange", read, { signal });
  read();
}

export async function copyLink({ at, open = [] }: Link, notify: Notify): Promise<void> {
  const hash = `#at=${at}${open.length ? `&open=${open.join()}` : ""}`;
  try {
    history.replaceState(null, "", hash);
    await navigator.clipboard.writeText(location.href);
    notify(`Copied a link that ends in ${hash}`);
  } catch {
    notify(`To link to this moment, end the address with ${hash}`);
  }
}
