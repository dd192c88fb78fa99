import { safeLine } from "@tuicast/base";
import { byId, make, notify } from "./dom.ts";
import type { Player } from "./player.ts";
import type { RecordPane } from "./record.ts";
import type { Screen } from "./screen.ts";
import type { Search } from "./search.ts";

/** One line of the help, and its keys by `KeyboardEvent.key`. They are the terminal scrubber's wherever both have the action. */
type Binding = [label: string, help: string, keys: Record<string, () => void>];

interface Views {
  screen: Screen;
  record: RecordPane;
  search: Search;
}

const SEEK_SECONDS = 5;
const PAN_PIXELS = 64;

function bindingsFor(player: Player, { screen, record, search }: Views): Binding[] {
  const press = (id: string) => () => byId(id).click();
  const seekBy = (seconds: number) => () => player.seekBy(seconds);
  const goTo = (position: string) => () => player.land(player.locate(position));
  const pan = (x: number, y: number) => () => byId("stage").scrollBy(x * PAN_PIXELS, y * PAN_PIXELS);
  const walk = (direction: 1 | -1) => () => (byId("record").hidden ? pan(0, direction)() : record.step(direction));
  const jump = (direction: 1 | -1, kind?: "error") => () => {
    const mark = player.jump(direction, kind);
    const none = kind ? "No error on the timeline" : `No ${direction > 0 ? "later" : "earlier"} event`;
    notify(mark ? safeLine(mark.label, 120) : none);
  };
  const dismiss = (): void => {
    record.close();
    search.clear();
  };
  const panning = { h: pan(-1, 0), j: pan(0, 1), k: pan(0, -1), l: pan(1, 0) };
  const faster = (): void => player.changeSpeed(1);
  const tenth = player.duration / 10;
  const tenths = Array.from({ length: 10 }, (_, digit) => [digit, () => player.seek(player.locate(`${digit * 10}%`))]);
  return [
    ["space", "play or pause", { " ": press("play") }],
    ["← →", `${SEEK_SECONDS} seconds`, { ArrowLeft: seekBy(-SEEK_SECONDS), ArrowRight: seekBy(SEEK_SECONDS) }],
    ["⇧← ⇧→", "10%", { "Shift+ArrowLeft": seekBy(-tenth), "Shift+ArrowRight": seekBy(tenth) }],
    [", .", "one frame", { ",": press("back"), ".": press("forward") }],
    ["[ ]", "previous, next event", { "[": jump(-1), "]": jump(1) }],
    ["e E", "next, previous error", { e: jump(1, "error"), E: jump(-1, "error") }],
    ["0–9", "0% to 90%", Object.fromEntries(tenths)],
    ["home end", "start, end", { Home: goTo("start"), End: goTo("end") }],
    [":", "go to a position", { ":": press("time") }],
    ["+ -", "faster, slower", { "+": faster, "=": faster, "-": () => player.changeSpeed(-1) }],
    ["w", "skip waits", { w: press("idle") }],
    ["/", "search frames and record", { "/": () => search.focus() }],
    ["n N", "next, previous match", { n: () => search.next(1), N: () => search.next(-1) }],
    ["↑ ↓", "walk through the record", { ArrowUp: walk(-1), ArrowDown: walk(1) }],
    ["enter", "whole input and output", { Enter: () => record.read() }],
    ["pgup pgdn", "scroll the record", { PageUp: () => record.scroll(-1), PageDown: () => record.scroll(1) }],
    ["esc", "close entries, end search", { Escape: dismiss }],
    ["r", "show or hide the record", { r: press("toggle-record") }],
    ["z", "zoom in or out", { z: press("zoom") }],
    ["h j k l", "pan a zoomed screen", { ...panning, "Shift+ArrowUp": panning.k, "Shift+ArrowDown": panning.j }],
    ["f", "follow all the action again", { f: () => screen.toggleZoom(false) }],
    ["F", "full screen", { F: toggleFullScreen }],
    ["c", "copy a link to this moment", { c: press("link") }],
    ["t", "light or dark", { t: press("theme") }],
    ["?", "this help", { "?": press("open-help") }],
  ];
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
  const bindings = bindingsFor(player, views);
  const actions = new Map(bindings.flatMap(([, , keys]) => Object.entries(keys)));
  for (const [label, help] of bindings) {
    const keys = label.split(" ").map((key) => make("kbd", "", key));
    byId("keys").append(make("div", "", make("dt", "", ...keys), make("dd", "", help)));
  }
  addEventListener("keydown", (event) => {
    const action = actions.get(event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key);
    if (!action || event.defaultPrevented || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  // After a click with the mouse, space should play, not press the same thing again.
  addEventListener("click", ({ detail, target }) => {
    if (detail) (target as Element).closest<HTMLElement>("button, summary")?.blur();
  });
}
