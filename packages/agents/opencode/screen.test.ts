import { Emulator } from "@tuicast/terminal";
import { expect, test } from "vitest";
import { isPromptBoxReady, readDialog, readRetryV1 } from "./screen.ts";

function frameOf(cols, rows, after = "") {
  const emulator = new Emulator({ cols, rows: rows.length });
  emulator.write(`\x1b[?1049h${rows.join("\r\n")}${after}`, 0);
  return emulator.frame;
}

const boxed = (text, sidebar = "") => `  ┃\x1b[100m  ${text.padEnd(40)}\x1b[0m  \x1b[100m${sidebar}\x1b[0m`;

test("a dialog's text leaves out the sidebar beside it", () => {
  const rows = [
    boxed("△ Permission required"),
    boxed("", "Getting started"),
    boxed("$ cat 日本", "Connect"),
    boxed("Allow once   Reject"),
  ];
  expect(readDialog(frameOf(90, rows))).toEqual({ kind: "permission", text: "Permission required · $ cat 日本" });
});

test("a transcript that quotes a dialog is none", () => {
  const rows = [boxed("△ Permission required"), boxed("Allow once   Reject"), "", boxed(""), boxed("Build · Demo")];
  expect(readDialog(frameOf(90, rows))).toBeUndefined();
});

test.each([
  [120, "", false],
  [120, "Build · Demo", true],
  [60, "", false],
  [60, "Demo", true],
])("at %i columns, a prompt box that names %j is ready: %s", (cols, name, isReady) => {
  expect(isPromptBoxReady(frameOf(cols, [boxed("Ask anything…"), boxed(""), boxed(name, "a · b")], "\x1b[1;6H"))).toBe(
    isReady,
  );
});

test("1.x's retry is read from its footer", () => {
  const rows = [boxed("Build · Demo"), "  ╹▀▀▀▀", "  ■■⬝⬝ Rate limit exceeded [retrying in 3h 59m attempt #1]", ""];
  expect(readRetryV1(frameOf(90, rows), 1)).toMatchObject({ status: 429, message: "Rate limit exceeded", wait: 14340 });
});
