import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { parseDocument } from "yaml";
import { existingIn, type Fields, fields, frontMatterOf, list, markdownIn, readSettings } from "../kit/index.ts";
import type { Line } from "./find.ts";
import { projectConfigFiles } from "./places.ts";

/** Of the rules that match a request, the last one holds. */
export interface Rule {
  /** The one agent that it is for, if any. */
  agent?: string;
  action: string;
  resource: string;
  effect: string;
}

const ACTIONS_V1 = new Map([
  ["shell", "bash"],
  ["subagent", "task"],
]);
const ACTIONS_V2 = new Map([
  ...[...ACTIONS_V1].map(([v2, v1]) => [v1, v2] as const),
  ...["write", "patch", "apply_patch"].map((name) => [name, "edit"] as const),
]);

/** The rules of a config, or of one agent in it, in any of the three forms that OpenCode reads. */
export function rulesOf({ tools, permission, permissions }: Fields): Rule[] {
  const byAction = Object.entries(typeof permission === "string" ? { "*": permission } : fields(permission));
  return [
    ...Object.entries(fields(tools)).map(([action, isOn]) => ({
      action,
      resource: "*",
      effect: isOn ? "allow" : "deny",
    })),
    ...byAction.flatMap(([action, effects]) =>
      Object.entries(typeof effects === "string" ? { "*": effects } : fields(effects)).map(([resource, effect]) => ({
        action,
        resource,
        effect: String(effect),
      })),
    ),
    ...list(permissions).map((rule) => ({
      action: String(rule.action),
      resource: String(rule.resource),
      effect: String(rule.effect),
    })),
  ];
}

/** A config with more rules after its own, in the form that it uses. Both versions know the actions' names of 1.x. */
export function withRules(config: Fields, rules: readonly Rule[]): Fields {
  const named = rules.map((rule) => ({ ...rule, action: ACTIONS_V2.get(rule.action) ?? rule.action }));
  if (config.permissions) return { ...config, permissions: [...list(config.permissions), ...named] };
  const byAction = new Map<string, Map<string, string>>();
  for (const { action, resource, effect } of [...rulesOf({ permission: config.permission }), ...named]) {
    const key = ACTIONS_V1.get(action) ?? action;
    const effects = byAction.get(key) ?? new Map<string, string>();
    // The order of keys is that of the rules, so one that is set again moves to the end.
    effects.delete(resource);
    byAction.delete(key);
    byAction.set(key, effects.set(resource, effect));
  }
  // Some actions take no patterns on 1.x.
  const written = (effects: Map<string, string>): unknown =>
    (effects.size === 1 && effects.get("*")) || Object.fromEntries(effects);
  return {
    ...config,
    permission: Object.fromEntries([...byAction].map(([action, effects]) => [action, written(effects)])),
  };
}

/** An agent that a Markdown file defines, as a config would. */
function agentIn(folder: string, file: string): Fields {
  try {
    const settings: unknown = parseDocument(frontMatterOf(readFileSync(file, "utf8"))).toJS();
    return { agent: { [relative(folder, file).replace(/\.md$/, "")]: settings } };
  } catch {
    return {};
  }
}

/** All of a project's files that can hold rules, from the weakest. */
export function projectConfigs(project: readonly string[]): Fields[] {
  const folders = existingIn(existingIn(project, [".opencode"]), ["agent", "agents", "mode", "modes"]);
  const agents = folders.flatMap((folder) => markdownIn(folder).map((file) => agentIn(folder, file)));
  return [...projectConfigFiles(project).map(readSettings).map(fields), ...agents];
}

/** The rules of these configs in the order that OpenCode gives them, with the names that this version has for actions. */
export function permissionRules(configs: Fields[], line: Line, home: string): Rule[] {
  const agents = configs.flatMap((config) =>
    ["agent", "mode", "agents"].flatMap((key) => Object.entries(fields(config[key]))),
  );
  const ofAgents = agents.flatMap(([agent, settings]) => rulesOf(fields(settings)).map((rule) => ({ ...rule, agent })));
  return [...configs.flatMap(rulesOf), ...ofAgents].map((rule) => {
    const action = (line === 1 ? ACTIONS_V1 : ACTIONS_V2).get(rule.action) ?? rule.action;
    const isPath = ["read", "edit", "external_directory"].includes(action);
    return { ...rule, action, resource: isPath ? rule.resource.replace(/^(~|\$HOME)(?=\/|$)/, home) : rule.resource };
  });
}
