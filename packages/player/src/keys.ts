import type { Player } from "./player.ts";
import type { Direction } from "./playhead.ts";

/** A character, or a name such as `enter`, `shift+left` or `ctrl+c`. */
export type KeyName = string;

type Action = () => void;

/** What keys do to a view and not to the player. A view that lacks an optional action has no key or help for it. */
export interface ViewActions {
  askPosition: Action;
  askSearch: Action;
  /** Ends the search, and closes whatever else is open. */
  dismiss: Action;
  /** Goes through the record, or pans while the record is hidden. */
  walk(direction: Direction): void;
  turnPage(direction: Direction): void;
  openEntry: Action;
  pan(across: number, down: number): void;
  follow: Action;
  showHelp: Action;
  quit?: Action;
  nextDifference?: Action;
  previousDifference?: Action;
  changeLayout?: Action;
  toggleIdleSkipping?: Action;
  resizeRecord?: Action;
  toggleRecord?: Action;
  toggleZoom?: Action;
  toggleFullScreen?: Action;
  toggleTheme?: Action;
  copyLink?: Action;
  askNote?: Action;
  savePng?: Action;
  /** With it come the keys that mark the range to save. */
  saveGif?: Action;
}

/** One line of the help, and the keys that it is about. */
export interface Binding {
  /** The keys as the help shows them, with spaces between. */
  label: string;
  help: string;
  keys: Record<KeyName, Action | undefined>;
}

export interface KeyGroup {
  title: string;
  bindings: Binding[];
}

export const SEEK_SECONDS = 5;

const bind = (label: string, help: string, keys: Binding["keys"]): Binding => ({ label, help, keys });

function moveKeys(player: Player, view: ViewActions): Binding[] {
  const faster = (): void => player.changeSpeed(1);
  const tenths = Array.from({ length: 10 }, (_, digit) => [digit, () => player.seekToShare(digit / 10)]);
  return [
    bind("space", "play or pause", { " ": () => player.togglePlay() }),
    bind("← →", `${SEEK_SECONDS} seconds; with shift, 10%`, {
      left: () => player.seekBy(-SEEK_SECONDS),
      right: () => player.seekBy(SEEK_SECONDS),
      "shift+left": () => player.seekBy(-player.frames.duration / 10),
      "shift+right": () => player.seekBy(player.frames.duration / 10),
    }),
    bind(", .", "one frame", { ",": () => player.step(-1), ".": () => player.step(1) }),
    bind("[ ]", "previous, next event", { "[": () => player.jumpToEvent(-1), "]": () => player.jumpToEvent(1) }),
    bind("e E", "next, previous error", { e: () => player.jumpToError(1), E: () => player.jumpToError(-1) }),
    bind("d D", "next, previous difference", { d: view.nextDifference, D: view.previousDifference }),
    bind("0-9", "0% to 90%", Object.fromEntries(tenths)),
    bind("home end", "start, end", { home: () => player.goTo("start"), end: () => player.goTo("end") }),
    bind(":", "go to a position", { ":": view.askPosition }),
    bind("+ -", "faster, slower", { "+": faster, "=": faster, "-": () => player.changeSpeed(-1) }),
    bind("w", "skip waits", { w: view.toggleIdleSkipping }),
  ];
}

function findKeys(player: Player, view: ViewActions): Binding[] {
  return [
    bind("/", "search frames and record", { "/": view.askSearch }),
    bind("n N", "next, previous match", { n: () => player.jumpToHit(1), N: () => player.jumpToHit(-1) }),
    bind("↑ ↓", "walk through the record", { up: () => view.walk(-1), down: () => view.walk(1) }),
    bind("pgup pgdn", "a page of the record", { pageup: () => view.turnPage(-1), pagedown: () => view.turnPage(1) }),
    bind("enter", "whole input and output", { enter: view.openEntry }),
    bind("esc", "close entries, end search", { escape: view.dismiss }),
  ];
}

function viewKeys(player: Player, view: ViewActions): Binding[] {
  const [up, down] = [() => view.pan(0, -1), () => view.pan(0, 1)];
  return [
    bind("M", "go to the next note", { M: () => player.jumpToNote() }),
    bind("r tab", "record: large, off, small", { r: view.resizeRecord, tab: view.resizeRecord }),
    bind("r", "show or hide the record", { r: view.toggleRecord }),
    bind("v", "both runs, A alone, B alone", { v: view.changeLayout }),
    bind("z", "zoom in or out", { z: view.toggleZoom }),
    bind("h j k l", "pan a large screen", {
      h: () => view.pan(-1, 0),
      j: down,
      k: up,
      l: () => view.pan(1, 0),
      "shift+up": up,
      "shift+down": down,
    }),
    bind("f", "follow the action again", { f: view.follow }),
    bind("F", "full screen", { F: view.toggleFullScreen }),
    bind("t", "light or dark", { t: view.toggleTheme }),
    bind("?", "this help", { "?": view.showHelp }),
    bind("q", "quit", { q: view.quit, Q: view.quit }),
  ];
}

function saveKeys({ playhead }: Player, view: ViewActions): Binding[] {
  const forGif = (action: Action): Action | undefined => view.saveGif && action;
  const unmark = (): void => {
    playhead.range = {};
  };
  return [
    bind("c", "copy a link to this moment", { c: view.copyLink }),
    bind("m", "add a note here", { m: view.askNote }),
    bind("s", "this frame as a PNG", { s: view.savePng }),
    bind("i o x", "mark in, mark out, unmark", {
      i: forGif(() => playhead.markRange("in")),
      o: forGif(() => playhead.markRange("out")),
      x: forGif(unmark),
    }),
    bind("g", "that range as a GIF", { g: view.saveGif }),
  ];
}

/** The keys of one view, and their help. */
export class KeyTable {
  readonly groups: KeyGroup[];
  private readonly actions: Map<KeyName, Action | undefined>;

  constructor(player: Player, view: ViewActions) {
    const all = {
      Move: moveKeys(player, view),
      Find: findKeys(player, view),
      View: viewKeys(player, view),
      Save: saveKeys(player, view),
    };
    const isBound = ({ keys }: Binding): boolean => Object.values(keys).every(Boolean);
    this.groups = Object.entries(all).map(([title, bindings]) => ({ title, bindings: bindings.filter(isBound) }));
    this.actions = new Map(this.groups.flatMap(({ bindings }) => bindings.flatMap(({ keys }) => Object.entries(keys))));
  }

  /** Returns whether the key is bound. */
  press(key: KeyName): boolean {
    this.actions.get(key)?.();
    return this.actions.has(key);
  }
}
