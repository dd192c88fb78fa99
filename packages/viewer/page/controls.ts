import { clockText, type Player, SPEEDS } from "@tuicast/player";
import { toggleTheme } from "./appearance.ts";
import { mount, type Parts, setText } from "./dom.ts";
import BUTTONS from "./markup/buttons.html";
import TOOLS from "./markup/tools.html";

type Action = () => void;

function onClicks(part: Parts, actions: Record<string, Action | undefined>): void {
  for (const [name, action] of Object.entries(actions)) {
    if (action) part(name).addEventListener("click", () => action());
    else part(name).hidden = true;
  }
}

/** The buttons under the timeline. One that is given no action is left out. */
export function bindButtons(
  root: HTMLElement,
  player: Player,
  actions: { askPosition?: Action; toggleZoom?: Action },
): Parts {
  const part = mount(root, "buttons", BUTTONS);
  const speed = part<HTMLSelectElement>("speed");
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, String(value))));
  speed.addEventListener("change", () => player.setSpeed(Number(speed.value)));
  onClicks(part, {
    play: () => player.togglePlay(),
    back: () => player.step(-1),
    forward: () => player.step(1),
    idle: () => player.toggleIdleSkipping(),
    time: actions.askPosition,
    zoom: actions.toggleZoom,
  });
  setText(part("duration"), clockText(player.frames.duration));
  player.onChange(() => {
    const { moment, playhead } = player;
    part("play").setAttribute("aria-label", playhead.isPlaying ? "Pause" : "Play");
    part("idle").setAttribute("aria-pressed", String(playhead.skipsIdle));
    setText(part("now"), clockText(moment.time));
    setText(part("frame"), `frame ${moment.frame.number}`);
    if (speed.value !== String(playhead.speed)) speed.value = String(playhead.speed);
  });
  return part;
}

/** The buttons of the header. One that is given no action is left out. */
export function bindToolbar(
  root: HTMLElement,
  actions: { copyLink?: Action; toggleRecord?: Action; showHelp?: Action },
): Parts {
  const part = mount(root, "tools", TOOLS);
  onClicks(part, {
    link: actions.copyLink,
    "toggle-record": actions.toggleRecord,
    "toggle-theme": toggleTheme,
    "open-help": actions.showHelp,
  });
  return part;
}
