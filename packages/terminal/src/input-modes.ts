import type { Terminal } from "@xterm/headless";

/** The private mode that turns on each kind of mouse report. */
const MOUSE_MODES = { x10: 9, normal: 1000, button: 1002, any: 1003 } as const;
const MOUSE_ENCODINGS = { utf8: 1005, sgr: 1006, urxvt: 1015, pixels: 1016 } as const;
const ALTERNATE_SCROLL = 1007;

/** The flags of kitty's keyboard protocol. */
export const Kitty = { disambiguate: 1, eventTypes: 2, alternateKeys: 4, allKeys: 8, text: 16 } as const;
const ALL_FLAGS = 31;
/** A program that pushes and never pops loses its oldest entries. */
const STACK_DEPTH = 16;

/** The modes that decide which bytes a key, a paste or the mouse sends. */
export interface InputModes {
  applicationCursorKeys: boolean;
  bracketedPaste: boolean;
  /** xterm's modifyOtherKeys level, from 0 to 2. */
  modifyOtherKeys: number;
  /** The `Kitty` flags of the screen that is in use. */
  kitty: number;
  mouse?: keyof typeof MOUSE_MODES;
  mouseEncoding?: keyof typeof MOUSE_ENCODINGS;
  /** Whether the wheel sends arrow keys on the alternate screen, where the mouse is not reported. */
  alternateScroll: boolean;
}

/** The modes of a terminal that has just been reset. */
export const PLAIN_INPUT: InputModes = {
  applicationCursorKeys: false,
  bracketedPaste: false,
  modifyOtherKeys: 0,
  kitty: 0,
  alternateScroll: true,
};

function nameOf<Name extends string>(numbers: Record<Name, number>, mode: unknown): Name | undefined {
  return (Object.keys(numbers) as Name[]).find((name) => numbers[name] === mode);
}

/** Follows the input modes that xterm ignores or does not tell. */
export class InputModeTracker {
  private modes = { ...PLAIN_INPUT };
  /** Each screen has kitty flags of its own. The last entry is in effect. */
  private stacks = { normal: [0], alternate: [0] };

  constructor(private readonly terminal: Terminal) {
    const on = (prefix: string, final: string, handle: (numbers: number[]) => void): void => {
      terminal.parser.registerCsiHandler({ prefix, final }, (parameters) => {
        handle(parameters as number[]);
        return false;
      });
    };
    on("?", "h", (modes) => this.setPrivateModes(modes, true));
    on("?", "l", (modes) => this.setPrivateModes(modes, false));
    on(">", "m", ([resource, level = 0]) => {
      if (resource === 4) this.modes.modifyOtherKeys = Number(level);
    });
    on(">", "u", ([flags = 0]) => {
      if (this.stack.push(flags & ALL_FLAGS) > STACK_DEPTH) this.stack.shift();
    });
    on("<", "u", ([count]) => {
      this.stack.splice(-(count || 1));
      if (this.stack.length === 0) this.stack.push(0);
    });
    on("=", "u", ([flags = 0, how]) => {
      const before = this.stack.pop() as number;
      this.stack.push((how === 2 ? before | flags : how === 3 ? before & ~flags : flags) & ALL_FLAGS);
    });
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.modes = { ...PLAIN_INPUT };
      this.stacks = { normal: [0], alternate: [0] };
      return false;
    });
  }

  get current(): InputModes {
    const { applicationCursorKeysMode, bracketedPasteMode } = this.terminal.modes;
    return {
      ...this.modes,
      applicationCursorKeys: applicationCursorKeysMode,
      bracketedPaste: bracketedPasteMode,
      kitty: this.stack.at(-1) as number,
    };
  }

  private get stack(): number[] {
    return this.stacks[this.terminal.buffer.active.type];
  }

  private setPrivateModes(numbers: number[], isOn: boolean): void {
    const { modes } = this;
    for (const number of numbers) {
      const [mouse, encoding] = [nameOf(MOUSE_MODES, number), nameOf(MOUSE_ENCODINGS, number)];
      // As in xterm, resetting any kind of report ends all, but resetting an encoding ends only that one.
      if (mouse) modes.mouse = isOn ? mouse : undefined;
      if (encoding && (isOn || encoding === modes.mouseEncoding)) modes.mouseEncoding = isOn ? encoding : undefined;
      if (number === ALTERNATE_SCROLL) modes.alternateScroll = isOn;
    }
  }
}

/** Output that takes a terminal from one set of input modes to another. */
export function inputModeChanges(from: InputModes, to: InputModes): string {
  const numbersOf = ({ applicationCursorKeys, bracketedPaste, mouse, mouseEncoding, alternateScroll }: InputModes) =>
    [
      applicationCursorKeys && 1,
      bracketedPaste && 2004,
      mouse && MOUSE_MODES[mouse],
      mouseEncoding && MOUSE_ENCODINGS[mouseEncoding],
      alternateScroll && ALTERNATE_SCROLL,
    ].filter(Boolean);
  const [before, after] = [numbersOf(from), numbersOf(to)];
  return [
    ...before.filter((number) => !after.includes(number)).map((number) => `\x1b[?${number}l`),
    ...after.filter((number) => !before.includes(number)).map((number) => `\x1b[?${number}h`),
    from.modifyOtherKeys === to.modifyOtherKeys ? "" : `\x1b[>4;${to.modifyOtherKeys}m`,
    from.kitty === to.kitty ? "" : `\x1b[=${to.kitty}u`,
  ].join("");
}
