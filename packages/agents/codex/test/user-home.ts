import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { merged } from "@tuicast/base";
import { ScriptedModel } from "@tuicast/scripted-model";
import { onTestFinished } from "vitest";
import { scratch } from "../../../../test/helpers/cli.ts";
import { sealedEnvironment, skillsIn } from "../../kit/index.ts";
import { ScriptPlayer } from "../script.ts";
import { loopbackConfig, proxyVariables, trustConfig } from "../sealed.ts";
import { toml } from "../settings.ts";

export const STORED_KEY = "stored-key-of-the-user";

/** A user's own set-up: a home whose config and stored key point at a model on loopback, and that trusts `folder`. */
export async function userHome(script, { folder, config } = {}) {
  const [home, requests] = [scratch(), []];
  const codexHome = join(home, ".codex");
  mkdirSync(codexHome);
  const player = new ScriptPlayer({ title: "A title", cwd: folder ?? home, skills: () => skillsIn(home) });
  const model = await ScriptedModel.start(script, {
    ...player.options,
    onRequest: (request, headers) => requests.push({ ...request, authorization: headers.authorization }),
  });
  onTestFinished(() => model.close());
  const own = {
    sandbox_mode: "danger-full-access",
    model_providers: { scripted: { experimental_bearer_token: STORED_KEY } },
    // Codex writes this the first time that it ever starts.
    tui: { screen_reader_detection_done: true },
  };
  const settings = merged(
    loopbackConfig(codexHome, model.url, "usual", script),
    trustConfig(folder ? [folder] : []),
    own,
    config,
  );
  const file = join(codexHome, "config.toml");
  writeFileSync(
    file,
    Object.entries(settings)
      .map(([key, value]) => `${key} = ${toml(value)}\n`)
      .join(""),
  );
  const env = { ...sealedEnvironment({ PATH: process.env.PATH }, home), ...proxyVariables(model.url) };
  return { home, env, requests, settingsFiles: [file] };
}
