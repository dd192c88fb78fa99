import type { KeyName } from "@tuicast/player";

export const PRINTABLE = /^[^\p{Cc}\p{Bidi_Control}]$/u;

/** Less its last character as a reader sees it, which for an emoji can be many code points. */
function withoutLast(text: string): string {
  return text.slice(0, new Intl.Segmenter().segment(text).containing(text.length - 1)?.index);
}

/** A line that is being typed, after one more key. */
export function typed(text: string, key: KeyName): string {
  if (key === "backspace") return withoutLast(text);
  if (key === "ctrl+u") return "";
  if (key === "ctrl+w") return text.replace(/\S*\s*$/, "");
  return PRINTABLE.test(key) ? text + key : text;
}
