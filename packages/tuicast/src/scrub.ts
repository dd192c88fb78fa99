import { distinctNames, formatDuration, inputError, type Warn, writeWholeFile } from "@tuicast/base";
import { locate, type Position, parsePosition, type Recording, requireScreen } from "@tuicast/replay";
import type {
  Exporters,
  LabelledRun,
  NotesResult,
  RunLabel,
  RunOptions,
  SavedNotes,
  StartedExport,
} from "@tuicast/scrubber";
import { pairFrom, recordingFrom } from "./open.ts";
import { describeVariant, endingOf, type FoundRun, findRuns, type RunInfo, RunReader, refuseEmpty } from "./runs.ts";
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

/** What the user has saved, in one run or in many. It is told once the terminal is theirs again. */
class Saved {
  readonly pictures: StartedExport[] = [];
  readonly notes: NotesResult[] = [];

  tell({ onWarning, onNotesSaved }: ScrubOptions): void {
    for (const { saved, unsaved, failure } of this.notes) {
      if (saved) onNotesSaved?.(saved);
      if (unsaved.length) onWarning(failure as string);
      for (const { time, text } of unsaved) onWarning(`this note is not saved: at ${formatDuration(time)}: ${text}`);
    }
    for (const { output, status } of this.pictures) {
      if (status === "saving") onWarning(`${output} was not finished, so it is not saved`);
    }
  }
}

/** The scrubber holds only frames, and a text may have scrolled off between two. */
async function amongFrames(recording: Recording, at: string): Promise<Position> {
  const position = parsePosition(at);
  if (position.anchor.kind !== "text") return position;
  const { time, frame } = await locate(recording, position);
  return { ...parsePosition(position.offset ? String(time) : `frame:${frame.number}`), source: position.source };
}

async function openAlone(input: string, options: ScrubOptions, saved: Saved): Promise<[Recording, RunOptions]> {
  const { NoteFile } = await import("./note-file.ts");
  const noteSaver = await NoteFile.open(input, options.onWarning);
  const { recording } = noteSaver;
  requireScreen(recording);
  const own: RunOptions = {
    ...options,
    input,
    exporters: exportersFor(recording, options.onWarning),
    noteSaver,
    onExport: (job) => saved.pictures.push(job),
    onNotes: (result) => saved.notes.push(result),
  };
  return [recording, own];
}

function labelOf(info: RunInfo): Omit<RunLabel, "name"> {
  return {
    variant: describeVariant(info.scenario?.variant),
    ending: endingOf(info),
    verdict: info.verdict,
    error: info.error,
  };
}

type Show = (signal: AbortSignal) => Promise<void>;

async function prepare(inputs: readonly string[], options: ScrubOptions, saved: Saved): Promise<Show> {
  const { at, onWarning } = options;
  const { runs, isList } = await findRuns(inputs, onWarning);
  refuseEmpty(runs);
  if (!isList) parsePosition(at);
  const { HostTerminal, parsePairPosition, scrub, scrubList, scrubPair } = await import("@tuicast/scrubber");
  parsePairPosition(at);
  const terminal = HostTerminal.open(runs[0]?.file as string);
  if (!isList) {
    const [recording, own] = await openAlone(inputs[0] as string, options, saved);
    const position = await amongFrames(recording, at);
    return (signal) => scrub(recording, { ...own, at: position, terminal, signal });
  }
  const names = distinctNames(runs.map(({ file }) => file));
  // A run's warnings are given if it is opened.
  const reader = new RunReader();
  if (runs.length === 2 && runs.every(({ folder }) => folder === undefined)) {
    const [a, b] = await pairFrom(inputs, onWarning);
    const labelled = async (recording: Recording, side: number): Promise<LabelledRun> => {
      const info = await reader.read(runs[side] as FoundRun, recording);
      return {
        recording,
        label: { ...labelOf(info), name: info.file === "-" ? recording.name : (names[side] as string) },
      };
    };
    const pair = [await labelled(a, 0), await labelled(b, 1)] as const;
    return (signal) => scrubPair(pair, { ...options, terminal, signal });
  }
  if (inputs.includes("-"))
    throw inputError("bad-option", "standard input can be read only once, so it cannot be in a list of runs");
  const found = new Map(runs.map((run) => [run.file, run]));
  const listed = runs.map(({ file }, index) => ({ path: file, name: names[index] as string }));
  return (signal) =>
    scrubList(listed, {
      ...options,
      terminal,
      signal,
      describe: async (path) => labelOf(await reader.read(found.get(path) as FoundRun)),
      openAlone: (path) => openAlone(path, options, saved),
      open: (path) => recordingFrom(path, onWarning),
    });
}

/**
 * Opens one recording, two to play in step, or folders and more files to pick from, for the scrubber in this process's
 * terminal. Reading a pipe can take any time, so this comes apart.
 */
export async function prepareScrub(inputs: readonly string[], options: ScrubOptions): Promise<Scrub> {
  const saved = new Saved();
  const show = await prepare(inputs, options, saved);
  return async (signal) => {
    await show(signal).finally(() => saved.tell(options));
    return saved.pictures.filter(({ status }) => status === "saved");
  };
}
