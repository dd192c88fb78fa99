import { expect, test } from "vitest";
import { callOfPatch, editPatch, writePatch } from "./patches.ts";

const FILE = "one two\nthree\none four\n";
const hunkOf = (input, content = FILE) =>
  editPatch({ path: "a", ...input }, content)
    .patch.split("\n")
    .slice(2, -1);

test.each([
  [{ oldString: "two", newString: "$& 2" }, ["-one two", "+one $& 2"]],
  [{ oldString: "three\n", newString: "" }, ["-three"]],
  [{ oldString: "two\n", newString: "" }, ["-one two", "-three", "+one three"]],
  [{ oldString: "o\nthr", newString: "" }, ["-one two", "-three", "+one twee"]],
  [
    { oldString: "one", newString: "1", replaceAll: true },
    ["-one two", "-three", "-one four", "+1 two", "+three", "+1 four"],
  ],
])("the edit %j is widened to whole lines", (input, lines) => {
  expect([hunkOf(input), hunkOf(input, FILE.replaceAll("\n", "\r\n"))]).toEqual([
    ["@@", ...lines],
    ["@@", ...lines],
  ]);
});

test.each(["one", "five", ""])("an edit of %j, which is not there once, makes a patch that fails", (oldString) => {
  expect(hunkOf({ oldString, newString: "x" })[0]).toContain("exactly once");
});

test("only a patch of one file is an edit or a write", () => {
  const input = { path: "a", content: "*** Delete File: b\n\nend\n" };
  expect(callOfPatch(writePatch(input).patch)).toEqual({ name: "write", input });
  const others = [
    "*** Delete File: a",
    "*** Update File: a\n*** Move to: b",
    "*** Add File: a\n*** Add File: b",
    "nonsense",
  ];
  expect(others.flatMap((patch) => callOfPatch(patch) ?? [])).toEqual([]);
});
