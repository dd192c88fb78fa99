export { type Area, cropArea } from "./crop.ts";
export * from "./pictures.ts";
export { settingsOf } from "./settings.ts";
export { renderSvg } from "./svg/render.ts";
export { UsedArea } from "./used-area.ts";
export { renderVideo, type VideoOptions } from "./video/render.ts";
export { renderWebp } from "./webp/render.ts";
