import { formatDuration, type Warn, writeWholeFile } from "@tuicast/base";
import { locate, parsePosition, type Recording, requireScreen } from "@tuicast/replay";
import type { Exporters, SavedNotes } from "@tuicast/scrubber";
import { ShownText, warnOfSecrets } from "./secrets.ts";

export interface ScrubOptions {
  /** Where to open. */
  at: string;
  speed?: number;
  idleTimeLimit?: number;
  /** Called while the scrubber has the terminal, so what it prints at once is drawn over. */
  onWarning: Warn;
  /** Told at the end where the notes that the user added were saved, if there are any. */
  onNotesSaved?(saved: SavedNotes & { count: number }): void;
}

/** Fonts and the canvas are loaded when the first picture is saved, not before. */
function exportersFor(recording: Recording, onWarning: Warn): Exporters {
  return {
    async png({ frame }, output) {
      const { renderPng } = await import("@tuicast/render");
      await writeWholeFile(output, await renderPng(frame, { recording, onWarning }));
      await warnOfSecrets(recording, { screen: [frame.lines] }, onWarning, output);
    },
    async gif(options, output, onProgress) {
      const { renderGif } = await import("@tuicast/render");
      const drawn = new ShownText();
      await renderGif(recording, output, { ...options, onFrame: drawn.see, onProgress, onWarning });
      await warnOfSecrets(recording, { screen: drawn.screens() }, onWarning, output);
    },
  };
}

/** Runs the scrubber until the user quits or `signal` is aborted, and resolves to the pictures that they saved. */
type Scrub = (signal: AbortSignal) => Promise<{ output: string; command: string }[]>;

/** Opens a recording for the scrubber, in this process's terminal. Reading a pipe can take any time, so this comes apart. */
export async function prepareScrub(
  input: string,
  { at, onWarning, onNotesSaved, ...options }: ScrubOptions,
): Promise<Scrub> {
  let position = parsePosition(at);
  const { HostTerminal, scrub } = await import("@tuicast/scrubber");
  const terminal = HostTerminal.open(input);
  const { NoteFile } = await import("./note-file.ts");
  const noteSaver = await NoteFile.open(input, onWarning);
  const { recording } = noteSaver;
  requireScreen(recording);
  if (position.anchor.kind === "text") {
    // The scrubber holds only frames, and the text may have scrolled off between two.
    const { time, frame } = await locate(recording, position);
    position = { ...parsePosition(position.offset ? String(time) : `frame:${frame.number}`), source: position.source };
  }
  const exporters = exportersFor(recording, onWarning);
  return async (signal) => {
    const { saved, unfinished } = await scrub(recording, {
      ...options,
      input,
      at: position,
      exporters,
      terminal,
      signal,
      noteSaver,
      onNotes({ saved, unsaved, failure }) {
        if (saved) onNotesSaved?.(saved);
        if (unsaved.length) onWarning(failure as string);
        for (const { time, text } of unsaved) onWarning(`this note is not saved: at ${formatDuration(time)}: ${text}`);
      },
    });
    if (unfinished) onWarning(`${unfinished} was not finished, so it is not saved`);
    return saved;
  };
}
