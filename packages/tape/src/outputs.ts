// A tape's Output and Screenshot commands as a scenario's outputs.
import { extname, resolve } from "node:path";
import { listOf, safeLine } from "@tuicast/base";
import type { Command } from "./commands.ts";
import type { Look } from "./look.ts";
import { type Place, refuse, type WarnAt } from "./place.ts";
import type { Data, Origins, TapeSteps } from "./steps.ts";

const DEFAULT_OUTPUT = "out.gif";
const VIDEOS = [".mp4", ".webm"];
const ANIMATIONS = [".gif", ...VIDEOS, ".webp", ".svg"];

/** The keys of an output, or nothing if it cannot be written. */
function keysOf(
  file: string,
  { picture, timing }: Look,
  select: string,
  warn: (text: string) => void,
): Data | undefined {
  const extension = extname(file).toLowerCase();
  const name = safeLine(file, 200);
  if (ANIMATIONS.includes(extension) && !file.endsWith("/")) {
    const even = (length: number): number => length + (VIDEOS.includes(extension) ? length % 2 : 0);
    const [width, height] = [even(picture.width), even(picture.height)];
    if (width + height > picture.width + picture.height)
      warn(`a video's size is even, so ${name} is ${width}x${height}`);
    return { ...picture, width, height, ...timing, select };
  }
  if (extension === ".txt") {
    warn(`${name} gets all the text that was printed, and not a screen after each command`);
    return {};
  }
  const isFolder = file.endsWith("/") || extension === ".png";
  const formats = `an Output ends in ${listOf([...ANIMATIONS, ".txt"], "or")}`;
  warn(`${name} is not written, since ${isFolder ? "tuicast makes no folder of frames" : formats}`);
  return undefined;
}

export function outputsOf(
  commands: readonly Command[],
  { screenshots, select }: TapeSteps,
  look: Look,
  { origins, warn }: { origins: Origins; warn: WarnAt },
): Data[] {
  // Of two for one file, the later stands.
  const outputs = new Map<string, Data>();
  const add = (file: string, { file: tape, line }: Place, keys: Data | undefined): void => {
    if (!keys) return;
    const output = { file, ...keys };
    origins.set(output, { file: tape, line });
    outputs.set(resolve(file), output);
  };
  const addOutput = (file: string, place: Place): void =>
    add(
      file,
      place,
      keysOf(file, look, select, (message) => warn(place, message)),
    );
  for (const command of commands) if (command.name === "Output") addOutput(command.text, command);
  if (outputs.size + screenshots.length === 0) addOutput(DEFAULT_OUTPUT, commands[0] as Command);
  for (const { command, at } of screenshots) {
    if (extname(command.text).toLowerCase() !== ".png") refuse(command, "the name of a Screenshot must end in .png");
    add(command.text, command, { at, ...look.picture });
  }
  return [...outputs.values()];
}
