import { type KeyName, KeyTable, type Player, type ViewActions } from "@tuicast/player";
import { byId, make, notify } from "./dom.ts";
import type { RecordPane } from "./record-pane.ts";
import type { Screen } from "./screen.ts";
import type { SearchBox } from "./search-box.ts";

interface Views {
  screen: Screen;
  record: RecordPane;
  search: SearchBox;
}

const PAN_PIXELS = 64;

function actionsOf({ screen, record, search }: Views): ViewActions {
  const click = (id: string) => () => byId(id).click();
  const pan = (across: number, down: number): void => byId("viewport").scrollBy(across * PAN_PIXELS, down * PAN_PIXELS);
  return {
    askPosition: click("time"),
    askSearch: () => search.focus(),
    dismiss() {
      record.close();
      search.clear();
    },
    walk: (direction) => (byId("record").hidden ? pan(0, direction) : record.walk(direction)),
    turnPage: (direction) => record.scroll(direction),
    openEntry: () => record.read(),
    pan,
    follow: () => screen.toggleZoom(false),
    showHelp: click("open-help"),
    toggleIdleSkipping: click("idle"),
    toggleRecord: click("toggle-record"),
    toggleZoom: click("zoom"),
    toggleFullScreen,
    toggleTheme: click("theme"),
    copyLink: click("link"),
  };
}

/** `ArrowLeft` with Shift is `shift+left`, and `PageUp` is `pageup`. */
function keyName({ key, shiftKey }: KeyboardEvent): KeyName {
  if (key.length === 1) return key;
  return key.replace(/^Arrow/, shiftKey ? "shift+" : "").toLowerCase();
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => notify("This browser allows no full screen here"));
}

/** Whether the browser, or the element that has the focus, has its own use for a key. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  // On many layouts, brackets are typed with AltGr, which reports Ctrl and Alt, or with Option.
  const isTyped = event.altKey && /^[[\]]$/.test(event.key);
  if (event.metaKey || ((event.ctrlKey || event.altKey) && !isTyped) || target.closest("#search, dialog[open]"))
    return true;
  if (target.matches("select")) return /^(Arrow(Up|Down)|Enter| )$/.test(event.key);
  // Walking through the record leaves the focus on an entry, and space should still play.
  return (
    (event.key === "Enter" && target.matches("button, summary")) || (event.key === " " && target.matches("button"))
  );
}

export function bindKeys(player: Player, views: Views): void {
  const table = new KeyTable(player, actionsOf(views));
  for (const { label, help } of table.groups.flatMap(({ bindings }) => bindings)) {
    const keys = label.split(" ").map((key) => make("kbd", "", key));
    byId("keys").append(make("div", "", make("dt", "", ...keys), make("dd", "", help)));
  }
  addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && !isTaken(event) && table.press(keyName(event))) event.preventDefault();
  });
  // After a click with the mouse, space should play, not press the same thing again.
  addEventListener("click", ({ detail, target }) => {
    if (detail) (target as Element).closest<HTMLElement>("button, summary")?.blur();
  });
}
