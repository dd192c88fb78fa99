import { join } from "node:path";
import { ScriptedModel } from "@tuicast/scripted-model";
import { onTestFinished } from "vitest";
import { scratch } from "../../../../test/helpers/cli.ts";
import { writeFiles } from "../../../../test/helpers/user-home.ts";
import { loopbackVariables, modelOptions } from "../sealed.ts";

/** A user's own set-up: a home whose settings point at a model on loopback, and which trusts `folder`. */
export async function userHome(script, { folder, settings } = {}) {
  const requests = [];
  const model = await ScriptedModel.start(script, {
    ...modelOptions("A title"),
    onRequest: (request) => requests.push(request),
  });
  onTestFinished(() => model.close());
  const projects = folder ? { [folder]: { hasTrustDialogAccepted: true } } : {};
  const home = writeFiles(scratch(), {
    ".claude.json": { hasCompletedOnboarding: true, projects },
    ".claude/settings.json": { disableDeepLinkRegistration: "disable", ...settings },
  });
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: scratch(), ...loopbackVariables(model.url) };
  return { home, env, requests, settingsFiles: [join(home, ".claude/settings.json")] };
}
