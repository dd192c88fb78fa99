import { KeyTable, type Player, type ViewActions } from "@tuicast/player";
import type { App } from "./app.ts";
import { toggleFullScreen, toggleTheme } from "./appearance.ts";
import { bindBand } from "./band.ts";
import { bindButtons, bindToolbar } from "./controls.ts";
import { bindGoTo, bindHelp } from "./dialogs.ts";
import { bindKeys } from "./keyboard.ts";
import { copyLink, followLinks } from "./links.ts";
import type { ListPane } from "./list-pane.ts";
import { bindNotes } from "./note-list.ts";
import type { Screen } from "./screen.ts";
import { SearchBox } from "./search-box.ts";
import { Timeline } from "./timeline.ts";

export interface MountOptions {
  /** The position to open at. By default `end`. */
  at?: string;
  /** Whether the page's address is this player's, to follow and to copy. */
  hasLinks?: boolean;
}

export interface Mounted {
  player: Player;
  unmount(): void;
}

interface Views {
  screens: readonly [Screen, ...Screen[]];
  list: ListPane;
  /** Those that only this kind of player has. */
  actions?: Partial<ViewActions>;
}

/** Adds all that the players of one run and of two have in common: timeline, buttons, search, notes, dialogs and keys. */
export function bindControls(player: Player, app: App, views: Views, options: MountOptions): Mounted {
  const { root, part, notify, mounted } = app;
  const { screens, list } = views;
  const { signal } = mounted;
  bindBand(part("band"), player);
  bindNotes(part("notes"), player);
  const timeline = new Timeline(part("timeline"), player);
  const search = new SearchBox(part("search"), player, { screen: screens[0], list, timeline });
  const zoom = (zoomed?: boolean): void => {
    for (const screen of screens) buttons("zoom").setAttribute("aria-pressed", String(screen.toggleZoom(zoomed)));
  };
  const pan = (across: number, down: number): void => {
    for (const screen of screens) screen.pan(across, down);
  };
  const actions: ViewActions = {
    askPosition: bindGoTo(part("go-to"), player),
    askSearch: () => search.focus(),
    dismiss() {
      list.close();
      search.clear();
    },
    walk: (direction) => (list.root.hidden ? pan(0, direction) : list.walk(direction)),
    turnPage: (direction) => list.scroll(direction),
    openEntry: () => list.read(),
    pan,
    follow: () => zoom(false),
    showHelp: () => part<HTMLDialogElement>("help").showModal(),
    toggleIdleSkipping: () => player.toggleIdleSkipping(),
    toggleRecord: list.root.hidden ? undefined : () => list.toggle(),
    toggleZoom: () => zoom(),
    toggleFullScreen: () => toggleFullScreen().catch(() => notify("This browser allows no full screen here")),
    toggleTheme,
    copyLink: options.hasLinks ? () => copyLink({ at: player.position, open: list.openNumbers }, notify) : undefined,
    ...views.actions,
  };
  const buttons = bindButtons(part("buttons"), player, actions);
  const tools = bindToolbar(part("tools"), actions);
  list.onToggle = (isShown) => tools("toggle-record").setAttribute("aria-pressed", String(isShown));
  const table = new KeyTable(player, actions);
  bindHelp(part("help"), table.groups);
  bindKeys(table, signal);
  player.goTo("end");
  if (options.at) player.goTo(options.at);
  if (options.hasLinks)
    followLinks(({ at, open }) => {
      player.goTo(at);
      if (open) list.reopen?.(open);
    }, signal);
  return {
    player,
    unmount() {
      mounted.abort();
      player.stop();
      root.classList.remove("app");
      root.replaceChildren();
    },
  };
}
