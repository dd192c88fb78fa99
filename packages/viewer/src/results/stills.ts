import type { Frame, Theme } from "@tuicast/terminal";
import { type Block, dataBlock } from "../blocks.ts";
import { FramePacker } from "../packed-frames.ts";
import { UsedGlyphs } from "../used-glyphs.ts";
import type { ScreenData } from "./data.ts";

/** The screens of failures. They are packed apart from their runs, so that the page shows them without unpacking a run. */
export class Stills {
  readonly glyphs = new UsedGlyphs();
  readonly themes: Theme[] = [];
  private readonly themeKeys: string[] = [];
  private readonly packer = new FramePacker();
  private count = 0;

  /** Before compression. */
  get bytes(): number {
    return this.packer.bytes().length;
  }

  add(frame: Frame, theme: Theme): NonNullable<ScreenData["still"]> {
    this.packer.add({ ...frame, time: 0 });
    this.glyphs.see(frame);
    const key = JSON.stringify(theme);
    if (!this.themeKeys.includes(key)) {
      this.themeKeys.push(key);
      this.themes.push(theme);
    }
    return { frame: this.count++, theme: this.themeKeys.indexOf(key) };
  }

  block(): Block {
    return dataBlock("stills", this.packer.bytes());
  }
}
