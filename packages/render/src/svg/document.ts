import { backgroundOf } from "../background.ts";
import { highlightsOf } from "../highlights.ts";
import type { Layout } from "../layout.ts";
import type { TimedFrame } from "../pacing.ts";
import { matteOf, type RenderSettings, titleOf } from "../settings.ts";
import { BOX_STYLE } from "./boxes.ts";
import { Emoji } from "./emoji.ts";
import { MarginWriter } from "./margins.ts";
import { Parts } from "./parts.ts";
import type { Stores } from "./rows.ts";
import { Screen } from "./screen.ts";
import { TextStyles } from "./text.ts";
import { type Slot, Timeline } from "./timeline.ts";
import { attributes, moved, rect } from "./xml.ts";

/** In seconds: as long as the shortest frame of a GIF. */
const LEAST_REST = 0.02;

/** Takes the frames of a picture in order, and then gives its file. */
export class SvgDocument {
  private readonly stores: Stores;
  private readonly timeline: Timeline;
  private readonly screen: Screen;
  private readonly margins: MarginWriter;
  private readonly slots: Record<"surface" | "title" | "band", Slot>;
  /** What each of `slots` was last drawn from. */
  private readonly drawnFrom = new Map<Slot, string>();
  private lastTime = 0;

  /** `output` is named in errors. */
  constructor(
    private readonly settings: RenderSettings,
    readonly layout: Layout,
    output: string,
  ) {
    const parts = new Parts(output);
    this.stores = { parts, styles: new TextStyles(parts), emoji: new Emoji(parts) };
    this.timeline = new Timeline(parts);
    this.screen = new Screen(settings, layout.card.area, this.stores, this.timeline);
    this.margins = new MarginWriter(settings, layout.card, this.stores);
    const slot = (): Slot => this.timeline.slot(2 * layout.width, 2 * layout.height);
    this.slots = { surface: slot(), title: slot(), band: slot() };
  }

  /** How many frames looked different from the one before. */
  get frames(): number {
    return this.timeline.changes.size;
  }

  show({ frame, time, overlay = {} }: TimedFrame): void {
    const { settings, margins, slots } = this;
    this.lastTime = time;
    const background = backgroundOf(frame, settings.theme);
    const update = (slot: Slot, texts: (string | undefined)[], draw: () => string): void => {
      const source = JSON.stringify([background, texts]);
      if (source !== this.drawnFrom.get(slot)) slot.show(time, this.stores.parts.of(draw()));
      this.drawnFrom.set(slot, source);
    };
    const title = titleOf(settings, frame);
    update(slots.surface, [], () => margins.surface(background));
    update(slots.title, [title], () => margins.title(background, title));
    update(slots.band, [overlay.caption, overlay.keys], () => margins.band(background, overlay));
    this.screen.show(time, frame, background, highlightsOf(frame, overlay, this.layout.card.area));
  }

  async finish(duration: number, loop: boolean): Promise<Buffer> {
    const { settings, slots, timeline } = this;
    const { parts, styles } = this.stores;
    const { width, height, card } = this.layout;
    const { metrics } = settings;
    this.screen.flush();
    // A last frame that has no time of its own must still show.
    timeline.end(Math.max(duration, this.lastTime + LEAST_REST));
    const matte = matteOf(settings);
    // An inner <svg> clips what is out of view, even where a page gives the picture another shape.
    const viewport = (box: Parameters<typeof attributes>[0], content: string): string =>
      `<svg${attributes(box)}>\n${content}\n</svg>`;
    const screen = viewport(
      { x: card.left, y: card.top, width: card.area.cols * metrics.width, height: card.area.rows * metrics.height },
      this.screen.write(),
    );
    const body = viewport(
      { width, height },
      (matte === undefined ? "" : rect(0, 0, width, height, matte)) +
        moved(slots.surface.write() + slots.title.write() + screen + slots.band.write(), card.x, card.y),
    );
    const lines = [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" xml:space="preserve">`,
      `<style>\n${BOX_STYLE}\n${await styles.style(settings.fonts)}\n${timeline.style(loop)}\n</style>`,
      body,
      `<defs>\n${this.margins.clipPath}\n${parts.definitions.join("\n")}\n</defs>`,
      "</svg>\n",
    ];
    const file = Buffer.from(lines.join("\n"));
    parts.checkSize(file.length);
    return file;
  }
}
