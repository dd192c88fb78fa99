import { KeyTable, type Player, type ViewActions } from "@tuicast/player";
import { bindBand } from "./band.ts";
import { bindToolbar, bindTransport, toggleFullScreen, toggleTheme } from "./controls.ts";
import { bindGoTo, bindHelp } from "./dialogs.ts";
import type { Notify, Parts } from "./dom.ts";
import { bindKeys } from "./keyboard.ts";
import { copyLink, followLinks } from "./links.ts";
import { bindNotes } from "./note-list.ts";
import type { RecordPane } from "./record-pane.ts";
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

/** The record of one run, or the steps of two. */
export type RecordView = Pick<
  RecordPane,
  "root" | "toggle" | "read" | "close" | "scroll" | "walk" | "showSearch" | "openInPassing"
> &
  Partial<Pick<RecordPane, "openNumbers" | "reopen">>;

interface Views {
  root: HTMLElement;
  part: Parts;
  notify: Notify;
  screens: readonly [Screen, ...Screen[]];
  makeRecord(onToggle: (isShown: boolean) => void): RecordView;
  /** Those that only this kind of player has. */
  actions?: Partial<ViewActions>;
  /** It is aborted when the player is unmounted. */
  mounted: AbortController;
}

/** Adds all that the players of one run and of two have in common: timeline, buttons, search, notes, dialogs and keys. */
export function bindControls(player: Player, views: Views, options: MountOptions): Mounted {
  const { root, part, notify, screens, mounted } = views;
  const { signal } = mounted;
  bindBand(part("band"), player);
  bindNotes(part("notes"), player);
  const record = views.makeRecord((isShown) => tools("toggle-record").setAttribute("aria-pressed", String(isShown)));
  const timeline = new Timeline(part("timeline"), player);
  const search = new SearchBox(part("search"), player, { screen: screens[0], record, timeline });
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
      record.close();
      search.clear();
    },
    walk: (direction) => (record.root.hidden ? pan(0, direction) : record.walk(direction)),
    turnPage: (direction) => record.scroll(direction),
    openEntry: () => record.read(),
    pan,
    follow: () => zoom(false),
    showHelp: () => part<HTMLDialogElement>("help").showModal(),
    toggleIdleSkipping: () => player.toggleIdleSkipping(),
    toggleRecord: record.root.hidden ? undefined : () => record.toggle(),
    toggleZoom: () => zoom(),
    toggleFullScreen: () => toggleFullScreen(notify),
    toggleTheme,
    copyLink: options.hasLinks ? () => copyLink({ at: player.position, open: record.openNumbers }, notify) : undefined,
    ...views.actions,
  };
  const buttons = bindTransport(part("buttons"), player, actions);
  const tools = bindToolbar(part("tools"), actions);
  const table = new KeyTable(player, actions);
  bindHelp(part("help"), table.groups);
  bindKeys(table, signal);
  player.goTo("end");
  if (options.at) player.goTo(options.at);
  if (options.hasLinks)
    followLinks(({ at, open }) => {
      player.goTo(at);
      if (open) record.reopen?.(open);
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
