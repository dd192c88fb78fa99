import { type KeyName, KeyTable, type ViewActions } from "@tuicast/player";
import type { PlayerState, Prompt } from "../model/player-state.ts";
import { PRINTABLE, typed } from "../model/typing.ts";
import { PAN_STEP } from "../model/viewport.ts";
import type { PlayerView } from "../view/player-view.ts";

/** Keys that leave an open entry open. Any other closes it first. */
const KEPT_WHILE_READING = new Set(["/", "n", "N", "?", "e", "E", "d", "D"]);
/** Keys that close an open entry and do nothing more. */
const ONLY_CLOSING = new Set(["escape", "enter", "q"]);

function actionsOf(state: PlayerState, view: PlayerView, quit: () => void): ViewActions {
  const { player } = state;
  const ask = (kind: Prompt["kind"]) => (): void => {
    state.prompt = { kind, text: "" };
  };
  return {
    askPosition: ask(":"),
    askSearch: ask("/"),
    dismiss: () => player.endSearch(),
    walk(direction) {
      if (view.layout.pane) player.walk(direction);
      else state.pan(0, direction * PAN_STEP.rows);
    },
    turnPage(direction) {
      const { pane, screen } = view.layout;
      if (pane) player.walk(direction * (pane.rows - 1));
      else state.pan(0, direction * screen.rows);
    },
    openEntry: () => state.read(),
    pan: (across, down) => state.pan(across * PAN_STEP.cols, down * PAN_STEP.rows),
    follow() {
      for (const viewport of state.viewports) viewport.follows = true;
    },
    showHelp() {
      state.help = { top: 0 };
    },
    quit,
    resizeRecord: () => state.resizePane(),
    ...state.ownActions,
  };
}

/** Returns whether the key was part of a paste. A pasted line break must not end the prompt, or the rest would act as keys. */
function pasteIntoPrompt(prompt: Prompt, key: KeyName): boolean {
  if (key === "paste-start" || key === "paste-end") prompt.isPasting = key === "paste-start";
  else if (!prompt.isPasting) return false;
  else if (PRINTABLE.test(key)) prompt.text += key;
  else if ((key === "enter" || key === "tab") && !prompt.text.endsWith(" ")) prompt.text += " ";
  return true;
}

function typeIntoPrompt(state: PlayerState, prompt: Prompt, key: KeyName): void {
  if (pasteIntoPrompt(prompt, key)) return;
  const { text } = prompt;
  if (key === "enter" || key === "escape" || (key === "backspace" && text === "")) state.prompt = undefined;
  if (key === "enter" && text.trim()) state.submit(prompt);
  else prompt.text = typed(text, key);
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
    private readonly state: PlayerState,
    private readonly view: PlayerView,
    quit: () => void,
  ) {
    this.table = new KeyTable(state.player, actionsOf(state, view, quit));
  }

  press(key: KeyName): void {
    const { state, table } = this;
    const { prompt, help, reader } = state;
    const { pane, screen } = this.view.layout;
    const page = Math.max(1, (pane ?? screen).rows - 3);
    state.notice = undefined;
    if (prompt) typeIntoPrompt(state, prompt, key);
    else if (help) state.help = scroll(help, key, page) ? help : undefined;
    else if (!reader) table.press(key);
    else if (key === "left" || key === "right") state.player.walk(key === "left" ? -1 : 1);
    else if (!scroll(reader, key, page)) {
      if (!KEPT_WHILE_READING.has(key)) state.reader = undefined;
      if (!ONLY_CLOSING.has(key)) table.press(key);
    }
  }
}
