import { KeyTable, type Player, type ViewActions } from "@tuicast/player";
import { bindBand } from "./band.ts";
import { bindScreen } from "./bind-screen.ts";
import { bindToolbar, bindTransport, toggleFullScreen, toggleTheme } from "./controls.ts";
import { bindGoTo, bindHelp } from "./dialogs.ts";
import { mount, noticesIn } from "./dom.ts";
import { showHeading } from "./heading.ts";
import { bindKeys } from "./keyboard.ts";
import { copyLink, followLinks } from "./links.ts";
import { type LoadedRun, playerOf } from "./load.ts";
import MARKUP from "./markup/player.html";
import { bindNotes } from "./note-list.ts";
import { RecordPane } from "./record-pane.ts";
import { Screen } from "./screen.ts";
import { SearchBox } from "./search-box.ts";
import { Timeline } from "./timeline.ts";

export interface MountOptions {
  /** The position to open at. By default `end`. */
  at?: string;
  /** Whether the page's address is this player's, to follow and to copy. */
  hasLinks?: boolean;
}

/** Fills `root` with the whole player of one run, which takes the page's keys until it is unmounted. */
export function mountRun(
  root: HTMLElement,
  run: LoadedRun,
  options: MountOptions = {},
): { player: Player; unmount(): void } {
  const mounted = new AbortController();
  const { signal } = mounted;
  const part = mount(root, "app", MARKUP);
  const notify = noticesIn(part("notice"));
  const player = playerOf(run, notify);
  showHeading(part("heading"), run.data);
  const screen = new Screen(part("viewport"), run.data.outline.largest, run.data.theme, signal);
  bindScreen(screen, player, notify);
  bindBand(part("band"), player);
  bindNotes(part("notes"), player);
  const record = new RecordPane(part("record"), player, (isShown) =>
    tools("toggle-record").setAttribute("aria-pressed", String(isShown)),
  );
  const search = new SearchBox(part("search"), player, {
    screen,
    record,
    timeline: new Timeline(part("timeline"), player),
  });
  const zoom = (zoomed?: boolean): void =>
    buttons("zoom").setAttribute("aria-pressed", String(screen.toggleZoom(zoomed)));
  const actions: ViewActions = {
    askPosition: bindGoTo(part("go-to"), player),
    askSearch: () => search.focus(),
    dismiss() {
      record.close();
      search.clear();
    },
    walk: (direction) => (record.root.hidden ? screen.pan(0, direction) : record.walk(direction)),
    turnPage: (direction) => record.scroll(direction),
    openEntry: () => record.read(),
    pan: (across, down) => screen.pan(across, down),
    follow: () => zoom(false),
    showHelp: () => part<HTMLDialogElement>("help").showModal(),
    toggleIdleSkipping: () => player.toggleIdleSkipping(),
    toggleRecord: record.root.hidden ? undefined : () => record.toggle(),
    toggleZoom: () => zoom(),
    toggleFullScreen: () => toggleFullScreen(notify),
    toggleTheme,
    copyLink: options.hasLinks ? () => copyLink(player.position, notify) : undefined,
  };
  const buttons = bindTransport(part("buttons"), player, actions);
  const tools = bindToolbar(part("tools"), actions);
  const table = new KeyTable(player, actions);
  bindHelp(part("help"), table.groups);
  bindKeys(table, signal);
  player.goTo("end");
  if (options.at) player.goTo(options.at);
  if (options.hasLinks) followLinks(player, signal);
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
