import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/helpers/cli.ts";
import { writeFiles } from "../../../test/helpers/user-home.ts";
import { permissionRules, projectConfigs } from "./permissions.ts";
import { pluginSource } from "./plugin.ts";

const matches = (text, pattern) => new RegExp(`^${pattern.replace(/ \*$/, "( *)?").replaceAll("*", ".*")}$`).test(text);

/** What 1.x answers for each request of the agent `build`, once the plugin has been over the config. */
async function verdictsV1(scenario, config, requests) {
  const rules = permissionRules([scenario], 1, "/home/me");
  const source = pluginSource(1, { rules, ignoresSaved: true, skills: {}, report: join(scratch(), "report") });
  const { tuicast } = await import(join(writeFiles(scratch(), { "plugin.mjs": source }), "plugin.mjs"));
  await (await tuicast()).config(config);
  const final = permissionRules([config], 1, "/home/me");
  return requests.map((request) => {
    const [action, resource] = request.split(":");
    return final.findLast((rule) => matches(action, rule.action) && matches(resource, rule.resource))?.effect;
  });
}

const ofBuild = (permission) => ({ agent: { build: { permission } } });

test.each([
  ["an agent's allow", { permission: { edit: "ask" } }, ofBuild({ edit: "allow" }), { "edit:a": "ask" }],
  [
    "a later wildcard",
    { permission: { edit: "ask" } },
    { permission: { edit: "ask", "*": "allow" } },
    { "edit:a": "ask", "read:a": "allow" },
  ],
  [
    "a narrower allow, with the scenario's own exception",
    { permission: { bash: { "*": "ask", "ls *": "allow" } } },
    { permission: { bash: { "*": "ask", "rm *": "allow", "ls *": "allow" } } },
    { "bash:rm a": "ask", "bash:ls": "allow" },
  ],
  ["an agent's ask, with a deny", { permission: { edit: "deny" } }, ofBuild({ edit: "ask" }), { "edit:a": "deny" }],
  [
    "no agent's deny",
    { permission: "ask" },
    ofBuild({ "*": "allow", edit: "deny", bash: { "*": "allow", "rm *": "deny" } }),
    { "read:a": "ask", "edit:a": "deny", "bash:ls": "ask", "bash:rm a": "deny" },
  ],
  [
    "no exception that the scenario makes for an agent",
    { permission: { edit: "deny" }, ...ofBuild({ edit: "allow" }) },
    { permission: { edit: "deny" }, ...ofBuild({ edit: "allow" }) },
    { "edit:a": "allow" },
  ],
])("on 1.x the scenario's rules outrank %s", async (_, scenario, config, wanted) => {
  expect(await verdictsV1(scenario, config, Object.keys(wanted))).toEqual(Object.values(wanted));
});

test("a project's rules are read from every form, general ones first", () => {
  const project = writeFiles(scratch(), {
    "opencode.jsonc": `{ // a comment
      "tools": { "write": false }, "agents": { "a": { "permissions": [{ "action": "shell", "resource": "x//y,]", "effect": "ask" },] } } }`,
    ".opencode/opencode.json": { permission: { read: { "~/.ssh/*": "deny" } } },
    ".opencode/agents/team/b.md": "---\npermission:\n  task: allow\n---\nBody",
  });
  expect(permissionRules(projectConfigs([project]), 2, "/home/me")).toEqual([
    { action: "edit", resource: "*", effect: "deny" },
    { action: "read", resource: "/home/me/.ssh/*", effect: "deny" },
    { agent: "a", action: "shell", resource: "x//y,]", effect: "ask" },
    { agent: "team/b", action: "subagent", resource: "*", effect: "allow" },
  ]);
});
