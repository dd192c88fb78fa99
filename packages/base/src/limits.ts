import { inputError } from "./errors.ts";

const MIB = 2 ** 20;

/** Bounds on untrusted input. Each is far above real use; docs/format.md lists them. */
export const LIMITS = {
  cols: 1000,
  rows: 500,
  castBytes: 2048 * MIB,
  /** One line of a cast, and so the whole of a v1 cast. */
  castLineBytes: 64 * MIB,
  castSeconds: 366 * 24 * 3600,
  slides: 1000,
  markers: 100_000,
  manifestBytes: 16 * MIB,
  /** Any bundle member other than the cast and the manifest. */
  memberBytes: 256 * MIB,
  /** What is kept of one session of an agent, with its subagents. */
  sessionBytes: 48 * MIB,
  sessionValues: 2_000_000,
  bundleEntries: 1000,
  /** One JSON document: a member of a bundle, a v1 cast or a line of a later one. */
  jsonDepth: 256,
  jsonValues: 4_000_000,
  /** The frames that the scrubber holds in memory. */
  frameIndexBytes: 2048 * MIB,
  /** What the frames of a web page may take in a browser. */
  pageBytes: 256 * MIB,
  /** A browser lays out all of an SVG before it shows any. */
  svgBytes: 32 * MIB,
  scenarioBytes: 4 * MIB,
  scenarioDepth: 64,
  /** In a scenario once its aliases are written out; 1,000 characters of text count as one. */
  scenarioValues: 20_000,
  /** An 8K screen has about half as many. */
  picturePixels: 64_000_000,
  pictureSide: 32_000,
} as const;

export interface Size {
  cols: number;
  rows: number;
}

export function checkScreenSize({ cols, rows }: Size, place: string): void {
  if (cols > LIMITS.cols || rows > LIMITS.rows) {
    throw inputError(
      "past-limit",
      `${place}: a screen of ${cols}x${rows} is past the limit of ${LIMITS.cols}x${LIMITS.rows}`,
    );
  }
}

export function checkPictureSize(width: number, height: number): void {
  if (width * height <= LIMITS.picturePixels && Math.max(width, height) <= LIMITS.pictureSide) return;
  const limit = `${LIMITS.picturePixels / 1e6} million pixels, and ${LIMITS.pictureSide} a side`;
  throw inputError(
    "past-limit",
    `a picture of ${width}x${height} pixels is past the limit of ${limit}. Lower --scale or --font-size, or use --crop`,
  );
}

/** The least and the greatest factor by which an edit can hurry a recording. */
export const SPEED_RANGE = [0.01, 10_000] as const;
