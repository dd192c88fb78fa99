// Takes the place of a canvas and keeps what is drawn, so that the code that paints pixels also gives an SVG its shapes.

import type { Context } from "../canvas.ts";
import { measureText } from "../glyphs/fonts.ts";
import type { Box } from "../layout.ts";
import { attributes, short } from "./xml.ts";

/** A colour in CSS, and how much of it shows, from 0 to 1. */
export interface Paint {
  color: string;
  alpha: number;
}

/** The colour of the cell that a drawing is used in. */
export const CELL_COLOR = "currentColor";

/** The painters only move, stretch and mirror. */
interface Place {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
}

export type FilledBox = Box & Paint;

/** Text whose baseline starts at `x`, `y`. */
export interface Written extends Paint, Place {
  text: string;
  font: string;
  /** Before scaling. */
  advance: number;
  /** How much of the text's start is clipped away. */
  hiddenWidth: number;
}

export interface Drawing {
  boxes: FilledBox[];
  /** As markup. */
  paths: string;
  texts: Written[];
}

/** What is left of a box around a hole. */
function around(box: FilledBox, hole: Box): FilledBox[] {
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const [x0, x1] = [Math.max(box.x, hole.x), Math.min(right, hole.x + hole.width)];
  const [y0, y1] = [Math.max(box.y, hole.y), Math.min(bottom, hole.y + hole.height)];
  if (x0 >= x1 || y0 >= y1) return [box];
  return [
    { ...box, height: y0 - box.y },
    { ...box, y: y1, height: bottom - y1 },
    { ...box, y: y0, height: y1 - y0, width: x0 - box.x },
    { ...box, y: y0, height: y1 - y0, x: x1, width: right - x1 },
  ].filter(({ width, height }) => width > 0 && height > 0);
}

class Pen {
  fillStyle = CELL_COLOR;
  strokeStyle = CELL_COLOR;
  globalAlpha = 1;
  globalCompositeOperation = "source-over";
  lineWidth = 1;
  font = "";
  private place: Place = { x: 0, y: 0, scaleX: 1, scaleY: 1 };
  private isClipped = false;
  private path = "";
  private point: [x: number, y: number] = [0, 0];
  readonly #saved: object[] = [];
  readonly #drawing: Drawing;
  readonly #ground: string;

  constructor(drawing: Drawing, ground: string) {
    this.#drawing = drawing;
    this.#ground = ground;
  }

  save(): void {
    this.#saved.push({ ...this });
  }

