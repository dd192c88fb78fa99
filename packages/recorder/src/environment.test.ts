import { expect, test } from "vitest";
import { programEnvironment } from "./environment.ts";

test("an editor's variables reach a program only on the user's own terminal", () => {
  const editor = {
    CLAUDE_CODE_SSE_PORT: "1",
    OPENCODE_EDITOR_SSE_PORT: "1",
    ZED_TERM: "true",
    TERM_PROGRAM: "zed",
    NVIM: "/socket",
    VSCODE_GIT_ASKPASS_MAIN: "/main.js",
    GIT_ASKPASS: "/askpass.sh",
  };
  const from = { ...editor, EDITOR: "vim", LANG: "C" };
  expect(Object.keys(programEnvironment(from, false))).toEqual(["EDITOR", "LANG", "TERM", "COLORTERM"]);
  expect(programEnvironment(from, true)).toMatchObject(editor);
});
