import type { Evidence, RunResult } from "@tuicast/grade";
import type { Recording } from "@tuicast/replay";
import type { LoadedScenario } from "@tuicast/scenario";
import { frameText } from "@tuicast/terminal";
import { secretsOf } from "./secrets.ts";

/** A secret in the scenario's `env` is as secret as one in tuicast's own. */
export function environmentOf({ env }: LoadedScenario): NodeJS.ProcessEnv {
  return { ...process.env, ...env };
}

/** Masks secrets in all that a result quotes, in place. Reports and failure screens end up in logs that many can read. */
export async function maskResult(
  run: RunResult,
  recording?: Recording,
  environment?: NodeJS.ProcessEnv,
): Promise<void> {
  const recordOnly = !run.screen && !run.checks.some((check) => check.screen ?? check.quotesScreen);
  const { maskText, maskFrame } = await secretsOf(recording, { recordOnly, environment });
  const maskScreen = (screen: Evidence | undefined): void => {
    if (!screen) return;
    screen.image = maskFrame(screen.image);
    screen.text = frameText(screen.image);
    screen.command = maskText(screen.command);
    screen.at = maskText(screen.at);
  };
  // The screens come first, since a text may quote a secret that only its screen gives away.
  for (const { screen } of [run, ...run.checks]) maskScreen(screen);
  run.error &&= maskText(run.error);
  for (const check of run.checks) {
    for (const key of ["title", "expected", "found", "error"] as const) check[key] &&= maskText(check[key]);
    // As one text, since a secret may run over several lines.
    check.details &&= maskText(check.details.join("\n")).split("\n");
  }
}
