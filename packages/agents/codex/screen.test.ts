import { frameAt, openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { castFile } from "../../../test/helpers/cli.ts";
import { readDialog, readRetry } from "./screen.ts";

const screenOf = async (...rows) => frameAt(await openRecording(castFile("60x16", [rows.join("\r\n")])));

test("a dialog's text is whole where it was wrapped, and has only a question's choices", async () => {
  const choices = ["", "› 1. Yes", "  2. No", ""];
  const permission = await screenOf(
    "  Would you like to run it?",
    "",
    "  $ touch",
    "  made",
    ...choices,
    "  esc to cancel",
  );
  expect(readDialog(permission, "permission")).toBe("Would you like to run it? · $ touch made");
  const question = await screenOf("  Question 1/1", "  Is it", "  so?", ...choices, "  esc to interrupt");
  expect(readDialog(question, "question")).toBe("Is it so? · 1. Yes · 2. No");
});

test("an answer's words are no dialog and no retry", async () => {
  const frame = await screenOf(
    "• Try reconnecting 1/5",
    "  Would you like to go on?",
    "",
    "• Working (2s • esc to interrupt)",
  );
  expect([readDialog(frame, "permission"), readRetry(frame)]).toEqual([undefined, undefined]);
});
