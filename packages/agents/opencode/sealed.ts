import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chatCompletions, type ModelRequest, type ScriptedModelOptions } from "@tuicast/scripted-model";
import { type Fields, findProgram, list, type RunSetup, sealedEnvironment, sealedRun, text } from "../kit/index.ts";

const NO_FETCHES = ["AUTOUPDATE", "MODELS_FETCH", "FREE_MODELS", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"];

/** OpenCode 2 asks local ports for their models, even where these providers are not enabled. A minus turns a plugin off. */
export const NO_LOCAL_MODELS = ["ollama", "lmstudio", "vllm"].map((name) => `-opencode.provider.${name}`);

export const SCRIPTED_MODEL = "scripted/demo";
export const SEALED_DATABASE = "opencode.db";

/** US dollars for a million tokens: made up, so that scripted runs have costs to check. */
const NOMINAL_PRICE = { input: 3, output: 15 };

/** OpenCode downloads ripgrep if there is none on PATH. */
function pathWithRipgrep(path: string, folder: string): string {
  if (findProgram("rg", ".", path)) return path;
  const bin = join(folder, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "rg"), "#!/bin/sh\necho 'ripgrep (rg) is not installed' >&2\nexit 2\n", { mode: 0o755 });
  return path + delimiter + bin;
}

function withoutFetches(sealed: Record<string, string>): Record<string, string> {
  return {
    ...sealed,
    ...Object.fromEntries(NO_FETCHES.map((what) => [`OPENCODE_DISABLE_${what}`, "1"])),
    PATH: pathWithRipgrep(sealed.PATH ?? "", sealed.XDG_CACHE_HOME as string),
    // 1.x installs its plugin package into every config folder.
    npm_config_offline: "true",
  };
}

/** An environment in which OpenCode sees nothing of the user's and fetches nothing. */
export function offlineEnvironment(from: Record<string, string>, home: string): Record<string, string> {
  return withoutFetches(sealedEnvironment(from, home));
}

/** The same for one run, with a database of its own where `recover` finds it. */
export function sealRun(setup: RunSetup): Record<string, string> {
  return { ...withoutFetches(sealedRun(setup)), OPENCODE_DB: setup.resources.keptPath(SEALED_DATABASE) };
}

function isTitleRequest({ tools, messages }: ModelRequest): boolean {
  const opening = JSON.stringify(list(messages)[0]?.content ?? "").slice(0, 200);
  return list(tools).length === 0 && /You name conversations|title generator/.test(opening);
}

/** How OpenCode talks to the scripted model. Its request for a session's title gets `title`. */
export function modelOptions(title: string): ScriptedModelOptions {
  return {
    protocol: chatCompletions,
    sideReply: (request) => (isTitleRequest(request) ? { text: title } : undefined),
    subagentOf: (_request, headers) =>
      headers["x-opencode-parent-session-id"] && text(headers["x-opencode-session-id"]),
  };
}

function splitModel(model: string): [provider: string, id: string] {
  const slash = model.indexOf("/");
  return [model.slice(0, slash), model.slice(slash + 1)];
}

/** Config in which each of `models` is served from `url`, and no other provider exists. 1.x and 2.x both read it. */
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
