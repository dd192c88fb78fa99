import type { Chord } from "@tuicast/scenario";
import type { InputModes } from "@tuicast/terminal";

// Keys as xterm sends them.

const CURSOR_KEYS: Record<string, string> = { up: "A", down: "B", right: "C", left: "D", home: "H", end: "F" };
const KEYPAD_FUNCTION_KEYS: Record<string, string> = { f1: "P", f2: "Q", f3: "R", f4: "S" };
const TILDE_KEYS: Record<string, number> = {
  insert: 2,
  delete: 3,
  pageup: 5,
  pagedown: 6,
  f5: 15,
  f6: 17,
  f7: 18,
  f8: 19,
  f9: 20,
  f10: 21,
  f11: 23,
  f12: 24,
};
const CHARACTER_KEYS: Record<string, string> = {
  enter: "\r",
  escape: "\x1b",
  tab: "\t",
  backspace: "\x7f",
  space: " ",
};
const CONTROL_CHARACTERS: Record<string, string> = { " ": "\0", "/": "\x1f", "?": "\x7f", "\x7f": "\b" };

export function modifierCode({ shift, alt, ctrl }: Chord): number {
  return 1 + (shift ? 1 : 0) + (alt ? 2 : 0) + (ctrl ? 4 : 0);
}

function controlCharacter(char: string): string | undefined {
  return /^[a-z@[\\\]^_]$/i.test(char) ? String.fromCharCode(char.charCodeAt(0) & 0x1f) : CONTROL_CHARACTERS[char];
}

function encodeCharacter(chord: Chord, modifyOtherKeys: number): string {
  const { key, ctrl, alt, shift } = chord;
  if (key === "tab" && shift && !ctrl && !alt) return "\x1b[Z";
  const named = CHARACTER_KEYS[key];
  const char = named ?? (shift ? key.toUpperCase() : ctrl ? key.toLowerCase() : key);
  const classic = ctrl ? controlCharacter(char) : char;
  // Level 1 reports only the chords that have no byte of their own; level 2 reports all of them.
  const isLost = classic === undefined || (shift && (ctrl || named !== undefined));
  if ((modifyOtherKeys >= 1 && isLost) || (modifyOtherKeys >= 2 && (ctrl || alt))) {
    return `\x1b[27;${modifierCode(chord)};${char.codePointAt(0)}~`;
  }
  return (alt ? "\x1b" : "") + (classic ?? char);
}

/** The bytes of a key press, for the modes that the program has set. */
export function encodeChord(chord: Chord, modes: InputModes): string {
  const { key } = chord;
  const modifiers = modifierCode(chord);
  const letter = CURSOR_KEYS[key] ?? KEYPAD_FUNCTION_KEYS[key];
  if (letter && modifiers > 1) return `\x1b[1;${modifiers}${letter}`;
  if (letter) return `\x1b${key in CURSOR_KEYS && !modes.applicationCursorKeys ? "[" : "O"}${letter}`;
  if (key in TILDE_KEYS) return `\x1b[${TILDE_KEYS[key]}${modifiers > 1 ? `;${modifiers}` : ""}~`;
  return encodeCharacter(chord, modes.modifyOtherKeys);
}

/** Text as a terminal pastes it: bracketed only if the program asked for that. */
export function encodePaste(text: string, modes: InputModes): string {
  const lines = text.replace(/\r?\n/g, "\r");
  return modes.bracketedPaste ? `\x1b[200~${lines.replaceAll("\x1b", "")}\x1b[201~` : lines;
}
