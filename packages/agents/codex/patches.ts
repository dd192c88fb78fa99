import { editsIn } from "@tuicast/bundle";
import { type Fields, fields, type SharedCall, text } from "../kit/index.ts";

// Codex changes files only by patches. These make the patch for an `edit` or a `write`, and tell one in a patch.

function patchOf(lines: string[]): string {
  return ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
}

function marked(sign: string, content: string): string[] {
  const lines = content.split(/\r?\n/);
  return (lines.at(-1) === "" ? lines.slice(0, -1) : lines).map((line) => sign + line);
}

/** A patch for a script's `write`, and what the file then holds. */
export function writePatch({ path, content }: Fields): { patch: string; after: string } {
  const after = String(content ?? "");
  return { patch: patchOf([`*** Add File: ${path}`, ...marked("+", after)]), after };
}

/** The same for an `edit`. A patch takes whole lines, so the text to replace is widened to those of the file as it is. */
export function editPatch(input: Fields, before: string): { patch: string; after: string } {
  const [oldString, newString] = [String(input.oldString ?? ""), String(input.newString ?? "")];
  const hunk = (heading: string, from: string, to: string): string =>
    patchOf([`*** Update File: ${input.path}`, heading, ...marked("-", from), ...marked("+", to)]);
  const content = before.replaceAll("\r\n", "\n");
  const pieces = oldString ? content.split(oldString) : [content];
  if (pieces.length === 1 || (pieces.length > 2 && !input.replaceAll)) {
    // Such an edit fails with every agent. Codex quotes the heading, as a line that it did not find.
    return { patch: hunk("@@ oldString must be in the file exactly once", oldString, newString), after: before };
  }
  const after = pieces.join(newString);
  const [head, tail] = [pieces[0] as string, pieces.at(-1) as string];
  const endsLine = oldString.endsWith("\n") && /(^|\n)$/.test(after.slice(0, after.length - tail.length));
  const rest = endsLine ? tail : tail.replace(/^.*\n?/, "");
  const linesOf = (whole: string): string => whole.slice(head.lastIndexOf("\n") + 1, whole.length - rest.length);
  return { patch: hunk("@@", linesOf(content), linesOf(after)), after };
}

/** A patch that changes one file is an `edit`, and one that adds one file is a `write`. */
export function callOfPatch(patchText: string): SharedCall | undefined {
  const [edit, ...others] = editsIn({ name: "patch", input: { patchText } as Fields });
  if (!edit || others.length > 0) return undefined;
  if (/^\*\*\* Update File:/m.test(patchText)) return edit;
  const { path, newString } = edit.input;
  if (/^\*\*\* Add File:/m.test(patchText))
    return { name: "write", input: { path, content: newString && `${newString}\n` } };
  return undefined;
}

/** The patch that made a `FileChange`, for one that code gave to the tool, and of which Codex keeps only the result. */
export function patchOfChanges(changes: Fields, shorten: (path: string) => string): string {
  const sections = Object.entries(changes).flatMap(([path, change]) => {
    const { type, content, unified_diff: diff, move_path: moved } = fields(change);
    if (type === "add") return [`*** Add File: ${shorten(path)}`, ...marked("+", text(content) ?? "")];
    if (type === "delete") return `*** Delete File: ${shorten(path)}`;
    const hunks = marked("", text(diff) ?? "").map((line) => line.replace(/^@@.*/, "@@"));
    return [
      `*** Update File: ${shorten(path)}`,
      ...(moved ? [`*** Move to: ${shorten(String(moved))}`] : []),
      ...hunks,
    ];
  });
  return patchOf(sections);
}
