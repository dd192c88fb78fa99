export interface Chord {
  /** One character, or one of `KEY_NAMES`. */
  key: string;
  ctrl: boolean;
  alt: boolean;
  shift: boolean;
}

export const KEY_NAMES = [
  "enter",
  "escape",
  "tab",
  "backspace",
  "space",
  "delete",
  "insert",
  "up",
  "down",
  "left",
  "right",
  "home",
  "end",
  "pageup",
  "pagedown",
  ...Array.from({ length: 12 }, (_, index) => `f${index + 1}`),
];

const ALIASES = new Map(
  Object.entries({ return: "enter", esc: "escape", del: "delete", pgup: "pageup", pgdn: "pagedown" }),
);

/** Reads `enter`, `Ctrl+C`, `shift+tab` or `q`. */
export function parseChord(typed: string): Chord | undefined {
  const [, prefix = "", rest = ""] = /^((?:(?:ctrl|control|alt|option|meta|shift)[+-])*)(.+)$/is.exec(typed) ?? [];
  const name = rest.toLowerCase().replace(/^arrow|(?<=page)[_-]/, "");
  const isCharacter = [...rest].length === 1;
  const key = isCharacter ? rest : (ALIASES.get(name) ?? name);
  if (!isCharacter && !KEY_NAMES.includes(key)) return undefined;
  return {
    key,
    ctrl: /ctrl|control/i.test(prefix),
    alt: /alt|option|meta/i.test(prefix),
    shift: /shift/i.test(prefix),
  };
}
