import { inputError, refuseToReplace, temporaryFolder, type Warn } from "@tuicast/base";
import { SEALED_DATABASE, sealedEnvironment } from "@tuicast/opencode";
import { PartialFolder } from "@tuicast/recorder";
import type { Reply } from "@tuicast/scenario";
import { ScriptedModel } from "@tuicast/scripted-model";

export interface Destination {
  output: string;
  overwrite?: boolean;
  signal?: AbortSignal;
  onWarning?: Warn;
}

/** All that is set up for one run, and taken down after it however it ends. */
export class Stage {
  private readonly cleanups: (() => void)[] = [];

  private constructor(readonly folder: PartialFolder) {}

  static async run<T>(
    { output, overwrite, signal, onWarning = () => {} }: Destination,
    work: (stage: Stage) => Promise<T>,
  ): Promise<T> {
    await refuseToReplace(output, overwrite);
    const stage = new Stage(PartialFolder.create(output, overwrite, onWarning));
    try {
      return await work(stage);
    } catch (error) {
      // Ctrl+C also ends the commands that set a run up, and their failure would be a false lead.
      if (signal?.aborted && !stage.folder.hasRecording)
        throw inputError("stopped", "stopped before the recording began");
      throw error;
    } finally {
      for (const cleanup of stage.cleanups.reverse()) cleanup();
      stage.folder.removeIfUnused();
    }
  }

  keep<T extends { remove(): void }>(resource: T): T {
    this.cleanups.push(() => resource.remove());
    return resource;
  }

  temporaryFolder(purpose: string): string {
    return this.keep(temporaryFolder(purpose)).path;
  }

  /** The database goes into the partial folder, so that `recover` finds it. */
  seal(env: Record<string, string>): Record<string, string> {
    return sealedEnvironment(env, this.temporaryFolder("home"), this.folder.file(SEALED_DATABASE));
  }

  async startModel(script: readonly Reply[], title: string): Promise<ScriptedModel> {
    const model = await ScriptedModel.start(script, { title });
    this.cleanups.push(() => model.close());
    return model;
  }
}
