import type { KeyGroup, Player } from "@tuicast/player";
import { make, mount, setText } from "./dom.ts";
import GO_TO from "./markup/go-to.html";
import HELP from "./markup/help.html";

function closeOnClick(dialog: HTMLDialogElement): void {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest(".close")) dialog.close();
  });
}

/** The dialog in which a position is typed. Returns the way to open it. */
export function bindGoTo(dialog: HTMLDialogElement, player: Player): () => void {
  const part = mount(dialog, "go-to", GO_TO, { "aria-label": "Go to" });
  const input = part<HTMLInputElement>("position");
  closeOnClick(dialog);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    let fault = "";
    player.goTo(input.value, (error) => {
      fault = error.reason;
    });
    setText(part("position-error"), fault);
    if (!fault) dialog.close();
  });
  return () => {
    input.value = player.position;
    setText(part("position-error"), "");
    dialog.showModal();
    input.select();
  };
}

/** The list of keys, which `showModal` opens. */
export function bindHelp(dialog: HTMLDialogElement, groups: readonly KeyGroup[]): void {
  const part = mount(dialog, "help", HELP, { "aria-label": "Keys" });
  closeOnClick(dialog);
  for (const { label, help } of groups.flatMap(({ bindings }) => bindings)) {
    const keys = label.split(" ").map((key) => make("kbd", "", key));
    part("key-list").append(make("div", "", make("dt", "", ...keys), make("dd", "", help)));
  }
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "?" && event.key !== "q") return;
    event.preventDefault();
    dialog.close();
  });
}
