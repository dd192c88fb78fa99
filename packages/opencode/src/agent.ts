import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { loadSqlite } from "@tuicast/bundle/sqlite";
import type { Agent } from "@tuicast/recorder";
import type { LoadedScenario } from "@tuicast/scenario";
import { OpenCodePilot } from "./pilot.ts";
import { type OpenCode, runOpenCode } from "./program.ts";
import { GUTTER } from "./screen.ts";
import { loopbackConfig } from "./seal.ts";
import { addSettings, modelConfig, refuseWhatV1Lacks, skillsConfig } from "./settings.ts";
import { Watcher, type WatchSettings } from "./watcher.ts";

export interface OpenCodeOptions extends Pick<WatchSettings, "includeHistory" | "replays" | "fault"> {
  program: OpenCode;
  args: readonly string[];
  scenario: LoadedScenario;
  cwd: string;
  env: Record<string, string>;
  /** A folder that lasts as long as the run. */
  scratch: string;
  /** For a sealed run: the server on loopback, and the models that it stands in for. */
  loopback?: { url: string; models: string[] };
}

/** Where the user's own OpenCode keeps its sessions. */
async function databasePath({ path, line }: OpenCode, env: Record<string, string>): Promise<string> {
  if (env.OPENCODE_DB && isAbsolute(env.OPENCODE_DB)) return env.OPENCODE_DB;
  const printed = await runOpenCode(path, line === 1 ? ["db", "path"] : ["debug", "paths", "db"], env).catch(() => "");
  const data = env.XDG_DATA_HOME || join(env.HOME ?? homedir(), ".local/share");
  return (
    printed.split("\n").findLast((row) => isAbsolute(row)) ?? join(data, "opencode", env.OPENCODE_DB || "opencode.db")
  );
}

function withSettings({ program, scenario, scratch, loopback, ...options }: OpenCodeOptions): Record<string, string> {
  const env = { ...options.env };
  const { model, verbosity, config, cli } = scenario.opencode ?? {};
  const provider = loopback && loopbackConfig(loopback.models, loopback.url);
  addSettings(env, "OPENCODE_CONFIG_CONTENT", config, skillsConfig(scenario, scratch), provider, modelConfig(model));
  if (program.line === 2) {
    // The tab strip would paint the titles of the user's earlier sessions, and release notes would cover the prompt.
    const defaults = { highlights: false, ...(loopback ? {} : { tabs: { mode: "off" } }) };
    addSettings(env, "OPENCODE_CLI_CONFIG_CONTENT", defaults, cli, verbosity && { session: { verbosity } });
  }
  return env;
}

export async function openCodeAgent(options: OpenCodeOptions): Promise<Agent> {
  const { program, scenario, loopback, includeHistory, replays, fault } = options;
  const { line, version } = program;
  if (line === 1) refuseWhatV1Lacks(scenario, program);
  const Sqlite = await loadSqlite();
  const env = withSettings(options);
  const database = await databasePath(program, env);
  // OpenCode stores its folder with links resolved.
  const cwd = realpathSync(options.cwd);
  const model = scenario.opencode?.model;
  // A TUI that joins the user's running service would ignore this run's settings.
  const ownArgs = line === 2 ? ["--standalone"] : model ? ["--model", model] : [];
  const args = [...ownArgs, ...options.args];
  const settings = { line, database, directory: cwd, isSealed: loopback !== undefined, includeHistory, replays, fault };
  return {
    info: { name: "opencode", version, toolOutputGutter: GUTTER },
    launch: { command: [program.path, ...args], cwd, env, echo: false },
    displayCommand: ["opencode", ...args],
    attach: (terminal) => new OpenCodePilot(terminal, new Watcher(terminal, Sqlite, settings)),
  };
}
