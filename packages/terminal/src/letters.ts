// Text compared by its letters and digits alone, so that wrapping, borders and spinners change nothing.

/** How many letters from the start or the end of a text must be on screen. */
const COMPARED_LETTERS = 16;

/** Only the letters and digits. */
export function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether it has a letter or a digit. */
export function hasLetters(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Whether `screen` has the start of `text`. */
export function showsStartOf(screen: string, text: string): boolean {
  return lettersOf(screen).includes(lettersOf(text.slice(0, 8 * COMPARED_LETTERS)).slice(0, COMPARED_LETTERS));
}

/** As `showsStartOf`, for the end of `text`. */
export function showsEndOf(screen: string, text: string): boolean {
  return lettersOf(screen).includes(lettersOf(text.slice(-8 * COMPARED_LETTERS)).slice(-COMPARED_LETTERS));
}
