import { bindControls, type Mounted, type MountOptions } from "./bind-controls.ts";
import { bindScreen } from "./bind-screen.ts";
import { mount, noticesIn } from "./dom.ts";
import { showHeading } from "./heading.ts";
import { type LoadedRun, playerOf } from "./load.ts";
import MARKUP from "./markup/player.html";
import { RecordPane } from "./record-pane.ts";
import { Screen } from "./screen.ts";

/** Fills `root` with the whole player of one run, which takes the page's keys until it is unmounted. */
export function mountRun(root: HTMLElement, run: LoadedRun, options: MountOptions = {}): Mounted {
  const mounted = new AbortController();
  const part = mount(root, "app", MARKUP);
  const notify = noticesIn(part("notice"));
  const player = playerOf(run, notify);
  showHeading(part("heading"), run.data);
  const screen = new Screen(part("viewport"), run.data.outline.largest, run.data.theme, mounted.signal);
  bindScreen(screen, player, notify);
  const makeRecord = (onToggle: (isShown: boolean) => void): RecordPane =>
    new RecordPane(part("record"), player, run.data.answers, onToggle);
  return bindControls(player, { root, part, notify, screens: [screen], makeRecord, mounted }, options);
}
