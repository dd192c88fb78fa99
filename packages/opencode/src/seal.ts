import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findProgram } from "@tuicast/recorder";
import type { Fields } from "./fields.ts";

const ALLOWED_VARIABLES = /^(PATH|LANG|LC_[A-Z]+|TZ|USER|LOGNAME|SHELL|TERM|COLORTERM)$/;

const NO_FETCHES = ["AUTOUPDATE", "MODELS_FETCH", "FREE_MODELS", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"];

export const SCRIPTED_MODEL = "scripted/demo";
export const SEALED_DATABASE = "opencode.db";

/** US dollars for a million tokens: made up, so that scripted runs have costs to check. */
const NOMINAL_PRICE = { input: 3, output: 15 };

/** OpenCode downloads ripgrep if there is none on PATH. */
function pathWithRipgrep(path: string, home: string): string {
  if (findProgram("rg", ".", path)) return path;
  const bin = join(home, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "rg"), "#!/bin/sh\necho 'ripgrep (rg) is not installed' >&2\nexit 2\n", { mode: 0o755 });
  return path + delimiter + bin;
}

/** An environment in which OpenCode sees nothing of the user's and fetches nothing. It is no sandbox. */
export function sealedEnvironment(
  from: Record<string, string>,
  home: string,
  database: string,
): Record<string, string> {
  const folders = {
    XDG_CONFIG_HOME: "config",
    XDG_DATA_HOME: "data",
    XDG_STATE_HOME: "state",
    XDG_CACHE_HOME: "cache",
    TMPDIR: "tmp",
  };
  const own = Object.entries(folders).map(([name, folder]) => [name, join(home, folder)] as const);
  for (const [, folder] of own) mkdirSync(folder);
  return {
    ...Object.fromEntries(Object.entries(from).filter(([name]) => ALLOWED_VARIABLES.test(name))),
    ...Object.fromEntries(own),
    ...Object.fromEntries(NO_FETCHES.map((what) => [`OPENCODE_DISABLE_${what}`, "1"])),
    HOME: home,
    PATH: pathWithRipgrep(from.PATH ?? "", home),
    OPENCODE_DB: database,
    // 1.x installs its plugin package into every config folder.
    npm_config_offline: "true",
  };
}

export function splitModel(model: string): [provider: string, id: string] {
  const slash = model.indexOf("/");
  return [model.slice(0, slash), model.slice(slash + 1)];
}

/** Config in which each of `models` is served from `url`, and no other provider exists. Both lines read this form. */
export function loopbackConfig(models: readonly string[], url: string): Fields {
  const providers = new Map<string, Fields>();
  for (const model of models) {
    const [provider, id] = splitModel(model);
    const name = model === SCRIPTED_MODEL ? "Demo Model" : id;
    providers.set(provider, {
      ...providers.get(provider),
      [id]: { name, cost: NOMINAL_PRICE, limit: { context: 200_000, output: 32_000 } },
    });
  }
  const definitions = [...providers].map(([provider, defined]) => [
    provider,
    {
      name: provider === splitModel(SCRIPTED_MODEL)[0] ? "Scripted" : provider,
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: url, apiKey: "none" },
      models: defined,
    },
  ]);
  return {
    provider: Object.fromEntries(definitions),
    enabled_providers: [...providers.keys()],
    small_model: models[0],
  };
}
