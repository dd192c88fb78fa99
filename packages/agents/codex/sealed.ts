import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { merged } from "@tuicast/base";
import type { Reply } from "@tuicast/scenario";
import { type Fields, projectFolders, type RunSetup, sealedRun, text } from "../kit/index.ts";
import { SESSIONS } from "./rollouts.ts";
import type { CodexSettings } from "./settings.ts";

export const SCRIPTED_MODEL = "demo";
export const SCRIPTED_PROVIDER = "scripted";

const PROXY_VARIABLES = ["HTTPS_PROXY", "NO_PROXY"];
const FETCHING_FEATURES = ["plugins", "apps", "api_key_model_discovery", "system_proxy_fallback", "daemon_auto_start"];

/** An environment for one run, with a CODEX_HOME of its own whose rollouts are where `recover` finds them. */
export function sealRun(setup: RunSetup): Record<string, string> {
  const env = sealedRun(setup);
  // A named workspace must stay alone in the home.
  const CODEX_HOME = join(env.XDG_CONFIG_HOME as string, "../.codex");
  const sessions = setup.resources.keptPath(SESSIONS);
  for (const folder of [CODEX_HOME, sessions]) mkdirSync(folder);
  symlinkSync(sessions, join(CODEX_HOME, SESSIONS));
  // Without this, Codex finds the user's desktop bus by their id, and asks it about a screen reader and the keyring.
  return { ...env, CODEX_HOME, DBUS_SESSION_BUS_ADDRESS: "unix:path=/dev/null" };
}

/** No setting stops Codex from asking GitHub for announcements. The model's server hangs up on a request for a tunnel. */
export function proxyVariables(url: string): Record<string, string> {
  return { HTTPS_PROXY: new URL(url).origin, NO_PROXY: "127.0.0.1" };
}

/** The same tools under any name: Codex picks them by the model, and has none for patches for one that it doesn't know. */
function catalog(model: string, hasCodeMode: boolean): Fields {
  const entry = {
    slug: model,
    display_name: model,
    base_instructions: "Your replies come from a script that tuicast plays.",
    priority: 0,
    visibility: "list",
    context_window: 200_000,
    truncation_policy: { mode: "tokens", limit: 10_000 },
    shell_type: "unified_exec",
    apply_patch_tool_type: "freeform",
    tool_mode: hasCodeMode ? "code_mode" : undefined,
    supported_in_api: true,
    support_verbosity: false,
    supported_reasoning_levels: [],
    experimental_supported_tools: [],
  };
  return { models: [entry] };
}

/** Config in which `model` is served from `url`, with the tools that `script` calls, and nothing else is fetched. */
export function loopbackConfig(home: string, url: string, model: string, script: readonly Reply[]): Fields {
  const catalogPath = join(home, "models.json");
  const calls = script.flatMap(({ tools = [] }) => tools);
  const hasCodeMode = calls.some(({ name }) => name === "execute");
  writeFileSync(catalogPath, JSON.stringify(catalog(model, hasCodeMode)));
  const roles = calls.flatMap(({ name, input }) => (name === "subagent" && text(input.agent)) || []);
  return {
    model,
    model_provider: SCRIPTED_PROVIDER,
    // Codex's own quick retries show nowhere, and each would use up a reply.
    model_providers: { [SCRIPTED_PROVIDER]: { name: "Scripted", base_url: url, request_max_retries: 0 } },
    model_catalog_json: catalogPath,
    check_for_update_on_startup: false,
    web_search: "disabled",
    // The user's keyring is outside any home.
    cli_auth_credentials_store: "file",
    mcp_oauth_credentials_store: "file",
    analytics: { enabled: false },
    suppress_unstable_features_warning: true,
    features: {
      ...Object.fromEntries(FETCHING_FEATURES.map((feature) => [feature, false])),
      multi_agent_v2: true,
      default_mode_request_user_input: true,
    },
    tools: { update_plan: { enabled: true } },
    agents: Object.fromEntries(roles.map((role) => [role, { description: role }])),
  };
}

export function trustConfig(folders: readonly string[], level = "trusted"): Fields {
  return { projects: Object.fromEntries(folders.map((folder) => [folder, { trust_level: level }])) };
}

/** Codex reads AGENTS.md, skills and config from the root of a repository down, even where that is the user's home. */
function projectConfig(setup: RunSetup): Fields {
  const folders = projectFolders(setup);
  if (folders.length > 1) return trustConfig(folders);
  const isProject = folders.length > 0;
  const trust = trustConfig([realpathSync(setup.cwd)], isProject ? "trusted" : "untrusted");
  return { ...trust, project_root_markers: [], project_doc_max_bytes: isProject ? undefined : 0 };
}

/** What a sealed run adds to `loopbackConfig`. It writes the rules for `ask`, which only a file can hold. */
export function sealedConfig(setup: RunSetup<CodexSettings>, home: string): Fields {
  const { ask = [], rules = [] } = setup.settings;
  const all = [...ask.map((start) => ({ pattern: start.trim().split(/\s+/), decision: "prompt" })), ...rules];
  mkdirSync(join(home, "rules"));
  writeFileSync(
    join(home, "rules/scenario.rules"),
    all
      .map(({ pattern, decision }) => `prefix_rule(pattern=${JSON.stringify(pattern)}, decision="${decision}")\n`)
      .join(""),
  );
  const ownVariables = PROXY_VARIABLES.filter((name) => setup.scenario.env?.[name] === undefined);
  return merged(projectConfig(setup), {
    // Its sandbox needs namespaces, which many containers forbid.
    sandbox_mode: "danger-full-access",
    approval_policy: "on-request",
    // A login shell would put the machine's own PATH in place of the run's.
    allow_login_shell: false,
    // The usual title has a spinner.
    tui: { terminal_title: ["app-name"] },
    shell_environment_policy: { exclude: ownVariables },
  });
}
