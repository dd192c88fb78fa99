export { type Area, cropArea } from "./crop.ts";
export * from "./pictures.ts";
export { settingsOf } from "./settings.ts";
export { renderSvg, type SvgOptions } from "./svg/render.ts";
export { UsedArea } from "./used-area.ts";
export { renderVideo, type VideoOptions } from "./video/render.ts";
export { renderWebp, type WebpOptions } from "./webp/render.ts";
