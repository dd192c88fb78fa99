// The private fields of xterm that this folder uses, and no other may. Its version is pinned exactly, and tests cover each field.
import type { IFunctionIdentifier, Terminal } from "@xterm/headless";
import type { Cursor } from "../frame.ts";
import type { SgrParams } from "./sgr-color.ts";

export interface BufferLine {
  _data: Uint32Array;
  _combined: Record<number, string>;
  _extendedAttrs: Record<number, { ext: number } | undefined>;
  isWrapped: boolean;
}

/** A program asks for (0), sets (1) or restores (2) a palette index or `ColorSlot`; a restore may name none. */
export interface ColorRequest {
  type: 0 | 1 | 2;
  index?: number;
  color?: [number, number, number];
}

interface StringParser {
  put(data: Uint32Array, start: number, end: number): void;
  /** Drops the string that is being read. */
  reset(): void;
}

interface Attributes {
  fg: number;
  bg: number;
  extended: { ext: number; underlineColor: number; clone(): Attributes["extended"] };
}

export type Charset = Record<string, string | undefined> | undefined;

export interface ScreenBuffer {
  ybase: number;
  scrollTop: number;
  scrollBottom: number;
  tabs: Record<number, boolean | undefined>;
  savedX: number;
  savedY: number;
  savedCurAttrData: { fg: number; bg: number };
  savedCharset: Charset;
  lines: { length: number; maxLength: number; get(index: number): BufferLine };
}

export interface Core {
  buffer: {
    x: number;
    y: number;
    ybase: number;
    scrollTop: number;
    scrollBottom: number;
    lines: { get(index: number): BufferLine };
  };
  _bufferService: { scroll(erased: unknown, isWrapped?: boolean): void };
  buffers: {
    active: unknown;
    alt: ScreenBuffer;
    normal: ScreenBuffer;
  };
  _charsetService: { charset: Charset; glevel: number; _charsets: Charset[] };
  coreService: { isCursorHidden: boolean; decPrivateModes: { cursorStyle?: Cursor["shape"]; wraparound: boolean } };
  _inputHandler: {
    parse(data: string): void;
    _curAttrData: Attributes;
    _extractColor(params: SgrParams, at: number, attributes: Attributes): number;
    print(data: Uint32Array, start: number, end: number): void;
    _setCursor(x: number, y: number): void;
    _resetBufferLine(y: number, sparesProtected: boolean): void;
    _eraseInBufferLine(y: number, start: number, end: number, clearsWrap: boolean, sparesProtected: boolean): void;
    onColor(listener: (requests: ColorRequest[]) => void): void;
    _dirtyRowTracker: { start: number; end: number; markDirty(y: number): void; clearRange(): void };
    _parser: {
      currentState: number;
      registerCsiHandler(id: IFunctionIdentifier, handler: (args: { params: Int32Array }) => boolean): void;
      _oscParser: StringParser & { start(): void };
      _dcsParser: StringParser & { hook(id: number, params: unknown): void };
    };
  };
}

export function coreOf(terminal: Terminal): Core {
  return (terminal as unknown as { _core: Core })._core;
}
