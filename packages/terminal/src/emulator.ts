import type { Size } from "@tuicast/base";
import { type ColorOverrides, ColorSlot, DEFAULT_THEME, slotRgb, type Theme } from "./color.ts";
import { type Departure, type Shift, watchDepartures } from "./departures.ts";
import { EscapeStrings } from "./escape-strings.ts";
import type { Cursor, Frame, InlineImage } from "./frame.ts";
import { FrameBoundaries, SYNCHRONIZED_OUTPUT, type UpdateEdge } from "./frame-boundaries.ts";
import { imageProtocolOf, Placeholders } from "./images.ts";
import { type InputModes, InputModeTracker } from "./input-modes.ts";
import type { TerminalState } from "./paint/repaint.ts";
import { answerQueries, colorReport } from "./queries.ts";
import type { Row } from "./row.ts";
import { type ColorRequest, MAX_STRING_LENGTH, Xterm } from "./xterm/index.ts";

const MAX_TITLE_LENGTH = 256;
/** The strings that xterm acts on: any OSC but the Linux console's, and the DCS queries. */
const UNDERSTOOD_STRING = /^(?:(?:\x1b\]|\x9d)\d|(?:\x1bP|\x90)[$+]q)/;
/** Stands in for any other string: it draws nothing, and likewise ends a sequence that was left unfinished. */
const STRING_TERMINATOR = "\x1b\\";

export interface EmulatorOptions {
  /** Gets each new frame, during the call that made it. */
  onFrame?: (frame: Frame) => void;
  /** Gets the rows that leave the screen, even those that no frame has. */
  onDeparture?: (departure: Departure) => void;
  /** Gets the answers to the program's queries. Without it, as on replay, there are none. */
  onReply?: (data: string) => void;
  /** The colours that those answers tell. */
  theme?: Theme;
  /** Whether to answer the query by which a program finds out that it may ask for kitty's keyboard protocol. */
  offersKittyKeys?: boolean;
}

function sameCursor(a: Cursor, b: Cursor): boolean {
  return a.visible === b.visible && (!a.visible || (a.col === b.col && a.row === b.row && a.shape === b.shape));
}

/** Text in, frames out. Recording and replay both use it, so what a wait saw is what a replay shows. */
export class Emulator {
  private readonly xterm: Xterm;
  private current: Frame;
  private time = 0;
  private readonly boundaries = new FrameBoundaries();
  private colors: ColorOverrides = new Map();
  private title = "";
  private firstImage: InlineImage | undefined;
  private readonly placeholders = new Placeholders(() => this.noteImage("kitty"));
  private readonly strings = new EscapeStrings(
    {
      other: (data) => this.xterm.write(this.placeholders.blank(data)),
      string: (text, isCut) => {
        this.noteImage(imageProtocolOf(text));
        this.xterm.write(!isCut && UNDERSTOOD_STRING.test(text) ? text : STRING_TERMINATOR);
      },
    },
    MAX_STRING_LENGTH,
  );
  private readonly input: InputModeTracker;

