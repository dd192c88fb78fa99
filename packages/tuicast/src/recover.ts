import { recordingFormatOf, refuseToReplace } from "@tuicast/base";
import { checkJournal, PartialFolder } from "@tuicast/recorder";
import { openRecording, type Recording } from "@tuicast/replay";
import { requireOutput } from "./options.ts";
import type { Destination } from "./recording/resources.ts";
import { type Saved, save } from "./recording/save.ts";

/** Where `recover` saves its bundle. */
export type RecoverOptions = Omit<Destination, "signal">;

export async function recoverRun(path: string, { output, overwrite, onWarning }: RecoverOptions): Promise<Saved> {
  const folder = new PartialFolder(path);
  const run = folder.load();
  folder.checkRecoverable(output);
  checkJournal(run, path);
  recordingFormatOf(output);
  await refuseToReplace(output, overwrite);
  return save(folder, run, { output, onWarning });
}

/** Packs the `OUT.partial` folder that a killed recorder left, removes it, and opens the bundle. */
export async function recover(folder: string, options: RecoverOptions): Promise<Recording> {
  requireOutput("recover", options);
  return openRecording((await recoverRun(folder, options)).path, options);
}
