import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { causeOf, fileError, inputError, makeFolder, shellQuote, type Warn } from "@tuicast/base";
import { type Ending, Member, RUN_FILE, type TurnSpan } from "@tuicast/bundle";
import type { ManifestDraft } from "@tuicast/bundle/file";
import { isRunning } from "./processes.ts";
import { leadsInto } from "./workspace/tree.ts";

/** What is known of a run so far. It is saved as it changes, so that `recover` can finish the job. */
export interface Journal extends Omit<ManifestDraft, "ended" | "turns"> {
  ended?: Ending;
  turns: (Omit<TurnSpan, "end"> & { end?: number })[];
}

export interface RunFile {
  /** The recorder, while it is at work. */
  pid?: number;
  journal: Journal;
  /** The agent's own note of where its record is. */
  checkpoint?: unknown;
}

/** `OUT.partial/`: the recording while it is being made. */
export class PartialFolder {
  readonly castPath: string;
  private saved = "";

  constructor(readonly path: string) {
    this.castPath = join(path, Member.cast);
  }

  /** Also proves, before anything is started, that the bundle's folder can be written. */
  static create(output: string, overwrite: boolean | undefined, warn: Warn): PartialFolder {
    const folder = new PartialFolder(`${output}.partial`);
    try {
      if (existsSync(folder.path)) folder.clearAway(output, overwrite, warn);
      makeFolder(dirname(output));
      mkdirSync(folder.path, { mode: 0o700 });
      writeFileSync(folder.file(RUN_FILE), JSON.stringify({ pid: process.pid }));
      // The folder may be inside the project, where the agent would take it for part of its own work.
      writeFileSync(folder.file(".gitignore"), "*\n");
    } catch (error) {
      throw fileError(output, "write", error);
    }
    return folder;
  }

  /** A place for the agent's files that should outlive a killed recorder. */
  file(name: string): string {
    return resolve(this.path, name);
  }

  /** A full disk leaves the version before in place. */
  save(run: RunFile): void {
    const text = JSON.stringify(run);
    if (text === this.saved) return;
    try {
      writeFileSync(this.file(`${RUN_FILE}.new`), text);
      renameSync(this.file(`${RUN_FILE}.new`), this.file(RUN_FILE));
      this.saved = text;
    } catch {
      // The cast's own writes report the fault.
    }
  }

  load(): RunFile {
    const path = join(this.path, RUN_FILE);
    try {
      return { ...JSON.parse(readFileSync(path, "utf8")) };
    } catch (error) {
      throw inputError(
        "not-a-recording",
        `${this.path}: not a folder that a recorder left: ${RUN_FILE}: ${causeOf(error)}`,
      );
    }
  }

  private refuseIfInUse(): void {
    const { pid } = existsSync(this.file(RUN_FILE)) ? this.load() : { pid: undefined };
    if (!pid || !isRunning(pid)) return;
    const wayOut = `If that is another program by now, as after a restart, remove "pid" from ${RUN_FILE}`;
    throw inputError("already-exists", `${this.path}: process ${pid} is still recording there. ${wayOut}`);
  }

  /** Checks that the folder can be packed into `output`. */
  checkRecoverable(output: string): void {
    this.refuseIfInUse();
    if (!this.hasRecording)
      throw inputError("not-a-recording", `${this.path}: it has no ${Member.cast}, so nothing was recorded`);
    if (leadsInto(this.path, output)) {
      throw inputError(
        "bad-option",
        `${output}: write the bundle outside ${this.path}, which is removed once it is packed`,
      );
    }
  }

  /** Tidies up after a run that never started. */
  removeIfUnused(): void {
    if (!this.hasRecording) this.remove();
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }

  get hasRecording(): boolean {
    return Boolean(statSync(this.castPath, { throwIfNoEntry: false })?.size);
  }

  private clearAway(output: string, overwrite: boolean | undefined, warn: Warn): void {
    this.refuseIfInUse();
    const isOurs = existsSync(this.file(RUN_FILE));
    if (!isOurs && readdirSync(this.path).length > 0)
      throw inputError("already-exists", `${this.path} is in the way. Move it`);
    this.removeIfUnused();
    if (!this.hasRecording) return;
    if (!overwrite) {
      const advice = `Save it with \`tuicast recover ${shellQuote(this.path)} -o ${shellQuote(output)}\`, or pass --overwrite`;
      throw inputError("already-exists", `${this.path} holds a recording that was never finished. ${advice}`);
    }
    const aside = `${output}.${Date.now()}.partial`;
    renameSync(this.path, aside);
    warn(`an earlier recording was never finished. It is kept in ${aside}, for \`tuicast recover\``);
  }
}
