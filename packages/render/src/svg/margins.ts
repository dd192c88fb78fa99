// All that stands round the screen, as markup within the card: its background, a window's outline and title, and the band.
import type { Overlay } from "@tuicast/bundle";
import { hexColor, textWidth } from "@tuicast/terminal";
import type { Context } from "../canvas.ts";
import type { Card } from "../layout.ts";
import { headerOf, marginColors, paintButton, paintWindow } from "../margins.ts";
import type { RenderSettings } from "../settings.ts";
import { Boxes } from "./boxes.ts";
import { type Drawing, drawingOf } from "./pen.ts";
import type { Stores } from "./rows.ts";
import { keepsShape, TextLine } from "./text.ts";
import { attributes, moved, rect } from "./xml.ts";

export class MarginWriter {
  constructor(
    private readonly settings: RenderSettings,
    private readonly card: Card,
    private readonly stores: Stores,
  ) {}

  /** The definition that `surface` needs. */
  get clipPath(): string {
    const { width, height, cornerRadius: rx } = this.card;
    return `<clipPath id="card"><rect${attributes({ width, height, rx })}/></clipPath>`;
  }

  surface(background: number): string {
    const { settings, card } = this;
    const { width, height, headerHeight, band } = card;
    const colors = marginColors(background);
    const buttons = headerHeight > 0 ? headerOf(settings, card, "").buttons : [];
    const layers = [
      rect(0, 0, width, height, background),
      band ? rect(0, height - band.height, width, band.height, colors.band) : "",
      this.shapes(this.draw(colors.text, (context) => paintWindow(context, settings, card))),
      ...buttons.map(
        (button) => this.draw(button.color ?? colors.text, (context) => paintButton(context, button)).paths,
      ),
    ];
    return `<g clip-path="url(#card)">${layers.join("")}</g>`;
  }

  title(background: number, title: string): string {
    const { width } = this.settings.metrics;
    const { text, writeTitle } = headerOf(this.settings, this.card, title);
    const drawing = this.draw(marginColors(background).text, (context) => writeTitle(context, text));
    const { emoji, styles } = this.stores;
    const line = new TextLine(styles);
    let pictures = "";
    let end: number | undefined;
    for (const written of drawing.texts) {
      const picture = emoji.pictureOf({ ...written, alpha: 1 });
      const cells = textWidth(written.text);
      if (picture || cells === 0 || !keepsShape(written)) {
        pictures += picture ?? styles.shape(written);
        continue;
      }
      line.skip(Math.max(0, Math.round((written.x - (end ?? written.x)) / width)));
      line.add(written, cells * width);
      end = written.x + cells * width;
    }
    return this.shapes(drawing) + pictures + line.markup;
  }

  band(background: number, overlay: Overlay): string {
    const { band, width, height } = this.card;
    if (!band) return "";
    const colors = marginColors(background);
    const paint = (context: Context): void => {
      context.translate(Math.round((width - band.width) / 2), 0);
      band.paint(context, overlay);
    };
    const drawing = this.draw(colors.text, paint, colors.band);
    const texts = drawing.texts.map(
      (written) => this.stores.emoji.pictureOf(written) ?? this.stores.styles.prose(written),
    );
    return moved(this.shapes(drawing) + texts.join(""), 0, height - band.height);
  }

  private draw(color: number, paint: (context: Context) => void, ground = 0): Drawing {
    return drawingOf(hexColor(color), paint, hexColor(ground));
  }

  private shapes({ boxes, paths }: Drawing): string {
    const merged = new Boxes(this.settings.metrics.stroke);
    for (const box of boxes) merged.add(box);
    return merged.markup + paths;
  }
}
