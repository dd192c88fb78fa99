import { safeLine } from "./safe-text.ts";

/** A fence that nothing in the text can close, so that recorded Markdown or HTML stays text. */
export function markdownBlock(text: string, language = "text"): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

/** Recorded text on one line of Markdown, where it can be no link, tag or table cell's end. */
export function markdownText(text: string): string {
  return safeLine(text).replace(/[\\`*[\]<>&#|~$]|\b_|_\b/g, "\\$&");
}
