import { Writable } from "node:stream";
import { formatSize, type Size } from "@tuicast/base";
import type { KeyName } from "@tuicast/player";
import { type Instance, type Key, render } from "ink";
import type { ReactNode } from "react";
import { App } from "../view/app.tsx";
import { SMALLEST } from "../view/layout.ts";
import { inputEvents, type MouseEvent } from "./input.ts";
import type { HostTerminal } from "./terminal.ts";

/** What fills the window: a player, or the list of runs. */
export interface Content {
  /** Whether a paste should come marked as one. */
  readonly marksPastes?: boolean;
  /** By default `q`. */
  readonly quitKey?: string;
  press(key: KeyName): void;
  point?(event: MouseEvent): void;
  /** Every row. `ink` lays out components, as rows. */
  draw(window: Size, ink: (components: ReactNode) => string[]): string[];
}

/**
 * Shows one content after another in a terminal. Ink reads the keys and lays out the status, prompt, notices and help. It
 * draws into a string, which goes out with the other rows in one write, so the picture and its frame number never disagree.
 */
export class Display {
  /** Set once the user has left altogether, as with Ctrl+C, or drawing has failed. */
  private ending: { error?: unknown } | undefined;
  private onEnd = (): void => {};
  private content: Content | undefined;
  /** What is typed after one content is done is meant for the next, which may take a while to open. */
  private typedAhead: (KeyName | MouseEvent)[] | undefined;
  private ink: Instance | undefined;
  private inkText = "";
  private pending: NodeJS.Immediate | undefined;

  private constructor(readonly terminal: HostTerminal) {}

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  /** Lends a display to `use`. Afterwards, as after any error, the terminal is as it was. `signal` ends it as Ctrl+C does. */
  static async open<T>(
    { terminal, signal }: { terminal: HostTerminal; signal?: AbortSignal },
    use: (display: Display) => Promise<T>,
  ): Promise<T> {
    const display = new Display(terminal);
    signal?.addEventListener("abort", () => display.end());
    try {
      return await use(display);
    } finally {
      display.end();
      terminal.output.off("resize", display.drawAfresh);
      terminal.leave();
      display.ink?.unmount();
    }
  }

  /** Waits as a promise does. If the display ends first, it resolves to nothing or fails with the display's error. */
  until<T>(begin: (resolve: (result: T) => void, reject: (error: unknown) => void) => void): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      this.onEnd = () => (this.ending?.error ? reject(this.ending.error) : resolve(undefined));
      const done = (result: T): void => {
        this.typedAhead ??= [];
        resolve(result);
      };
      if (this.ending) this.onEnd();
      else begin(done, reject);
    });
  }

  readonly end = (error?: unknown): void => {
    this.ending ??= { error };
    this.onEnd();
  };

  /** The first content takes the terminal over. */
  show(content: Content): void {
    if (!this.content) {
      this.terminal.output.on("resize", this.drawAfresh);
      this.terminal.input.on("end", () => this.end()).on("error", () => this.end());
      this.terminal.enter();
    }
    const { typedAhead = [] } = this;
    this.typedAhead = undefined;
    this.content = content;
    this.draw();
    for (const event of typedAhead) this.pass(event);
    if (typedAhead.length) this.drawSoon();
  }

  /** However much changes in one turn of the event loop, it is drawn once. */
  readonly drawSoon = (): void => {
    this.pending ??= setImmediate(() => this.draw());
  };

  private readonly drawAfresh = (): void => {
    this.terminal.invalidate();
    this.drawSoon();
  };

  private readonly onInput = (input: string, key: Key): void => {
    for (const event of inputEvents(input, key)) {
      if (event === "ctrl+c") this.end();
      else if (event === "ctrl+z") this.terminal.suspend();
      else if (event === "ctrl+l") this.terminal.invalidate();
      else this.pass(event);
    }
    this.drawSoon();
  };

  private pass(event: KeyName | MouseEvent): void {
    if (this.typedAhead) this.typedAhead.push(event);
    else if (typeof event === "string") this.content?.press(event);
    else this.content?.point?.(event);
  }

  private draw(): void {
    const { content, terminal } = this;
    this.pending = undefined;
    if (this.ending || !content) return;
    terminal.markPastes(content.marksPastes ?? false);
    const { size } = terminal;
    const window = { cols: Math.max(size.cols, SMALLEST.cols), rows: Math.max(size.rows, SMALLEST.rows) };
    const rows = content.draw(window, (components) => this.drawInk(components));
    // Ink reads the keys even of a content that has no components.
    if (!this.ink) this.drawInk(undefined);
    if (size.cols === window.cols && size.rows === window.rows) terminal.show(rows);
    else
      terminal.show([
        `Needs ${formatSize(SMALLEST)}; ${content.quitKey ?? "q"} quits`,
        ...new Array(size.rows - 1).fill(""),
      ]);
  }

  private drawInk(components: ReactNode): string[] {
    const { onInput, terminal } = this;
    const app = (
      <App hasColor={terminal.depth > 1} onInput={onInput} onUnmount={terminal.leave}>
        {components}
      </App>
    );
    if (this.ink) this.ink.rerender(app);
    else {
      // In debug mode Ink writes each frame whole and at once, also where `CI` would make it write none.
      this.ink = render(app, {
        debug: true,
        exitOnCtrlC: false,
        patchConsole: false,
        isScreenReaderEnabled: false,
        stdin: terminal.input,
        stdout: this.inkOutput(),
      });
      this.ink.waitUntilExit().then(() => this.end(), this.end);
    }
    return this.inkText.split("\n");
  }

  private inkOutput(): NodeJS.WriteStream {
    const sink = new Writable({
      decodeStrings: false,
      write: (text: string, _encoding, done) => {
        this.inkText = text;
        done();
      },
    });
    return Object.defineProperty(sink, "columns", { get: () => this.terminal.size.cols }) as NodeJS.WriteStream;
  }
}
