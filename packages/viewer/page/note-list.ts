import { plural } from "@tuicast/base";
import { clockText, type Player, type Search, shownText } from "@tuicast/player";
import type { NoteMark } from "@tuicast/replay";
import { highlighted, make, mount, revealIn, setText } from "./dom.ts";
import MARKUP from "./markup/notes.html";

/** Every note in full. Those at the playhead stand out, and choosing one moves the playhead. */
export function bindNotes(root: HTMLElement, player: Player): void {
  const part = mount(root, "notes", MARKUP, { "aria-label": "Notes" });
  const { notes } = player.frames;
  root.hidden = notes.length === 0;
  if (root.hidden) return;
  setText(part("note-count"), plural(notes.length, "note"));
  const items = new Map<NoteMark, { button: HTMLElement; text: HTMLElement }>();
  for (const note of notes) {
    const text = make("span", "text", shownText(note.text));
    const button = make("button", "", make("span", "when", clockText(note.time)), text);
    button.addEventListener("click", () => player.jumpTo(note));
    part("note-list").append(make("li", "", button));
    items.set(note, { button, text });
  }
  let shown: { search?: Search; current: NoteMark[]; foremost?: NoteMark } = { current: [] };
  player.onChange(() => {
    const { currentNotes: current, foremostNote: foremost, search } = player;
    for (const note of search === shown.search ? [] : notes) {
      items.get(note)?.text.replaceChildren(...highlighted(shownText(note.text), search?.pattern));
    }
    for (const note of new Set([...shown.current, ...current])) {
      items.get(note)?.button.setAttribute("aria-current", String(current.includes(note)));
    }
    if (foremost && foremost !== shown.foremost) revealIn(part("note-list"), items.get(foremost)?.button);
    shown = { search, current, foremost };
  });
}