  restore(): void {
    Object.assign(this, this.#saved.pop());
  }

  transform(across: number, _skewY: number, _skewX: number, down: number, x: number, y: number): void {
    const { scaleX, scaleY } = this.place;
    this.place = { ...this.placed(x, y), scaleX: scaleX * across, scaleY: scaleY * down };
  }

  translate(x: number, y: number): void {
    this.transform(1, 0, 0, 1, x, y);
  }

  scale(across: number, down: number): void {
    this.transform(across, 0, 0, down, 0, 0);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    if (width > 0 && height > 0) this.#drawing.boxes.push({ ...this.box(x, y, width, height), ...this.paint() });
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    this.#drawing.boxes = this.#drawing.boxes.flatMap((box) => around(box, this.box(x, y, width, height)));
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    this.beginPath();
    this.rect(x, y, width, height);
    this.stroke();
  }

  beginPath(): void {
    this.path = "";
  }

  moveTo(x: number, y: number): void {
    this.step("M", x, y);
  }

  lineTo(x: number, y: number): void {
    this.step(this.path ? "L" : "M", x, y);
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.roundRect(x, y, width, height, 0);
  }

  roundRect(x: number, y: number, width: number, height: number, radius: number): void {
    const [right, bottom] = [x + width, y + height];
    const fitted = Math.min(radius, width / 2, height / 2);
    this.moveTo(x + fitted, y);
    this.arcTo(right, y, right, bottom, fitted);
    this.arcTo(right, bottom, x, bottom, fitted);
    this.arcTo(x, bottom, x, y, fitted);
    this.arcTo(x, y, right, y, fitted);
    this.path += "z";
  }

  /** Only for a corner between a level line and an upright one. */
  arcTo(x: number, y: number, nextX: number, nextY: number, radius: number): void {
    const [inX, inY] = [Math.sign(x - this.point[0]), Math.sign(y - this.point[1])];
    const [outX, outY] = [Math.sign(nextX - x), Math.sign(nextY - y)];
    this.lineTo(x - inX * radius, y - inY * radius);
    if (radius > 0) this.curve(radius, radius, inX * outY > inY * outX, x + outX * radius, y + outY * radius);
  }

  arc(x: number, y: number, radius: number, from: number, to: number): void {
    this.ellipse(x, y, radius, radius, 0, from, to);
  }

  ellipse(x: number, y: number, across: number, down: number, _turn: number, from: number, to: number): void {
    const at = (angle: number): [number, number] => [x + across * Math.cos(angle), y + down * Math.sin(angle)];
    this.lineTo(...at(from));
    // One arc of a path cannot end where it starts.
    for (const angle of [(from + to) / 2, to]) this.curve(across, down, true, ...at(angle));
  }

  /** The painters clip only the text that they start to the left of its place. */
  clip(): void {
    this.isClipped = true;
  }

  fill(): void {
    const { color, alpha } = this.paint();
    this.addPath({ fill: color, opacity: alpha < 1 && alpha });
  }

  stroke(): void {
    const { strokeStyle, lineWidth, globalAlpha } = this;
    this.addPath({
      fill: "none",
      stroke: strokeStyle,
      "stroke-width": lineWidth,
      opacity: globalAlpha < 1 && globalAlpha,
    });
  }

  measureText(text: string): ReturnType<Context["measureText"]> {
    return measureText(text, this.font);
  }

  fillText(text: string, x: number, y: number): void {
    const { font, isClipped } = this;
    const advance = this.measureText(text).width;
    this.#drawing.texts.push({
      text,
      font,
      advance,
      hiddenWidth: isClipped ? -x : 0,
      ...this.placed(x, y),
      ...this.paint(),
    });
  }

  private paint(): Paint {
    const erases = this.globalCompositeOperation === "destination-out";
    return { color: erases ? this.#ground : this.fillStyle, alpha: this.globalAlpha };
  }

  private placed(left: number, top: number): Place {
    const { x, y, scaleX, scaleY } = this.place;
    return { x: x + left * scaleX, y: y + top * scaleY, scaleX, scaleY };
  }

  private box(left: number, top: number, width: number, height: number): Box {
    const { x, y, scaleX, scaleY } = this.placed(left, top);
    return { x: Math.min(x, x + width * scaleX), y, width: Math.abs(width * scaleX), height: height * scaleY };
  }

  private step(command: string, left: number, top: number): void {
    const { x, y } = this.placed(left, top);
    if (command !== "L" || left !== this.point[0] || top !== this.point[1])
      this.path += `${command}${short(x)} ${short(y)}`;
    this.point = [left, top];
  }

  private curve(across: number, down: number, isClockwise: boolean, x: number, y: number): void {
    const { scaleX, scaleY } = this.place;
    const sweep = Number(isClockwise === scaleX > 0);
    this.step(`A${short(Math.abs(across * scaleX))} ${short(down * scaleY)} 0 0 ${sweep} `, x, y);
  }

  private addPath(look: Parameters<typeof attributes>[0]): void {
    if (this.path) this.#drawing.paths += `<path${attributes({ d: this.path, ...look })}/>`;
  }
}

/** What `paint` draws in a colour. Whatever it erases is painted in the colour `ground` instead. */
export function drawingOf(color: string, paint: (context: Context) => void, ground = "none"): Drawing {
  const drawing: Drawing = { boxes: [], paths: "", texts: [] };
  const pen = Object.assign(new Pen(drawing, ground), { fillStyle: color, strokeStyle: color });
  paint(pen as unknown as Context);
  return drawing;
}
