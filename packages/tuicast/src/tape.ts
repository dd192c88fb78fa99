// VHS tapes. Each becomes a scenario, which is then recorded like any other.
import { dirname, parse } from "node:path";
import { findProgram } from "@tuicast/agents";
import { inputError, originalByName, refuseToReplace, type Warn, writeWholeFile } from "@tuicast/base";
import { type LoadedScenario, ScenarioReader } from "@tuicast/scenario";
import { type Conversion, convert, formatScenario } from "@tuicast/tape";

/** How `convertTape` writes its scenario. */
export interface ConvertTapeOptions {
  /** Replaces a scenario of that name. */
  overwrite?: boolean;
  /** Told, with its line, of each thing in the tape that cannot be honoured. */
  onWarning?: Warn;
}

function scenarioOf(reader: ScenarioReader, file: string, { data, originOf }: Conversion): LoadedScenario {
  return {
    ...reader.define(data, (path) => `${originOf(path).file}:${originOf(path).line}`),
    name: parse(file).name,
    file,
    fileOf: (path) => originOf(path).file,
    lineOf: (path) => originOf(path).line,
  };
}

export async function loadTape(reader: ScenarioReader, file: string, onWarning?: Warn): Promise<LoadedScenario> {
  const isInstalled = (shell: string): boolean => findProgram(shell, ".", process.env.PATH) !== undefined;
  return scenarioOf(reader, file, await convert(file, { isInstalled, onWarning }));
}

/** Writes a VHS tape as a scenario in YAML, which makes the same pictures. Nothing is run. */
export async function convertTape(tape: string, output: string, options: ConvertTapeOptions = {}): Promise<void> {
  if (originalByName(output) !== "scenario") {
    const advice = "To run the tape and make its pictures, use record";
    throw inputError("bad-option", "a tape converts to a scenario, whose name ends in .yaml", {
      place: output,
      advice,
    });
  }
  await refuseToReplace(output, options.overwrite, "scenario");
  const conversion = await convert(tape, options);
  // What could not be run is not written.
  scenarioOf(new ScenarioReader(), tape, conversion);
  await writeWholeFile(output, formatScenario(conversion, dirname(output)));
}
