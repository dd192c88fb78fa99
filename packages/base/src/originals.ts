import { createReadStream, existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { inputError } from "./errors.ts";

/** A file that tuicast cannot make again from another: a bundle or a cast, a scenario or rubric, an edit list or a tape. */
export type Original = "recording" | "scenario" | "edit list" | "tape";

const HEAD_BYTES = 2 ** 16;
/** The first bytes of zip, gzip and zstd. */
const PACKED = /^(504b0304|1f8b|28b52ffd)/;
const CAST_HEADER = /^\s*(#[^\n]*\n\s*)*\{(?=.*"version"\s*:\s*[123]\b)(?=.*"(width|term)"\s*:)/s;
const JSON_SCENARIO = /^\s*\{.*"(steps|expect|script|verify)"\s*:/s;
const YAML_SCENARIO = /^(?=\s*(#|---|[\w$-]+:))(.*\n)?(steps|expect|script|verify):/s;
const EDIT_LIST = /^(select|cut|speed|hold|caption|highlight):/m;
const OTHER_FORMAT = /\.(gif|png|svg|webp|mp4|webm|html?|txt|md|xml|json|ya?ml|tape|gz|zst)$/i;

export function originalByName(path: string): Original | undefined {
  if (/\.(tuicast|cast(\.gz|\.zst)?)$/i.test(path)) return "recording";
  if (/\.tape$/i.test(path)) return "tape";
  return /\.ya?ml$/i.test(path) ? "scenario" : undefined;
}

export async function originalByContent(path: string): Promise<Original | undefined> {
  const bytes = await buffer(createReadStream(path, { end: HEAD_BYTES }));
  if (PACKED.test(bytes.toString("hex", 0, 4))) return "recording";
  const head = new TextDecoder().decode(bytes);
  if (JSON_SCENARIO.test(head) || YAML_SCENARIO.test(head)) return "scenario";
  if (originalByName(path) === "scenario" && EDIT_LIST.test(head)) return "edit list";
  return CAST_HEADER.test(head) ? "recording" : undefined;
}

/** What an existing file is. Its name counts too, since a damaged one may be all that is left of a run. */
export async function originalAt(path: string): Promise<Original | undefined> {
  if (originalByName(await realpath(path).catch(() => path)) === "tape") return "tape";
  const isMember = /^((manifest|session|unpatched|verify)\.json|session\.db|changes\.patch)$/.test(basename(path));
  if (isMember && existsSync(join(dirname(path), "terminal.cast"))) return "recording";
  return (await originalByContent(path).catch(() => undefined)) ?? originalByName(path);
}

/** The format that the name of a new recording asks for. Any extension that names no format gets a bundle. */
export function recordingFormatOf(output: string): "bundle" | "cast" {
  const [other] = OTHER_FORMAT.exec(output) ?? [];
  if (!other) return /\.cast$/i.test(output) ? "cast" : "bundle";
  throw inputError("bad-option", `a recording is saved as a bundle or a cast, not as ${other}`, {
    place: output,
    advice: "Name it *.tuicast or *.cast, and make other formats from that",
  });
}
