import type { RunResources } from "@tuicast/agents";
import { inputError, recordingFormatOf, refuseToReplace, temporaryFolder, type Warn } from "@tuicast/base";
import { PartialFolder } from "@tuicast/recorder";
import type { Reply } from "@tuicast/scenario";
import { ScriptedModel, type ScriptedModelOptions } from "@tuicast/scripted-model";

/** Where a run is saved, and how it is stopped. */
export interface Destination {
  /** The bundle to write. A name that ends in `.cast` gets the cast alone. */
  output: string;
  /** Replaces the bundle if it exists. */
  overwrite?: boolean;
  /** Stops the run. Its bundle is still saved. */
  signal?: AbortSignal;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

/** All that is set up for one run, and taken down after it however it ends. */
export class Resources implements RunResources {
  /** The scripted model, if the adapter asked for one. */
  model: ScriptedModel | undefined;
  /** The scenario's script, of which the adapter serves a translation. */
  script: readonly Reply[] | undefined;
  private readonly cleanups: (() => unknown)[] = [];

  private constructor(readonly folder: PartialFolder) {}

  static async during<T>(destination: Destination, work: (resources: Resources) => Promise<T>): Promise<T> {
    const { output, overwrite, signal, onWarning = () => {} } = destination;
    recordingFormatOf(output);
    await refuseToReplace(output, overwrite);
    const resources = new Resources(PartialFolder.create(output, overwrite, onWarning));
    try {
      return await work(resources);
    } catch (error) {
      // Ctrl+C also ends the commands that set a run up, and reporting their failure would mislead.
      if (signal?.aborted && !resources.folder.hasRecording)
        throw inputError("stopped", "stopped before the recording began");
      throw error;
    } finally {
      for (const cleanup of resources.cleanups.reverse()) await cleanup();
      resources.folder.removeIfUnused();
    }
  }

  removeLater<T extends { remove(): void }>(resource: T): T {
    this.cleanups.push(() => resource.remove());
    return resource;
  }

  /** Each is done before those that were added earlier. */
  afterwards(cleanup: () => Promise<unknown>): void {
    this.cleanups.push(cleanup);
  }

  temporaryFolder(purpose: string): string {
    return this.removeLater(temporaryFolder(purpose)).path;
  }

  keptPath(name: string): string {
    return this.folder.file(name);
  }

  async serveScript(script: readonly Reply[], options: ScriptedModelOptions): Promise<string> {
    const model = await ScriptedModel.start(script, options, this.script);
    this.cleanups.push(() => void model.close());
    this.model = model;
    return model.url;
  }
}
