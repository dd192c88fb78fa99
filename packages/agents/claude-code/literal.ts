import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodePaste, type LiveTerminal, type Waiter } from "@tuicast/recorder";
import { allSteps } from "@tuicast/scenario";
import { showsEndOf } from "@tuicast/terminal";
import type { RunSetup } from "../kit/index.ts";
import { promptBoxText } from "./screen.ts";

// How a prompt gets through Claude Code's prompt box as it is.

/** A blank braille cell. Claude Code takes out white space and invisible characters before it looks for a command. */
const BLANK = "\u2800";
const QUITS = /^\s*(exit|quit|:w?q!?)\s*$/;

/** A paste of over 800 characters or three lines would reach the model wrapped in a tag. */
const PIECE = /.{1,300}/gsu;
const NEW_LINE = "\n";
const OPEN_EDITOR = "\x07";

// In seconds.
const PIECE_LIMIT = 5;
const EDITOR_LIMIT = 30;

/** Even pasted, a leading `/` or `!` runs a command, `exit` alone quits, and a final backslash makes Enter a new line. */
export function literal(prompt: string): string {
  if (QUITS.test(prompt) || /^\s*\//.test(prompt)) return BLANK + prompt;
  // A final @word or /word would leave a menu open, which takes the Enter.
  return prompt.replace(/^!/, " !").replace(/(\\|(?:^|\s)[@/:]\S*)$/, "$1 ");
}

/** A prompt as it was before `literal`, and without the tags around what a person pasted. */
export function asGiven(sent: string): string {
  return sent.replace(new RegExp(`^${BLANK}`), "").replace(/\n?<\/?pasted_content id="\w+">\n?/g, "");
}

/** What the scenario's prompts need of the launch. The box turns a tab into spaces, unless an editor puts it there. */
export function promptSetup({ scenario, resources }: RunSetup): { env: Record<string, string>; editorFile?: string } {
  const prompts = allSteps(scenario.steps).flatMap(({ step }) => ("prompt" in step ? step.prompt : []));
  const env: Record<string, string> = {};
  if (prompts.some((prompt) => prompt.includes("@"))) env.CLAUDE_CODE_DISABLE_FILE_MENTIONS = "1";
  if (!prompts.some((prompt) => prompt.includes("\t"))) return { env };
  const VISUAL = join(resources.temporaryFolder("editor"), "prompt");
  writeFileSync(VISUAL, '#!/bin/sh\n[ -f "$0.txt" ] && cat "$0.txt" > "$1" && rm "$0.txt"\n', { mode: 0o755 });
  return { env: { ...env, VISUAL }, editorFile: `${VISUAL}.txt` };
}

export async function paste(terminal: LiveTerminal, text: string, waiter: Waiter, editorFile?: string): Promise<void> {
  const isInBox = (piece: string): boolean => showsEndOf(promptBoxText(terminal.frame) ?? "", piece);
  if (editorFile && text.includes("\t")) {
    writeFileSync(editorFile, text);
    // The editor replaces the space, from which the typing of the prompt is timed.
    terminal.send(" ");
    terminal.send(OPEN_EDITOR, "");
    await waiter.within(EDITOR_LIMIT, () => isInBox(text));
    return;
  }
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (index > 0) terminal.send(NEW_LINE, "");
    for (const piece of line.match(PIECE) ?? []) {
      terminal.send(encodePaste(piece, terminal.emulator.inputModes));
      await waiter.within(PIECE_LIMIT, () => isInBox(piece));
    }
  }
}
