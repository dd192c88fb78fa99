import { Player } from "@tuicast/player";
import { MARK_KINDS } from "@tuicast/replay";
import { mountApp } from "./app.ts";
import { bindControls, type Mounted, type MountOptions } from "./bind-controls.ts";
import { bindScreen } from "./bind-screen.ts";
import { showHeading } from "./heading.ts";
import { type LoadedRun, playerOptions } from "./load.ts";
import MARKUP from "./markup/player.html";
import { announceJumps } from "./notices.ts";
import { RecordPane } from "./record-pane.ts";
import { Screen } from "./screen.ts";

/** Fills `root` with the whole player of one run, which takes the page's keys until it is unmounted. */
export function mountRun(root: HTMLElement, run: LoadedRun, options: MountOptions = {}): Mounted {
  const app = mountApp(root, MARKUP);
  const { part, notify, mounted } = app;
  const player = new Player(run.source, playerOptions(notify));
  showHeading(part("heading"), run.data);
  const screen = new Screen(part("viewport"), run.data.outline.largest, run.data.theme, mounted.signal);
  bindScreen(screen, player);
  // A note shows in its own list.
  announceJumps(
    player,
    MARK_KINDS.filter((kind) => kind !== "note"),
    notify,
  );
  const list = new RecordPane(part("record"), player, run.data.answers);
  return bindControls(player, app, { screens: [screen], list }, options);
}
