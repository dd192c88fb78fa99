import { byId, clock, notify, setText } from "./dom.ts";
import { type Player, SPEEDS } from "./player.ts";

function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** The buttons under the timeline. */
export function bindTransport(player: Player): void {
  const speed = byId<HTMLSelectElement>("speed");
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, String(value))));
  speed.addEventListener("change", () => player.setSpeed(Number(speed.value)));
  onClick("play", () => player.toggle());
  onClick("back", () => player.land(player.spotOfFrame(player.number - 1)));
  onClick("forward", () => player.land(player.spotOfFrame(player.number + 1)));
  onClick("idle", () => player.toggleIdle());
  setText(byId("duration"), clock(player.duration));
  player.onChange(() => {
    byId("play").setAttribute("aria-label", player.playing ? "Pause" : "Play");
    byId("idle").setAttribute("aria-pressed", String(player.skipsIdle));
    setText(byId("now"), clock(player.time));
    setText(byId("frame"), `frame ${player.number}`);
    if (speed.value !== String(player.speed)) speed.value = String(player.speed);
  });
}

/** Returns what was wrong with the position, if anything. */
function tryGoTo(player: Player, position: string): string | undefined {
  try {
    player.land(player.locate(position));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** `URLSearchParams` would read the plus of `tool:1+2s` as a space, and a typed `50%` is not valid percent-encoding. */
function linkedPosition(): string | undefined {
  const encoded = /^#at=(.+)$/s.exec(location.hash)?.[1];
  try {
    return encoded && decodeURIComponent(encoded.replace(/%(?![0-9a-f]{2})/gi, "%25"));
  } catch {
    return encoded;
  }
}

/** Positions that are typed, or that come and go as `#at=` links. */
export function bindPositions(player: Player): void {
  const dialog = byId<HTMLDialogElement>("go-to");
  const input = byId<HTMLInputElement>("position");
  onClick("time", () => {
    input.value = player.position;
    setText(byId("position-error"), "");
    dialog.showModal();
    input.select();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const error = tryGoTo(player, input.value);
    if (error) setText(byId("position-error"), error);
    else dialog.close();
  });
  onClick("link", async () => {
    const hash = `#at=${player.position}`;
    try {
      history.replaceState(null, "", hash);
      await navigator.clipboard.writeText(location.href);
      notify(`Copied a link that ends in ${hash}`);
    } catch {
      notify(`To link to this moment, end the address with ${hash}`);
    }
  });
  const followLink = (): void => {
    const position = linkedPosition();
    const error = position && tryGoTo(player, position);
    if (error) notify(error);
  };
  addEventListener("hashchange", followLink);
  followLink();
}

export function bindChrome(actions: { zoom(): void; toggleRecord(): void }): void {
  onClick("zoom", actions.zoom);
  onClick("toggle-record", actions.toggleRecord);
  onClick("open-help", () => byId<HTMLDialogElement>("help").showModal());
  onClick("theme", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || (target as Element).closest(".close")) dialog.close();
    });
  }
  byId("help").addEventListener("keydown", (event) => {
    if (event.key !== "?" && event.key !== "q") return;
    event.preventDefault();
    byId<HTMLDialogElement>("help").close();
  });
}
