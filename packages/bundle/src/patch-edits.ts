import type { ToolCall } from "./record.ts";

const FILE_HEADING = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|(Move to)):\s*(.*\S)/;

interface FileEdit {
  /** A file that is moved has two. */
  paths: string[];
  before: string[];
  after: string[];
}

function fileEdits(patchText: string): FileEdit[] {
  const edits: FileEdit[] = [];
  for (const line of patchText.split(/\r?\n/)) {
    const [, isMove, path] = FILE_HEADING.exec(line) ?? [];
    const edit = edits.at(-1);
    if (path && isMove) edit?.paths.push(path);
    else if (path) edits.push({ paths: [path], before: [], after: [] });
    else {
      if (/^[ -]/.test(line)) edit?.before.push(line.slice(1));
      if (/^[ +]/.test(line)) edit?.after.push(line.slice(1));
    }
  }
  return edits;
}

/** What a call of `patch` counts as: an `edit` of each file that it adds, changes, moves or deletes. Other calls give none. */
export function editsIn<Call extends Pick<ToolCall, "name" | "input">>(call: Call): Call[] {
  if (call.name !== "patch") return [];
  const { patchText } = Object(call.input) as { patchText?: unknown };
  const inputs = fileEdits(String(patchText ?? "")).flatMap(({ paths, before, after }) =>
    paths.map((path) => ({ path, oldString: before.join("\n"), newString: after.join("\n") })),
  );
  // A patch that cannot be read was still an attempt to edit.
  return (inputs.length ? inputs : [{}]).map((input) => ({ ...call, name: "edit", input }));
}
