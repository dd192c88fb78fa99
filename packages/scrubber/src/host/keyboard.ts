import { type KeyName, KeyTable, type ViewActions } from "@tuicast/player";
import type { Prompt, Scrubber } from "../model/scrubber.ts";
import { PAN_STEP } from "../model/viewport.ts";
import type { MainView } from "../view/main-view.ts";

/** Keys that leave an open entry open. Any other closes it first. */
const KEPT_WHILE_READING = new Set(["/", "n", "N", "?", "e", "E"]);
/** Keys that close an open entry and do nothing more. */
const ONLY_CLOSING = new Set(["escape", "enter", "q"]);

function actionsOf(scrubber: Scrubber, view: MainView, quit: () => void): ViewActions {
  const { player, viewport } = scrubber;
  const ask = (kind: Prompt["kind"]) => (): void => {
    scrubber.prompt = { kind, text: "" };
  };
  return {
    askPosition: ask(":"),
    askSearch: ask("/"),
    dismiss: () => player.endSearch(),
    walk(direction) {
      if (view.layout.pane) player.walk(direction);
      else viewport.pan(0, direction * PAN_STEP.rows);
    },
    turnPage(direction) {
      const { pane, screen } = view.layout;
      if (pane) player.walk(direction * (pane.rows - 1));
      else viewport.pan(0, direction * screen.rows);
    },
    openEntry: () => scrubber.read(),
    pan: (across, down) => viewport.pan(across * PAN_STEP.cols, down * PAN_STEP.rows),
    follow() {
      viewport.follows = true;
    },
    showHelp() {
      scrubber.help = { top: 0 };
    },
    quit,
    resizeRecord: () => scrubber.resizePane(),
    savePng: () => scrubber.savePng(),
    saveGif: () => scrubber.saveGif(),
  };
}

function typeIntoPrompt(scrubber: Scrubber, prompt: Prompt, key: KeyName): void {
  const { player } = scrubber;
  const { kind, text } = prompt;
  if (key === "enter" || key === "escape" || (key === "backspace" && text === "")) scrubber.prompt = undefined;
  if (key === "enter" && text.trim()) {
    if (kind === ":") player.goTo(text);
    else if (player.find(text)) player.jumpToHit(1);
  } else if (key === "backspace") prompt.text = [...text].slice(0, -1).join("");
  else if (key === "ctrl+u") prompt.text = "";
  else if (key === "ctrl+w") prompt.text = text.replace(/\S*\s*$/, "");
  else if (/^[^\p{Cc}\p{Bidi_Control}]$/u.test(key)) prompt.text += key;
}

/** Scrolls as a pager does, and returns whether the key was for that. The view puts `top` back within bounds. */
function scroll(view: { top: number }, key: KeyName, page: number): boolean {
  const far = Number.MAX_SAFE_INTEGER;
  const rows = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -page,
    b: -page,
    pagedown: page,
    " ": page,
    home: -far,
    end: far,
  }[key];
  if (rows) view.top = Math.max(0, view.top + rows);
  return rows !== undefined;
}

/** Gives a key to the prompt, the help or the open entry if there is one, and else to the player's table of keys. */
export class Keyboard {
  readonly table: KeyTable;

  constructor(
    private readonly scrubber: Scrubber,
    private readonly view: MainView,
    quit: () => void,
  ) {
    this.table = new KeyTable(scrubber.player, actionsOf(scrubber, view, quit));
  }

  press(key: KeyName): void {
    const { scrubber, table } = this;
    const { prompt, help, reader } = scrubber;
    const { pane, screen } = this.view.layout;
    const page = Math.max(1, (pane ?? screen).rows - 3);
    scrubber.notice = undefined;
    if (prompt) typeIntoPrompt(scrubber, prompt, key);
    else if (help) scrubber.help = scroll(help, key, page) ? help : undefined;
    else if (!reader) table.press(key);
    else if (key === "left" || key === "right") scrubber.player.walk(key === "left" ? -1 : 1);
    else if (!scroll(reader, key, page)) {
      if (!KEPT_WHILE_READING.has(key)) scrubber.reader = undefined;
      if (!ONLY_CLOSING.has(key)) table.press(key);
    }
  }
}
