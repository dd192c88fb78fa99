import { checkPictureSize, inputError } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import { createContext, skia } from "./canvas.ts";
import { type Layout, layOut } from "./layout.ts";
import type { PictureOptions } from "./options.ts";
import { Raster } from "./raster.ts";
import { Scene } from "./scene.ts";
import { chosenTheme, type RenderSettings, settingsOf, warnOfMissingGlyphs } from "./settings.ts";

export interface PngOptions extends PictureOptions {
  /** Where the frame came from. Its theme is used unless `theme` is given. */
  recording?: Recording;
}

/** One screen of a figure. */
export interface Panel {
  frame: Frame;
  caption: string;
  recording?: Recording;
}

export interface FigureOptions extends PictureOptions {
  /** How many panels stand in a row. By default all of them. */
  perRow?: number;
}

const PANEL_GAP = 16;

function encode({ width, height, bytes }: Raster): Buffer {
  const { ImageData, PngFilter } = skia();
  const context = createContext(width, height);
  context.putImageData(new ImageData(bytes, width, height), 0, 0);
  // Text repeats exactly, and filters would hide that from the compressor.
  return context.canvas.encodeSync("png", { filters: PngFilter.None });
}

function paint(raster: Raster, frame: Frame, settings: RenderSettings, layout: Layout, left = 0, top = 0): void {
  const scene = new Scene(settings, layout);
  raster.paint(scene, scene.show(frame), left, top);
}

/** One screen as the bytes of a PNG file. */
export async function renderPng(frame: Frame, options: PngOptions = {}): Promise<Buffer> {
  const settings = settingsOf(options, options.recording);
  const layout = layOut(settings, frame);
  const raster = new Raster(layout.width, layout.height);
  paint(raster, frame, settings, layout);
  warnOfMissingGlyphs(settings, options.onWarning);
  return encode(raster);
}

/** Several screens side by side, each under its caption, as the bytes of a PNG file. The gaps are transparent. */
export async function renderFigure(panels: readonly Panel[], options: FigureOptions = {}): Promise<Buffer> {
  const perRow = Math.min(options.perRow ?? panels.length, panels.length);
  if (panels.length === 0) throw inputError("bad-option", "a figure needs at least one panel");
  if (!Number.isInteger(perRow) || perRow < 1)
    throw inputError("bad-option", "--per-row must be a whole number from 1");
  const shared = settingsOf(options);
  const gap = Math.round(PANEL_GAP * shared.scale);
  // Panels in a row share their height, and those in a grid their width too.
  const cols = Math.max(...panels.map(({ frame }) => frame.cols));
  const rows = Math.max(...panels.map(({ frame }) => frame.rows));
  const header = shared.header === "window" ? "window" : "caption";
  let [left, width, height] = [0, 0, 0];
  const placed = panels.map(({ frame, caption, recording }, index) => {
    const settings: RenderSettings = { ...shared, header, title: caption, theme: chosenTheme(options, recording) };
    const layout = layOut(settings, { cols: perRow < panels.length ? cols : frame.cols, rows });
    const place = { left: index % perRow ? left : 0, top: Math.floor(index / perRow) * (layout.height + gap) };
    left = place.left + layout.width + gap;
    width = Math.max(width, left - gap);
    height = place.top + layout.height;
    return { frame, settings, layout, ...place };
  });
  checkPictureSize(width, height);
  const raster = new Raster(width, height);
  for (const panel of placed) paint(raster, panel.frame, panel.settings, panel.layout, panel.left, panel.top);
  warnOfMissingGlyphs(shared, options.onWarning);
  return encode(raster);
}
