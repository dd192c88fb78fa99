import { type DoctorOptions, doctor, type Requirement } from "@tuicast/library/doctor";
import { safeLine } from "@tuicast/library/text";
import type { Command } from "commander";
import { addExecutableFlags } from "../agent-flags.ts";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { examples } from "../help.ts";
import { paint, print, printJson, printStyled } from "../output.ts";
import { withStopSignal } from "../signals.ts";

const VERDICT_WIDTH = 10;
const NAME_WIDTH = 13;

function printRequirement({ name, ok, required, detail, neededFor, fix, warning, path }: Requirement): void {
  const color = ok && !warning ? "green" : !ok && required ? "red" : "yellow";
  const verdict = paint(
    color,
    (ok ? (warning ? "untested" : "ok") : path ? "failed" : "missing").padEnd(VERDICT_WIDTH),
  );
  printStyled(`${verdict}${name.padEnd(NAME_WIDTH)}${safeLine(detail)}`);
  for (const remark of [warning, fix && `Needed for ${neededFor}. ${fix}`]) {
    if (remark) print(" ".repeat(VERDICT_WIDTH + NAME_WIDTH) + remark);
  }
}

export function define(command: Command): void {
  command
    .description("show what is installed, and what to do about what isn't")
    .option("--agent <name>", "look at this agent alone, and require it in place of opencode");
  addExecutableFlags(command)
    .option("--json", "print JSON")
    .addHelpText("after", "\nThe exit status is 1 if anything is missing but ffmpeg and the other agents.")
    .addHelpText("after", examples("tuicast doctor", "tuicast doctor --agent codex"))
    .action(async ({ json, ...options }: DoctorOptions & { json?: boolean }) => {
      const diagnosis = await withStopSignal((signal) => doctor({ ...options, signal }));
      const { ok, tuicast, node, platform, checks } = diagnosis;
      if (!ok) raiseExitStatus(ExitStatus.negative);
      if (json) return printJson(diagnosis);
      print(`tuicast ${tuicast} on Node.js ${node}, ${platform}\n`);
      const [agents, rest] = [checks.filter(({ isAgent }) => isAgent), checks.filter(({ isAgent }) => !isAgent)];
      for (const check of [...agents, ...rest]) printRequirement(check);
      const usable = agents.find((agent) => agent.ok);
      if (usable && usable !== agents[0])
        print(`\nTo use ${usable.name} in place of ${agents[0]?.name}, pass --agent ${usable.name}, to doctor too.`);
      if (!ok) print("\nReading, scrubbing and grading recordings need none of these.");
    });
}
