import type { Line } from "./find.ts";
import type { Rule } from "./permissions.ts";

// No config outranks all of a user's: the rules of one agent beat general ones, and on 2.x so does a saved "always".
// A plugin that is loaded last does. These are its sources, which run inside OpenCode.

export interface PluginData {
  /** The scenario's rules. */
  rules: Rule[];
  /** Whether approvals that were saved before the run are set aside. */
  ignoresSaved: boolean;
  /** By id, the folders of skills under test whose namesake would load if OpenCode could not read them. */
  skills: Record<string, string>;
  /** The file that the plugin makes once it is at work. For each permission that is granted, it adds when that was asked for. */
  report: string;
}

const COMMON = String.raw`
import { appendFileSync } from "node:fs";

function matches(text, pattern) {
  const source = pattern.replace(/[^\w\s*?]/g, "\\$&").replaceAll("*", ".*").replaceAll("?", ".");
  return new RegExp("^" + source.replace(/ \.\*$/, "( .*)?") + "$", "s").test(text);
}

const rulesFor = (agent) => data.rules.filter((rule) => rule.agent === undefined || rule.agent === agent);

const requests = new Map();
const savedInRun = [];
function follow(type, details) {
  if (type === "permission.asked") requests.set(details.id, { ...details, time: Date.now() });
  if (type !== "permission.replied" || details.reply === "reject") return;
  const { time = Date.now(), action, save = [] } = requests.get(details.requestID) ?? {};
  if (details.reply === "always") savedInRun.push(...save.map((resource) => ({ action, resource, effect: "allow" })));
  appendFileSync(data.report, time + "\n");
}
`;

/** It only ever makes a verdict stricter. */
const V2 = `
export default {
  id: "tuicast",
  async setup(context) {
    await context.permission.hook("evaluate", async (request) => {
      const agentID = request.agent ?? (await context.session.get({ sessionID: request.sessionID })).agent;
      const configured = data.ignoresSaved && agentID ? (await context.agent.get({ agentID })).data.permissions : [];
      const effectOf = (rules, resource) =>
        rules.findLast((rule) => matches(request.action, rule.action) && matches(resource, rule.resource))?.effect;
      const effects = request.resources.flatMap((one) =>
        [rulesFor(agentID), configured]
          .map((rules) => effectOf(rules, one))
          .filter((effect) => effect === "deny" || !effectOf(savedInRun, one)),
      );
      request.effect = ["deny", "ask"].find((effect) => [request.effect, ...effects].includes(effect)) ?? request.effect;
      const [id] = request.resources;
      if (request.action !== "skill" || !Object.hasOwn(data.skills, id)) return;
      const loaded = (await context.skill.list()).data.find((skill) => skill.id === id);
      if (loaded?.path.startsWith(data.skills[id])) return;
      request.effect = "deny";
      request.message = "The skill under test, " + id + ", could not be read. Check the front matter of its SKILL.md";
    });
    const stop = new AbortController();
    const events = context.event.subscribe({ types: ["permission.asked", "permission.replied"], signal: stop.signal });
    (async () => {
      for await (const event of events) follow(event.type, event.data);
    })().catch(() => {});
    appendFileSync(data.report, "");
    return () => stop.abort();
  },
};
`;

/**
 * 1.x has no hook for a verdict, so the scenario's rules go into the config, after each rule that could outrank them.
 * Rules are keys of objects there. A key with " *" after it matches the same action, which lets one appear twice.
 */
const V1 = `
function inOrder(entries) {
  return Object.fromEntries(entries.filter(([key], index) => entries.findLastIndex(([last]) => last === key) === index));
}

function tightened(own, rules) {
  const restricting = (action) => {
    const found = rules.filter((rule) => matches(action, rule.action));
    const first = found.findIndex(({ effect }) => effect !== "allow");
    return first < 0 ? [] : found.slice(first).map(({ resource, effect }) => [resource, effect]);
  };
  const entries = Object.entries(typeof own === "string" ? { "*": own } : own).flatMap(([key, value]) => {
    const effects = Object.entries(typeof value === "string" ? { "*": value } : value);
    const end = effects.findLastIndex(([, effect]) => effect !== "deny") + 1;
    if (end === 0) return [[key, value]];
    const narrower = rules.map(({ action }) => action).filter((action) => action !== key && matches(action, key));
    return [
      [key, inOrder(effects.toSpliced(end, 0, ...restricting(key)))],
      ...narrower.map((action) => [action + " *", inOrder(restricting(action))]),
    ];
  });
  return inOrder(entries);
}

export const tuicast = async () => ({
  async config(config) {
    for (const [agent, holder] of [[undefined, config], ...Object.entries(config.agent ?? {})])
      if (holder.permission) holder.permission = tightened(holder.permission, rulesFor(agent));
    appendFileSync(data.report, "");
  },
  event: async ({ event }) => follow(event.type, event.properties),
});
`;

export function pluginSource(line: Line, data: PluginData): string {
  return `const data = ${JSON.stringify(data)};\n${COMMON}${line === 1 ? V1 : V2}`;
}
