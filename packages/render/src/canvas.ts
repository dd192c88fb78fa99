import { createRequire } from "node:module";
import type * as Skia from "@napi-rs/canvas";

export type Context = Skia.SKRSContext2D;

const load = createRequire(import.meta.url);
let loaded: typeof Skia | undefined;

/** The native canvas, loaded on first use and without its scan of the system's fonts. */
export function skia(): typeof Skia {
  if (!loaded) {
    const before = process.env.DISABLE_SYSTEM_FONTS_LOAD;
    process.env.DISABLE_SYSTEM_FONTS_LOAD = "1";
    try {
      loaded = load("@napi-rs/canvas") as typeof Skia;
    } finally {
      if (before === undefined) delete process.env.DISABLE_SYSTEM_FONTS_LOAD;
      else process.env.DISABLE_SYSTEM_FONTS_LOAD = before;
    }
  }
  return loaded;
}

export function resetContext(context: Context): Context {
  context.reset();
  // Otherwise the forms of some letters follow the machine's language.
  context.lang = "en";
  return context;
}

export function createContext(width: number, height: number): Context {
  return resetContext(skia().createCanvas(width, height).getContext("2d"));
}

/** The path of a file inside an installed package. */
export function packageFile(specifier: string): string {
  return load.resolve(specifier);
}
