import type { AgentInfo, AgentRecord, Manifest, NativeEditor } from "@tuicast/bundle";
import type { Agent, Launch, Snapshot } from "@tuicast/recorder";
import type { AgentSettings, AgentVocabulary, LoadedScenario, Reply } from "@tuicast/scenario";
import type { ScriptedModelOptions } from "@tuicast/scripted-model";
import type { ReplaySupport } from "./replays.ts";

/** All that tuicast knows of one agent. Nothing outside its folder may depend on which agent it is. */
export interface Adapter<Settings extends AgentSettings = AgentSettings> extends AgentVocabulary {
  /** What `doctor` says to do if `find` fails. */
  installAdvice: string;
  /** Where it comes from, so that `doctor` can give the command that mends it. */
  npmPackage?: NpmPackage;
  /** `doctor` warns of any other. */
  testedVersions?: readonly string[];
  /** Finds `bin`, or else the agent on the PATH of `env`, and asks it for its version. */
  find(bin: string | undefined, env: NodeJS.ProcessEnv): Promise<Installation>;
  /** Sets one run up. With a script, the run is sealed: a home of its own, no key, and no model but the scripted one. */
  prepare(setup: RunSetup<Settings>): Promise<Agent>;
  /** Reads what `AgentSession.checkpoint` points to. It may be called in another process, by `recover`. */
  readRecord?(checkpoint: unknown, folders: RecordFolders): Promise<Snapshot>;
  /**
   * Deals with what the run left in the user's own data, and returns warnings. It may remove something only with `saved`,
   * which a driven run passes once its bundle is written.
   */
  afterRun?(checkpoint: unknown, saved?: { launch: Launch; bundlePath: string }): Promise<string[]>;
  /** Sets up a sealed run that only shows a bundle's transcript, for `reshoot`. It must call no model and run no tool. */
  restore?(source: RestoreSource, setup: RunSetup<Settings>): Promise<Agent>;
  /** Cuts and joins the native members, for `edit`. Without it, an edited bundle goes without them. */
  editNative?: NativeEditor;
  /** For `export` to a scenario, and for a script whose calls have a `permission` or a `result`. */
  replay?: ReplaySupport<Settings>;
  /** The sessions that the agent has kept for the user, for `import`. */
  stored?: SessionStore;
}

/** Reads the user's own data, which it finds by `env`. It writes nothing there, and does not start the agent. */
export interface SessionStore {
  /** The root sessions that ran in a folder, newest first. It reads little of each. */
  recent(directory: string, limit: number, env: NodeJS.ProcessEnv): Promise<StoredSession[]>;
  /** The root sessions of any folder whose id starts so. */
  withId(start: string, env: NodeJS.ProcessEnv): Promise<StoredSession[]>;
  /** The session in a file that may come from anyone; nothing if it is no transcript of this agent. */
  inFile?(path: string): Promise<StoredSession | undefined>;
  /** That one session and its subagents, as `readRecord` gives a run's, but with no times. Native members go in `scratch`. */
  read(session: StoredSession, scratch: string): Promise<Snapshot & { record: AgentRecord; info: AgentInfo }>;
}

export interface StoredSession {
  id: string;
  /** Its first prompt, where it has no title. */
  title: string;
  directory: string;
  /** Epoch milliseconds of its last change. */
  updatedAt: number;
  /** The file that holds it. */
  path: string;
}

export interface NpmPackage {
  name: string;
  /** The program that it installs. */
  command: string;
  /** The install script that the program cannot start without. */
  script?: string;
}

export interface Installation {
  path: string;
  version: string;
  /** What `doctor` adds, such as something that this version cannot do. */
  remark?: string;
}

export interface RunSetup<Settings extends AgentSettings = AgentSettings> {
  scenario: LoadedScenario;
  /** The agent's own block of the scenario, with flags and the matrix applied. */
  settings: Settings;
  /** The executable that the user named, and further arguments for it. */
  bin?: string;
  args: readonly string[];
  cwd: string;
  /** The user's environment, for a live run. Pass it through `runEnvironment`, after `sealedRun` if need be. */
  env: Record<string, string>;
  /** Whether steps work the agent, as opposed to a person. */
  isDriven: boolean;
  /** Whether the record keeps what a continued session held before the run. */
  includeHistory: boolean;
  resources: RunResources;
}

/** What an adapter may ask for. All of it is taken down after the run, however that ends. */
export interface RunResources {
  temporaryFolder(purpose: string): string;
  removeLater(resource: { remove(): void }): void;
  /** A path that outlives a killed recorder, for a sealed run's record. It is `RecordFolders.kept` later. */
  keptPath(name: string): string;
  /** Serves replies on loopback, and returns the server's URL. */
  serveScript(script: readonly Reply[], options: ScriptedModelOptions): Promise<string>;
}

export interface RecordFolders {
  /** The folder of `keptPath`, which may have been moved since the run. */
  kept: string;
  /** Where to write the native members. */
  scratch: string;
}

/** A bundle to reshoot. It may come from anyone, so trust nothing in it. */
export interface RestoreSource {
  name: string;
  manifest: Manifest;
  /** Copies a member to a temporary file and returns its path. It throws if the bundle has no such member. */
  extract(member: string): Promise<string>;
  /** The id or number of the root session to show; by default, the last. */
  session?: string;
}
