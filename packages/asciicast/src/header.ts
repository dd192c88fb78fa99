import { asFields, checkScreenSize, type Fields, formatSize, inputError, type Size, type Warn } from "@tuicast/base";
import type { CastHeader, CastTheme } from "./types.ts";

const DEFAULT_SIZE: Size = { cols: 80, rows: 24 };

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

function positive(value: unknown): number | undefined {
  return typeof value === "number" && value > 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

function isColor(value: unknown): value is string {
  return typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value);
}

function readSize(cols: unknown, rows: unknown, keys: string, place: string, warn: Warn): Size {
  if (!isCount(cols) || !isCount(rows)) throw inputError("damaged", `${place}: ${keys} must be whole numbers`);
  const size = { cols: cols || DEFAULT_SIZE.cols, rows: rows || DEFAULT_SIZE.rows };
  if (!cols || !rows) warn(`${place}: the size is ${cols}x${rows}; using ${formatSize(size)}`);
  checkScreenSize(size, place);
  return size;
}

function readTheme(value: unknown, place: string, warn: Warn): CastTheme | undefined {
  if (value === undefined || value === null) return undefined;
  const { fg, bg, palette } = asFields(value) ?? {};
  const colors = text(palette)?.split(":").filter(isColor) ?? [];
  if (isColor(fg) && isColor(bg) && (colors.length === 8 || colors.length === 16)) {
    return { fg, bg, palette: colors.length === 8 ? [...colors, ...colors] : colors };
  }
  warn(`${place}: ignoring the theme, which needs fg, bg and a palette of 8 or 16 #rrggbb colours`);
  return undefined;
}

export function readHeader(fields: Fields, place: string, warn: Warn): CastHeader {
  const isV3 = fields.version === 3;
  const term = (isV3 && asFields(fields.term)) || {};
  const variables = Object.entries(asFields(fields.env) ?? {}).filter(([, value]) => typeof value === "string");
  const env = variables.length ? (Object.fromEntries(variables) as Record<string, string>) : undefined;
  return {
    ...(isV3
      ? readSize(term.cols, term.rows, "term.cols and term.rows", place, warn)
      : readSize(fields.width, fields.height, "width and height", place, warn)),
    terminalType: text(term.type) ?? env?.TERM,
    terminalVersion: text(term.version),
    theme: readTheme(isV3 ? term.theme : fields.theme, place, warn),
    timestamp: positive(fields.timestamp),
    idleTimeLimit: positive(fields.idle_time_limit),
    command: text(fields.command),
    title: text(fields.title),
    env,
  };
}
