import type { Recorded, RunOptions, Saved, Status } from "@tuicast/library/record";
import { secretsOf, warnOfSecrets } from "@tuicast/library/secrets";
import { formatDuration, plural, type Warn } from "@tuicast/library/text";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { complain, note, printJson, warn } from "./output.ts";
import { withStopSignal } from "./signals.ts";
import { showStatusLine } from "./status-line.ts";

function showStatus({ turn, tool, phase, elapsed }: Status): void {
  const parts = [turn > 0 && `turn ${turn}`, tool && phase === "working" ? `running ${tool}` : phase];
  showStatusLine(`● ${[...parts.filter(Boolean), formatDuration(Math.floor(elapsed))].join(" · ")}`);
}

/** An import's turns are in its record alone. */
function turnsIn({ manifest, recording }: Omit<Saved, "path">): number {
  return (recording?.run ?? manifest).turns.length;
}

function printEnding(saved: Partial<Saved> & Pick<Saved, "manifest">, json: boolean | undefined): void {
  const { ended, reason, exit, warnings } = saved.manifest;
  if (json) printJson({ path: saved.path, ended, reason, turns: turnsIn(saved), exitStatus: exit?.status, warnings });
}

export async function reportSaved(saved: Saved, json: boolean | undefined): Promise<void> {
  const { path, recording } = saved;
  const turns = turnsIn(saved);
  note(`Wrote ${path}${turns ? ` (${plural(turns, "turn")})` : ""}`);
  printEnding(saved, json);
  // Searching all of a flood of output would take longer than recording it did.
  await warnOfSecrets(recording ?? path, { record: true, screen: "start" }, warn);
}

function reportCutShort({ manifest, screen }: Recorded): void {
  if (screen) note(`The last screen:\n${screen.replace(/^\n+/, "").replace(/\n{3,}/g, "\n\n")}\n`);
  complain(`the run was cut short (${manifest.ended}): ${manifest.reason}`);
  raiseExitStatus(ExitStatus.cutShort);
}

/**
 * Makes a recording for a command. Its warnings come after the last screen, which would push them out of sight. A bundle
 * that `isSpare` is named only if the run was cut short.
 */
export async function recordAndReport(
  json: boolean | undefined,
  make: (hooks: Pick<RunOptions, "signal" | "onStatus" | "onWarning">) => Promise<Recorded>,
  isSpare = false,
): Promise<Recorded> {
  const warnings: string[] = [];
  const onWarning: Warn = (warning) => warnings.push(warning);
  const recorded = await withStopSignal((signal) => make({ signal, onStatus: showStatus, onWarning })).catch(
    (error) => {
      for (const warning of warnings) warn(warning);
      throw error;
    },
  );
  const isCutShort = recorded.manifest.ended !== "completed";
  const { maskText } = await secretsOf(
    isCutShort || warnings.length ? (recorded.recording ?? recorded.path) : undefined,
  );
  const { reason } = recorded.manifest;
  const manifest = { ...recorded.manifest, reason: reason && maskText(reason), warnings: warnings.map(maskText) };
  if (isCutShort) reportCutShort({ ...recorded, manifest, screen: maskText(recorded.screen) });
  for (const warning of manifest.warnings) warn(warning);
  if (isSpare && !isCutShort) printEnding({ manifest }, json);
  else await reportSaved({ ...recorded, manifest }, json);
  return recorded;
}
