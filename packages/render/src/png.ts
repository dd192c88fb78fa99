import { inputError } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { type Frame, imageWarner } from "@tuicast/terminal";
import { createContext, skia } from "./canvas.ts";
import { compose } from "./composition.ts";
import { cropArea } from "./crop.ts";
import { type Card, layOut } from "./layout.ts";
import type { PictureOptions } from "./options.ts";
import { Raster } from "./raster.ts";
import { Scene, sceneOf } from "./scene.ts";
import { chosenTheme, matteOf, type RenderSettings, settingsOf, warnOfMissingGlyphs } from "./settings.ts";
import { UsedArea } from "./used-area.ts";

/** How `renderPng` draws its frame. */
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
  /** How many screens stand in a row. By default all of them. */
  perRow?: number;
}

function encode({ width, height, bytes }: Raster): Buffer {
  const { ImageData, PngFilter } = skia();
  const context = createContext(width, height);
  context.putImageData(new ImageData(bytes, width, height), 0, 0);
  // Text repeats exactly, and filters would hide that from the compressor.
  return context.canvas.encodeSync("png", { filters: PngFilter.None });
}

/** One crop serves all the screens, so that their rows and columns line up. */
function cropOf(screens: readonly { frame: Frame; settings: RenderSettings }[]): RenderSettings["crop"] {
  const crop = screens[0]?.settings.crop;
  if (crop !== "auto") return crop;
  const used = new UsedArea();
  for (const { frame, settings } of screens) used.add(frame, settings);
  return used.area;
}

/** Draws one frame, and resolves to the bytes of a PNG file. */
export async function renderPng(frame: Frame, options: PngOptions = {}): Promise<Buffer> {
  const asked = settingsOf(options, options.recording);
  const picture = compose(asked, { areas: [cropArea(cropOf([{ frame, settings: asked }]), frame)] });
  const scene = sceneOf(picture);
  const raster = new Raster(picture.width, picture.height, scene.matte);
  raster.paint(scene, scene.show(frame));
  imageWarner(options.onWarning)(frame);
  warnOfMissingGlyphs(asked, options.onWarning);
  return encode(raster);
}

/** Several screens side by side, each under its caption, as the bytes of a PNG file. */
export async function renderFigure(panels: readonly Panel[], options: FigureOptions = {}): Promise<Buffer> {
  const perRow = Math.min(options.perRow ?? panels.length, panels.length);
  if (panels.length === 0) throw inputError("bad-option", "a figure needs at least one panel");
  if (!Number.isInteger(perRow) || perRow < 1)
    throw inputError("bad-option", "--per-row must be a whole number from 1");
  const asked = settingsOf(options);
  const shared: RenderSettings = { ...asked, header: asked.header === "window" ? "window" : "caption" };
  const screens = panels.map(({ frame, caption, recording }) => ({
    frame,
    settings: { ...shared, title: caption, theme: chosenTheme(options, recording) },
  }));
  const crop = cropOf(screens);
  // Panels in a row share their height, and those in a grid their width too.
  const cols = Math.max(...panels.map(({ frame }) => frame.cols));
  const rows = Math.max(...panels.map(({ frame }) => frame.rows));
  const areas = panels.map(({ frame }) => cropArea(crop, { cols: perRow < panels.length ? cols : frame.cols, rows }));
  const { width, height, cards, settings } = compose(shared, { areas, perRow });
  const raster = new Raster(width, height, matteOf(settings));
  for (const [index, { frame, settings: own }] of screens.entries()) {
    const { title, theme } = own;
    const card = cards[index] as Card;
    const scene = new Scene({ ...settings, title, theme }, layOut({ ...card, x: 0, y: 0 }, settings.metrics, card));
    raster.paint(scene, scene.show(frame), card.x, card.y);
  }
  panels.map(({ frame }) => frame).forEach(imageWarner(options.onWarning));
  warnOfMissingGlyphs(shared, options.onWarning);
  return encode(raster);
}
