import { expect, test } from "vitest";
import { lineKeys, toolOutputColumns } from "./tool-output.ts";

test("a line of output is known without its colours, links and character sets", () => {
  const output = "\x1b[1;38:5:9mred\x1b(B\x1b[m text\r\n\x1b]8;;file:///a\x1b\\link\x1b]8;;\x07\n\x1b[2K\n";
  expect(lineKeys(output, 24)).toEqual(["redtext", "link"]);
});

test("indented rows at the top may be output whose mark has scrolled away", () => {
  const lines = ["     row 99", "     row 100", "● done", "     not output"].map((text) => ({ text }));
  expect(toolOutputColumns({ lines }, { toolOutputMark: "⎿" })).toEqual([4, 4, undefined, undefined]);
});