  constructor(
    size: Size,
    private readonly options: EmulatorOptions = {},
  ) {
    this.xterm = new Xterm(size);
    this.current = this.snapshot(0);
    const { api } = this.xterm;
    api.parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => {
      if (modes.includes(SYNCHRONIZED_OUTPUT)) this.cross("open");
      return false;
    });
    api.parser.registerCsiHandler({ prefix: "?", final: "l" }, (modes) => {
      if (modes.includes(SYNCHRONIZED_OUTPUT)) this.cross("close");
      return false;
    });
    this.input = new InputModeTracker(api);
    api.parser.registerEscHandler({ final: "c" }, () => {
      this.cross("reset");
      if (this.colors.size) this.colors = new Map();
      return false;
    });
    api.onTitleChange((title) => {
      this.title = title.slice(0, MAX_TITLE_LENGTH);
    });
    this.xterm.onColorRequests((requests) => {
      for (const request of requests) this.handleColor(request);
    });
    if (options.onReply) answerQueries(api, options.onReply, options.offersKittyKeys ? this.input : undefined);
    if (options.onDeparture) watchDepartures(this.xterm, this.depart.bind(this));
  }

  /** The latest whole frame; never one from inside a synchronized update. */
  get frame(): Frame {
    return this.current;
  }

  get inputModes(): InputModes {
    return this.input.current;
  }

  /** Its `frame` is the screen as it stands, even inside a synchronized update. */
  get state(): TerminalState {
    return { ...this.xterm.outputState(), frame: this.snapshot(this.current.number), input: this.inputModes };
  }

  /** Whether no escape sequence or synchronized update is half read. */
  get isAtRest(): boolean {
    return this.strings.isEmpty && this.xterm.isBetweenSequences && this.boundaries.endsAfterEvent;
  }

  /**
   * Feeds output that arrived at `time`. With `more`, the rest of the same event follows, so no frame is taken at
   * the end of this piece.
   */
  write(data: string, time: number, more = false): void {
    this.advance(time);
    this.strings.read(data, time);
    if (!more && this.boundaries.endsAfterEvent) this.capture();
  }

  resize(size: Size, time: number): void {
    this.advance(time);
    if (this.options.onDeparture) this.depart("resize");
    this.xterm.resize(size);
    if (this.boundaries.endsAfterEvent) this.capture();
  }

  /** Moves the clock on, which releases an update or an escape string that has stayed open too long. */
  advance(time: number): void {
    const { deadline } = this.strings;
    if (deadline !== undefined && deadline <= time) {
      // At the end of a recording there is nothing more to wait for.
      if (Number.isFinite(time)) this.moveClock(deadline);
      this.strings.abandon();
      if (this.boundaries.endsAfterEvent) this.capture();
    }
    this.moveClock(time);
  }

  private moveClock(time: number): void {
    const expiredAt = this.boundaries.expire(time);
    if (expiredAt !== undefined) {
      this.time = expiredAt;
      this.capture();
    }
    this.time = time;
  }

  /** Listens for an OSC sequence that the terminal itself ignores. */
  onOsc(number: number, listener: (payload: string, cursor: Cursor) => void): void {
    this.xterm.api.parser.registerOscHandler(number, (payload) => {
      listener(payload, this.xterm.cursor());
      return true;
    });
  }

  private noteImage(protocol: InlineImage["protocol"] | undefined): void {
    if (protocol) this.firstImage ??= { protocol, time: this.time };
  }

  private depart(how: Departure["how"], from = 0, to = this.xterm.api.rows, shift?: Shift): void {
    const { xterm, time } = this;
    const rows: Row[] = [];
    for (let y = from; y < to; y++) rows.push(xterm.rowAt(y));
    const [cursorRow, isInUpdate] = [xterm.cursor().row, !this.boundaries.endsAfterEvent];
    const [size, { alternateScreen }] = [{ cols: xterm.api.cols, rows: xterm.api.rows }, xterm];
    const since = this.boundaries.updateStart ?? time;
    this.options.onDeparture?.({ how, rows, shift, time, since, size, alternateScreen, cursorRow, isInUpdate });
  }

  private cross(edge: UpdateEdge): void {
    if (this.boundaries.cross(edge, this.time)) this.capture();
  }

  private capture(): void {
    const before = this.current;
    const next = this.snapshot(before.number + 1);
    const isSame =
      next.lines === before.lines &&
      next.colors === before.colors &&
      next.firstImage === before.firstImage &&
      next.alternateScreen === before.alternateScreen &&
      sameCursor(next.cursor, before.cursor);
    if (isSame) return;
    this.current = next;
    this.options.onFrame?.(next);
  }

  private snapshot(number: number): Frame {
    const { xterm, time, colors, title } = this;
    const { cols, rows } = xterm.api;
    const { alternateScreen } = xterm;
    const frame = {
      number,
      time,
      cols,
      rows,
      lines: xterm.rows(),
      cursor: xterm.cursor(),
      alternateScreen,
      colors,
      title,
    };
    return this.firstImage ? { ...frame, firstImage: this.firstImage } : frame;
  }

  private handleColor({ type, index, color }: ColorRequest): void {
    if (type === 0 && index !== undefined) {
      this.options.onReply?.(colorReport(index, slotRgb(index, this.options.theme ?? DEFAULT_THEME, this.colors)));
    } else if (color && index !== undefined) {
      const rgb = (color[0] << 16) | (color[1] << 8) | color[2];
      if (this.colors.get(index) !== rgb) this.colors = new Map(this.colors).set(index, rgb);
    } else {
      const kept = [...this.colors].filter(([slot]) =>
        index === undefined ? slot >= ColorSlot.foreground : slot !== index,
      );
      if (kept.length !== this.colors.size) this.colors = new Map(kept);
    }
  }
}
