import { formatDuration, plural } from "@tuicast/base";
import type { Status } from "@tuicast/recorder";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { complain, note, printJson } from "../output.ts";
import type { Recorded } from "../record.ts";
import { showStatusLine } from "../status-line.ts";
import type { Saved } from "./save.ts";

export function showStatus({ turn, tool, phase, elapsed }: Status): void {
  const parts = [turn > 0 && `turn ${turn}`, tool && phase === "working" ? `running ${tool}` : phase];
  showStatusLine(`● ${[...parts.filter(Boolean), formatDuration(Math.floor(elapsed))].join(" · ")}`);
}

export function reportSaved({ path, manifest }: Saved, json: boolean | undefined): void {
  const { ended, reason, turns, exit, warnings } = manifest;
  note(`Wrote ${path}${turns.length ? ` (${plural(turns.length, "turn")})` : ""}`);
  if (json) printJson({ path, ended, reason, turns: turns.length, exitStatus: exit?.status, warnings });
}

/** A run that was cut short shows its last screen and why, and sets exit status 3. */
export function reportRecorded(recorded: Recorded, json: boolean | undefined): void {
  const { manifest, screen } = recorded;
  if (manifest.ended !== "completed") {
    if (screen) note(`The last screen:\n${screen.replace(/^\n+/, "").replace(/\n{3,}/g, "\n\n")}\n`);
    complain(`the recording was cut short (${manifest.ended}): ${manifest.reason}`);
    raiseExitStatus(ExitStatus.cutShort);
  }
  reportSaved(recorded, json);
}
