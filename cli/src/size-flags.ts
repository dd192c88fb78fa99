import type { Command } from "commander";
import { numberIn } from "./flag-values.ts";

export function addSizeFlags(command: Command): void {
  command
    .option("--cols <count>", "play the recording in a terminal this wide (default: the recording's)", numberIn())
    .option("--rows <count>", "play the recording in a terminal this high (default: the recording's)", numberIn());
}
