import type { Entry } from "@tuicast/replay";

/** A piece of an entry's whole text. Recorded, so not yet safe to print. */
export interface Section {
  title?: string;
  text: string;
  isError?: boolean;
}

/** Strings are shown as they are, not as JSON: a command or a patch is hard to read with its escapes. */
function inputText(input: unknown): string {
  const shown = (value: unknown): string =>
    typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
  if (typeof input !== "object" || input === null || Array.isArray(input)) return shown(input);
  return Object.entries(input)
    .map(([key, value]) => {
      const text = shown(value);
      return text.includes("\n") ? `${key}:\n${text.replace(/\n$/, "").replace(/^/gm, "  ")}` : `${key}: ${text}`;
    })
    .join("\n");
}

export function sectionsOf({ call, kind, text }: Entry): Section[] {
  if (!call) return [{ text, isError: kind === "error" }];
  return [
    { title: "Input", text: inputText(call.input) },
    ...(call.output || !call.error ? [{ title: "Output", text: call.output }] : []),
    ...(call.error ? [{ title: "Error", text: call.error, isError: true }] : []),
  ];
}
