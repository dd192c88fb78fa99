import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { join } from "node:path";
import type { Reply } from "@tuicast/scenario";
import { type ModelRequest, messages, type ScriptedModelOptions } from "@tuicast/scripted-model";
import {
  type Fields,
  fields,
  foldersDownTo,
  list,
  type RunSetup,
  runEnvironment,
  scriptedTitle,
  sealedRun,
  text,
} from "../kit/index.ts";
import { PROJECTS } from "./places.ts";
import { confineToProject } from "./project.ts";
import { layered } from "./settings.ts";
import { nativeReply, TOOLS } from "./tool-names.ts";

const OTHER_PROVIDERS = ["BEDROCK", "VERTEX", "FOUNDRY", "ANTHROPIC_AWS", "MANTLE", "GATEWAY"];

/** Tools that a model is given only if the command line names them. */
const HIDDEN_TOOLS = ["grep", "glob", "todowrite"];

/** What a run has that is sealed. */
export interface Seal {
  env: Record<string, string>;
  /** These outrank the scenario's. */
  settings: Fields;
  args: string[];
  /** The error that the scripted model answered the latest request with. */
  lastError(): Reply["error"];
}

/** The variables with which Claude Code connects to the model at `url` and to nothing else. */
export function loopbackVariables(url: string): Record<string, string> {
  return {
    ANTHROPIC_BASE_URL: new URL(url).origin,
    // With ANTHROPIC_API_KEY it would ask whether to use the key.
    ANTHROPIC_AUTH_TOKEN: "none",
    NO_PROXY: "127.0.0.1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    // The headers say what each request is for.
    CLAUDE_CODE_GATEWAY_HINT_HEADERS: "1",
    CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
    // Otherwise every subagent runs in the background, and races its parent for replies.
    CLAUDE_CODE_FORK_SUBAGENT: "0",
  };
}

function sideReply(title: string, request: ModelRequest, headers: IncomingHttpHeaders): Reply | undefined {
  const schema = fields(fields(fields(request.output_config).format).schema);
  if (fields(schema.properties).title) return { text: JSON.stringify({ title }) };
  const purpose = headers["x-claude-code-request-class"];
  if (purpose === "compaction") return { text: "<summary>The script goes on.</summary>" };
  if (purpose === "main" || purpose === "subagent") return undefined;
  return purpose !== undefined || list(request.tools).length === 0 ? { text: "" } : undefined;
}

/**
 * How Claude Code talks to the scripted model. Its request for a session's title gets `title`. A subagent in the
 * background takes its replies once its parent has had one that ends the turn.
 */
export function modelOptions(title: string, onReply?: (reply: Reply) => void): ScriptedModelOptions {
  const subagentOf = (headers: IncomingHttpHeaders): string | undefined => text(headers["x-claude-code-agent-id"]);
  let isParentAhead = false;
  return {
    protocol: messages,
    sideReply: (request, headers) => sideReply(title, request, headers),
    repeatKey: (request, headers) => {
      const replies = list(request.messages).filter(({ role }) => role === "assistant").length;
      return `${headers["x-claude-code-prompt-id"]} ${subagentOf(headers)} ${replies}`;
    },
    subagentOf: (_request, headers) => subagentOf(headers),
    mustWait: (_request, headers) => isParentAhead && subagentOf(headers) !== undefined,
    translate: (reply, _request, headers) => {
      onReply?.(reply);
      const subagents = reply.tools?.filter(({ name }) => name === "subagent") ?? [];
      if (subagentOf(headers) === undefined && !reply.error) {
        if (subagents.length) isParentAhead = subagents.every(({ input }) => input.background === true);
        else if (!reply.tools?.length) isParentAhead = false;
      }
      return nativeReply(reply);
    },
  };
}

/** Claude Code's own folder, as for a user who has been through the first start and trusts the working folder. */
function makeConfigFolder({ resources, cwd }: RunSetup): string {
  const folder = resources.temporaryFolder("config");
  const trusted = foldersDownTo(realpathSync(cwd)).map((path) => [path, { hasTrustDialogAccepted: true }]);
  const state = { hasCompletedOnboarding: true, projects: Object.fromEntries(trusted) };
  writeFileSync(join(folder, ".claude.json"), JSON.stringify(state));
  // The transcripts are where `recover` finds them.
  mkdirSync(resources.keptPath(PROJECTS));
  symlinkSync(realpathSync(resources.keptPath(PROJECTS)), join(folder, PROJECTS));
  return folder;
}

/** Gives a run a home of its own, and the scripted model as its only one. */
export async function sealRun(setup: RunSetup, script: readonly Reply[]): Promise<Seal> {
  let lastError: Reply["error"];
  const options = modelOptions(scriptedTitle(setup), ({ error }) => {
    lastError = error;
  });
  const loopback = {
    ...loopbackVariables(await setup.resources.serveScript(script, options)),
    ...Object.fromEntries(OTHER_PROVIDERS.map((provider) => [`CLAUDE_CODE_USE_${provider}`, "0"])),
  };
  const callsOf = (name: string): number[] =>
    script.map(({ tools = [] }) => tools.filter((call) => call.name === name).length);
  const shown = HIDDEN_TOOLS.filter((name) => callsOf(name).some(Boolean)).map((name) => TOOLS[name]?.name);
  const sealed = sealedRun(setup);
  const own = {
    CLAUDE_CONFIG_DIR: makeConfigFolder(setup),
    CLAUDE_CODE_TMPDIR: sealed.TMPDIR as string,
    // Another set of tools would take the place of TodoWrite.
    ...(callsOf("todowrite").some(Boolean) && { CLAUDE_CODE_ENABLE_TASKS: "0" }),
    // The subagents of one reply then run one after another.
    ...(callsOf("subagent").some((count) => count > 1) && { CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY: "1" }),
  };
  return {
    env: { ...runEnvironment(setup, sealed), ...own, ...loopback },
    // A project's settings can set variables too, and these outrank those.
    settings: layered(confineToProject(setup), {
      env: loopback,
      disableDeepLinkRegistration: "disable",
      skipWebFetchPreflight: true,
      enableAllProjectMcpServers: true,
    }),
    args: shown.length ? [`--allowedTools=${shown.join(",")}`] : [],
    lastError: () => lastError,
  };
}
