import { formatSize, inputError, listOf, safeLine, type Warn } from "@tuicast/base";
import { SHELLS } from "@tuicast/scenario";
import type { Origin, SettingName } from "./commands.ts";
import { lookOf } from "./look.ts";
import { outputsOf } from "./outputs.ts";
import { nameOf, type WarnAt } from "./place.ts";
import { readTape } from "./read.ts";
import { DEFAULTS, settingsOf, type TapeSettings } from "./settings.ts";
import { type Data, formatTime, type Origins, stepsOf } from "./steps.ts";

export interface ConvertOptions {
  /** Whether a shell can be run here. By default any can. */
  isInstalled?: (program: string) => boolean;
  /** Told, with its line, of each thing that cannot be honoured. */
  onWarning?: Warn;
}

export interface Conversion {
  /** The content of a scenario file. Its paths are from the current folder. */
  data: Data & { outputs: Data[] };
  /** The command behind a key or list item, such as `["steps", 2]`. */
  originOf(path: readonly PropertyKey[]): Origin;
}

const PROMPT = "\x1b[38;2;90;86;224m>\x1b[m ";
/** A tape has no time limit, so one that may take longer than this gets a limit of twice its length. */
const SHORT_TAPE_SECONDS = 300;
const SETTING_OF_KEY: Record<PropertyKey, SettingName> = {
  shell: "Shell",
  size: "Width",
  theme: "Theme",
  typing: "TypingSpeed",
};

function shellOf({ values, placeOf }: TapeSettings, { isInstalled }: ConvertOptions, warn: WarnAt): string {
  const { Shell: shell } = values;
  const isKnown = (SHELLS as readonly string[]).includes(shell);
  if (shell === DEFAULTS.Shell || (isKnown && (isInstalled?.(shell) ?? true))) return shell;
  const cause = isKnown ? "is not installed" : `is not ${listOf(SHELLS, "or")}`;
  warn(placeOf("Shell"), `the shell "${safeLine(shell, 80)}" ${cause}, so ${DEFAULTS.Shell} is used`);
  return DEFAULTS.Shell;
}

/** Reads a tape, and gives the scenario that does the same. Nothing is run. */
export async function convert(file: string, options: ConvertOptions = {}): Promise<Conversion> {
  const warnings: (Origin & { message: string })[] = [];
  const warn: WarnAt = (place, message) => warnings.push({ ...place, message });
  const commands = await readTape(file, warn);
  const settings = settingsOf(commands, file, warn);
  const origins: Origins = new WeakMap();
  const written = stepsOf(commands, settings.values, origins, warn);
  if (written.steps.length === 0)
    throw inputError("bad-scenario", "the tape has nothing to record, such as Type or Sleep", { place: file });
  const look = lookOf(settings, warn);
  const variables = commands.filter((command) => command.name === "Env");
  const required = commands.flatMap((command) => (command.name === "Require" ? command : []));
  const data = {
    shell: shellOf(settings, options, warn),
    shellPrompt: PROMPT,
    size: formatSize(look.size),
    theme: look.theme,
    typing: formatTime(settings.values.TypingSpeed),
    timeout: written.longest > SHORT_TAPE_SECONDS ? formatTime(Math.ceil(2 * written.longest)) : undefined,
    require: required.length ? required.map(({ text }) => text) : undefined,
    env: variables.length ? Object.fromEntries(variables.map(({ variable, text }) => [variable, text])) : undefined,
    steps: written.steps,
    outputs: outputsOf(commands, written, look, { origins, warn }),
  };
  warnings.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  for (const warning of new Set(warnings.map((one) => `${nameOf(one)}: ${one.message}`))) options.onWarning?.(warning);

  const originOf: Conversion["originOf"] = (path) => {
    const [key = "", item] = path;
    const setting = SETTING_OF_KEY[key];
    let origin: Origin | undefined = setting && settings.placeOf(setting);
    if (key === "require") origin = required[Number(item ?? 0)];
    if (key === "env") origin = variables.findLast(({ variable }) => variable === (item ?? variable));
    let value: unknown = data;
    for (const part of path) {
      value = (value as Record<PropertyKey, unknown> | undefined)?.[part];
      origin = origins.get(value as object) ?? origin;
    }
    return origin ?? { file, line: 1 };
  };
  // Through JSON, to drop the keys that have no value.
  return { data: JSON.parse(JSON.stringify(data)), originOf };
}
