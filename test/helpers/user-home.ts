import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { ScriptedModel } from "@tuicast/scripted-model";
import { onTestFinished } from "vitest";
import { modelOptions, offlineEnvironment } from "../../packages/agents/opencode/sealed.ts";
import { OPENCODE_V1, OPENCODE_V2 } from "./agents.mjs";
import { scratch } from "./cli.ts";
import { Sqlite } from "./sqlite.ts";

export const STORED_KEY = "stored-key-of-the-user";

/** Writes files below `root`, and returns it. Anything but a string is written as JSON. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return root;
}

export const skillFile = (name, words) => `---\nname: ${name}\ndescription: About ${words}\n---\nBody of ${words}\n`;

/** A user's own set-up: a home whose config and stored key point at a model on loopback. */
export async function userHome(script, { config, opencode = OPENCODE_V2 } = {}) {
  const requests = [];
  const model = await ScriptedModel.start(script, {
    ...modelOptions("A title"),
    onRequest: (request, headers) => requests.push({ ...request, authorization: headers.authorization }),
  });
  onTestFinished(() => model.close());
  const home = scratch();
  const env = { ...offlineEnvironment({ PATH: process.env.PATH }, home), OPENCODE_DB: undefined };
  const [configFolder, dataFolder] = [env.XDG_CONFIG_HOME, env.XDG_DATA_HOME].map((root) => join(root, "opencode"));
  for (const folder of [configFolder, dataFolder]) mkdirSync(folder);
  const mine = { npm: "@ai-sdk/openai-compatible", options: { baseURL: model.url }, models: { usual: {}, other: {} } };
  const settings = { model: "mine/usual", provider: { mine }, enabled_providers: ["mine"], ...config };
  writeFileSync(join(configFolder, "opencode.json"), JSON.stringify(settings));
  if (opencode === OPENCODE_V1) {
    writeFileSync(join(dataFolder, "auth.json"), JSON.stringify({ mine: { type: "api", key: STORED_KEY } }));
  } else {
    const credential = { id: "cred_test", integrationID: "mine", label: "default", active: true };
    const file = join(scratch(), "credentials.json");
    writeFileSync(file, JSON.stringify([{ ...credential, value: { type: "key", key: STORED_KEY } }]));
    await promisify(execFile)(opencode, ["auth", "import", "--standalone", file], { env, cwd: home });
  }
  const databasePath = join(dataFolder, "opencode.db");
  const query = (sql) => {
    const database = new Sqlite(databasePath, { readonly: true });
    const rows = database.prepare(sql).all();
    database.close();
    return rows;
  };
  return { home, env, requests, configFolder, databasePath, query };
}
