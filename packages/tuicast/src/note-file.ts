import { constants, existsSync } from "node:fs";
import { access, copyFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { compressionOf, fileSource } from "@tuicast/asciicast";
import { inputError, reasonOf, recordingFormatOf, temporaryFolder, type Warn, writeAtomically } from "@tuicast/base";
import { Member, type Note, RUN_FILE } from "@tuicast/bundle";
import { openNamed, openRecording, type Recording } from "@tuicast/replay";
import { freeName, type NoteSaver, type SavedNotes } from "@tuicast/scrubber";

/** A file that notes go into, and how it was when it was last read or written. */
interface Target {
  path: string;
  stamp?: string;
}

/** It changes whenever the file does. A file that is not there has none. */
async function stampOf(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** Nothing for what is no regular file, and where there is no room. `openRecording` reports what cannot be read. */
async function privateCopyOf(path: string): Promise<string | undefined> {
  try {
    if (path === "-" || !(await stat(path)).isFile()) return undefined;
    const copy = join(temporaryFolder("scrub").path, "input");
    await copyFile(path, copy, constants.COPYFILE_FICLONE);
    return copy;
  } catch {
    return undefined;
  }
}

/** Renaming over a file needs no permission to write it, and root needs none at all, so this asks. */
async function isReadOnly(path: string): Promise<boolean> {
  const refused = await access(path, constants.W_OK).catch(() => true);
  return refused ?? ((await stat(path)).mode & 0o222) === 0;
}

/**
 * A recording that is open in the scrubber, and the file that its new notes are saved in. A recording is read from disk
 * again for every pass, so it is read from a private copy, and the file itself can be replaced at any time.
 */
export class NoteFile implements NoteSaver {
  private diverted: string | undefined;

  private constructor(
    readonly recording: Recording,
    private readonly input: string,
    private target: Target,
    private readonly copy: string | undefined,
  ) {}

  static async open(input: string, onWarning: Warn): Promise<NoteFile> {
    const stamp = await stampOf(input);
    const copy = await privateCopyOf(input);
    const recording = await (copy ? openNamed(copy, input, onWarning) : openRecording(input, { onWarning }));
    return new NoteFile(recording, input, { path: input, stamp }, copy);
  }

  async save(notes: readonly Note[]): Promise<SavedNotes> {
    try {
      await this.write(this.target, notes);
    } catch (error) {
      this.diverted = `${this.target.path === "-" ? this.recording.name : this.target.path}: ${reasonOf(error)}`;
      const beside = this.input === "-" ? "." : relative(".", dirname(resolve(this.input)));
      await this.write(this.newTarget(beside), notes).catch(() => this.write(this.newTarget("."), notes));
    }
    return { output: this.target.path, diverted: this.diverted };
  }

  private newTarget(folder: string): Target {
    return { path: freeName(this.input, "notes", this.recording.manifest ? "tuicast" : "cast", folder) };
  }

  private async write(target: Target, notes: readonly Note[]): Promise<void> {
    const check = async (): Promise<void> => {
      const obstacle = await this.obstacleTo(target);
      if (obstacle) throw inputError("cannot-write", obstacle, { place: target.path });
    };
    const { addNotes } = await import("@tuicast/edit/write");
    await check();
    const stamp = await writeAtomically(target.path, async (draft) => {
      await addNotes(this.recording, notes, draft);
      // The file may have changed while this one was written.
      await check();
      return stampOf(draft);
    });
    this.target = { path: target.path, stamp };
  }

  /** Why replacing a file would lose something, or go against its owner's wish. */
  private async obstacleTo({ path, stamp }: Target): Promise<string | undefined> {
    const obstacle = path === this.input ? await this.obstacleInInput() : undefined;
    if (obstacle) return obstacle;
    if ((await stampOf(path)) !== stamp) return "it has changed on disk";
    return stamp && (await isReadOnly(path)) ? "it is read-only" : undefined;
  }

  private async obstacleInInput(): Promise<string | undefined> {
    const { input, recording, copy } = this;
    if (!copy) return "it is not a file that can be replaced";
    if (recording.manifest)
      return recordingFormatOf(input) === "bundle" ? undefined : "it is a bundle with a cast's name";
    if (recording.cast.version === 1) return "asciicast v1 has no markers to keep notes in";
    if (await compressionOf(await fileSource(copy))) return "it would no longer be compressed";
    if (!/\.cast$/i.test(input)) return "its name does not end in .cast";
    const real = await realpath(input).catch(() => input);
    const isMember =
      basename(real) === Member.cast &&
      [Member.manifest, RUN_FILE].some((name) => existsSync(join(dirname(real), name)));
    return isMember ? "it is a member of a bundle" : undefined;
  }
}
