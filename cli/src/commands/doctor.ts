import { doctor, type Requirement } from "@tuicast/library/doctor";
import { safeLine } from "@tuicast/library/text";
import type { Command } from "commander";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { examples } from "../help.ts";
import { paint, print, printJson, printStyled } from "../output.ts";

function printRequirement({ name, ok, required, detail, neededFor, fix }: Requirement): void {
  const verdict = paint(ok ? "green" : required ? "red" : "yellow", (ok ? "ok" : "missing").padEnd(9));
  printStyled(`${verdict}${name.padEnd(10)}${safeLine(detail)}`);
  if (!ok) print(`${" ".repeat(19)}Needed for ${neededFor}. ${fix}`);
}

export function define(command: Command): void {
  command
    .description("show what is installed, and what to do about what isn't")
    .option("--opencode <bin>", "the OpenCode to look at (default: the one on the PATH)")
    .option("--json", "print JSON")
    .addHelpText("after", "\nThe exit status is 1 if anything but ffmpeg is missing.")
    .addHelpText("after", examples("tuicast doctor"))
    .action(async ({ opencode, json }: { opencode?: string; json?: boolean }) => {
      const diagnosis = await doctor({ opencode });
      const { ok, tuicast, node, platform, checks } = diagnosis;
      if (!ok) raiseExitStatus(ExitStatus.negative);
      if (json) return printJson(diagnosis);
      print(`tuicast ${tuicast} on Node.js ${node}, ${platform}\n`);
      for (const check of checks) printRequirement(check);
      if (!ok) print("\nReading, scrubbing and grading recordings, and the web page, need none of these.");
    });
}
