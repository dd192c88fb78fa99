import type { KeyName, KeyTable } from "@tuicast/player";

/** `ArrowLeft` with Shift is `shift+left`, and `PageUp` is `pageup`. */
function keyName({ key, shiftKey }: KeyboardEvent): KeyName {
  if (key.length === 1) return key;
  return key.replace(/^Arrow/, shiftKey ? "shift+" : "").toLowerCase();
}

/** Whether the browser, or the element that has the focus, has its own use for a key. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  // On many layouts, brackets are typed with AltGr, which reports Ctrl and Alt, or with Option.
  const isTyped = event.altKey && /^[[\]]$/.test(event.key);
  if (
    event.metaKey ||
    ((event.ctrlKey || event.altKey) && !isTyped) ||
    target.closest("input:not(dialog:not([open]) *), dialog.go-to[open], dialog.help[open]")
  )
    return true;
  if (target.matches("select")) return /^(Arrow(Up|Down)|Enter)$/.test(event.key);
  // Walking through the record leaves the focus on an entry, and space should still play.
  return (
    (event.key === "Enter" && target.matches("button, summary")) || (event.key === " " && target.matches("button"))
  );
}

/** Gives the whole page's keys to a table, until `signal` takes them back. */
export function bindKeys(table: Pick<KeyTable, "press">, signal?: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || isTaken(event) || !table.press(keyName(event))) return;
    event.preventDefault();
    // Some browsers open a menu on space even so.
    if (event.key === " ") (event.target as Element).closest("select")?.blur();
  };
  // After a click with the mouse, space should play, not press the same thing again.
  const onClick = ({ detail, target }: MouseEvent): void => {
    if (detail) (target as Element).closest<HTMLElement>("button, summary")?.blur();
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("click", onClick, { signal });
}
