export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Words as a list in a sentence: `a, b and c`. */
export function listOf(words: readonly string[], conjunction = "and"): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : words.join("");
}

/** The same with at most `most` of the words: `a, b and 3 more`. */
export function listOfFirst(most: number, words: readonly string[]): string {
  return listOf(words.length > most ? [...words.slice(0, most), `${words.length - most} more`] : words);
}

/** The first `length` UTF-16 units of a longer text, and an ellipsis. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}
