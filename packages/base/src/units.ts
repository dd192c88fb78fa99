import type { Size } from "./limits.ts";

const NUMBER = String.raw`(?:\d+(?:\.\d+)?|\.\d+)`;
const WITH_UNITS = new RegExp(`^(?:(${NUMBER})h)?(?:(${NUMBER})m)?(?:(${NUMBER})s)?(?:(${NUMBER})ms)?$`);
const CLOCK = /^(?:(\d+):(?=[0-5]\d:))?(\d+):([0-5]\d(?:\.\d+)?)$/;
const BARE = new RegExp(`^${NUMBER}$`);

/** Rounds to microseconds, so that equal times compare equal however they were added up. */
export function roundTime(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

/** Reads `12.5`, `500ms`, `1m20s`, `1:20` or `1:02:03` as seconds. */
export function parseDuration(text: string): number | undefined {
  const compact = text
    .trim()
    .toLowerCase()
    .replace(/(?<=\d) (?=[a-z])|(?<=[a-z]) (?=\d)/g, "");
  if (BARE.test(compact)) return roundTime(Number(compact));
  const match = compact === "" ? null : (WITH_UNITS.exec(compact) ?? CLOCK.exec(compact));
  if (!match) return undefined;
  const [, hours = 0, minutes = 0, seconds = 0, milliseconds = 0] = match;
  return roundTime(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds) + Number(milliseconds) / 1000);
}

/** A length of time for people, in a form that `parseDuration` reads back: `4.3s`, `1m20s`, `4h`. */
export function formatDuration(seconds: number): string {
  if (seconds < 59.95) return `${Number(seconds.toFixed(1))}s`;
  const whole = Math.round(seconds);
  const parts = { h: Math.floor(whole / 3600), m: Math.floor(whole / 60) % 60, s: whole % 60 };
  return Object.entries(parts)
    .map(([unit, count]) => (count ? `${count}${unit}` : ""))
    .join("");
}

/** Reads `120x36`, `120X36` or `120 × 36`. */
export function parseSize(text: string): Size | undefined {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  return match ? { cols: Number(match[1]), rows: Number(match[2]) } : undefined;
}

export function formatSize({ cols, rows }: Size): string {
  return `${cols}x${rows}`;
}

export function isSameSize(a: Size, b: Size): boolean {
  return a.cols === b.cols && a.rows === b.rows;
}

/** Reads `2`, `1.5` or `.5`. `unit` is a regular expression for what may follow it, such as `px`. */
export function parseNumber(text: string, unit = ""): number | undefined {
  const amount = new RegExp(String.raw`^\s*(\d+\.?\d*|\.\d+)\s*(?:${unit})?\s*$`, "i").exec(text)?.[1];
  return amount === undefined ? undefined : Number(amount);
}

/** `2MB` is two million bytes, the stricter reading of an upload limit; `2MiB` is the other. */
export function parseBytes(text: string): number | undefined {
  const [, amount, prefix = "", binary] = /^\s*(\d+\.?\d*|\.\d+)\s*(?:([kmg])(i)?)?b?\s*$/i.exec(text) ?? [];
  if (amount === undefined) return undefined;
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ["", "k", "m", "g"].indexOf(prefix.toLowerCase()));
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  const power = Math.min(3, Math.floor(Math.log10(Number(bytes.toPrecision(3))) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["kB", "MB", "GB"][power - 1]}`;
}

/** A limit, which is a whole number of MiB or GiB. */
export function formatLimit(bytes: number): string {
  return bytes >= 2 ** 30 ? `${bytes / 2 ** 30} GiB` : `${bytes / 2 ** 20} MiB`;
}

export function formatCost(dollars: number): string {
  return `$${dollars.toFixed(dollars > 0 && dollars < 1 ? 4 : 2)}`;
}

/** The scripted model's price is no real one, so its cost must not pass for money that was spent. */
export function describeCost(cost: number, isScripted: boolean | undefined): string {
  return formatCost(cost) + (isScripted ? " (made up)" : "");
}
