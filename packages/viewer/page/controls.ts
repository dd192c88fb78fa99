import { clockText, type Player, SPEEDS } from "@tuicast/player";
import { byId, notify, setText } from "./dom.ts";

function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** The buttons under the timeline. */
export function bindTransport(player: Player): void {
  const speed = byId<HTMLSelectElement>("speed");
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, String(value))));
  speed.addEventListener("change", () => player.setSpeed(Number(speed.value)));
  onClick("play", () => player.togglePlay());
  onClick("back", () => player.step(-1));
  onClick("forward", () => player.step(1));
  onClick("idle", () => player.toggleIdleSkipping());
  setText(byId("duration"), clockText(player.frames.duration));
  player.onChange(() => {
    const { moment, playhead } = player;
    byId("play").setAttribute("aria-label", playhead.isPlaying ? "Pause" : "Play");
    byId("idle").setAttribute("aria-pressed", String(playhead.skipsIdle));
    setText(byId("now"), clockText(moment.time));
    setText(byId("frame"), `frame ${moment.frame.number}`);
    if (speed.value !== String(playhead.speed)) speed.value = String(playhead.speed);
  });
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
    let fault = "";
    player.goTo(input.value, (error) => {
      fault = error.reason;
    });
    setText(byId("position-error"), fault);
    if (!fault) dialog.close();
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
    if (position) player.goTo(position);
  };
  addEventListener("hashchange", followLink);
  followLink();
}

/** The buttons of the header, and closing the dialogs. */
export function bindToolbar(actions: { zoom(): void; toggleRecord(): void }): void {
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
