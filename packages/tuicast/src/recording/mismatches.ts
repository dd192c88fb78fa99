import { statSync } from "node:fs";
import { AGENTS, adapterNamed } from "@tuicast/agents";
import { fileError, inputError } from "@tuicast/base";
import { workspaceKeyOf } from "@tuicast/recorder";
import { allSteps, type LoadedScenario, placeIn } from "@tuicast/scenario";
import { refuseWhatAgentLacks } from "../overrides.ts";

/** Refuses a scenario whose keys don't fit each other, the program to record or the folder to run in. */
export function refuseMismatches(
  scenario: LoadedScenario,
  { command, cwd }: { command?: string[]; cwd?: string },
): void {
  const place = (key: string): string => (scenario.file ? `${placeIn(scenario, [key])}: ` : "");
  const { name, title } = adapterNamed(scenario.agent as string);
  const chosen = name === AGENTS[0].name ? [] : ["agent"];
  const forAgent = [...chosen, "model", "script", name, "skills"].find(
    (key) => scenario[key as keyof LoadedScenario] !== undefined,
  );
  if (command && scenario.shell) {
    const message = `"shell" is the program to record, so no other can follow --. Start that one with a step`;
    throw inputError("bad-option", place("shell") + message);
  }
  if (scenario.shell && forAgent) {
    throw inputError(
      "bad-option",
      `${place("shell")}a shell scenario records no agent, so it takes none of the settings of ${title}`,
    );
  }
  if (command && forAgent) {
    throw inputError(
      "bad-option",
      `${place(forAgent)}"${forAgent}" is for ${title}, and cannot be used with another program`,
    );
  }
  if (!command && !scenario.shell) refuseWhatAgentLacks(scenario);
  const cleared = allSteps(scenario.steps).find(({ step }) => "hide" in step && step.clear);
  if (cleared && !command && !scenario.shell) {
    throw inputError("bad-scenario", `${title} would not draw its screen again, so "clear" cannot be used with it`, {
      place: placeIn(scenario, [...cleared.path, "clear"]),
    });
  }
  if (cwd === undefined) return;
  const key = workspaceKeyOf(scenario);
  if (key) {
    throw inputError(
      "bad-option",
      `${place(key.replace(/\..*/, ""))}--cwd runs in place, so it cannot be used with ${key}`,
    );
  }
  try {
    if (!statSync(cwd).isDirectory()) throw inputError("cannot-read", `${cwd}: cannot run there: it is not a folder`);
  } catch (error) {
    throw fileError(cwd, "run there", error);
  }
}
