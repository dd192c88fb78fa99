import { Writable } from "node:stream";
import { formatSize } from "@tuicast/base";
import { type Instance, type Key, render } from "ink";
import type { Scrubber } from "../model/scrubber.ts";
import { App, STATUS_ROWS } from "../view/app.tsx";
import { SMALLEST } from "../view/layout.ts";
import { Stage } from "../view/stage.ts";
import { inputEvents } from "./input.ts";
import { pressKey } from "./keys.ts";
import { Mouse } from "./mouse.ts";
import type { HostTerminal } from "./terminal.ts";

/**
 * Joins a scrubber to a terminal. Ink reads the keys and lays out the status, prompt, notices and help. It draws into
 * a string, which goes out with the stage's rows in one write, so the picture and its frame number never disagree.
 */
export class Display {
  private readonly stage: Stage;
  private readonly mouse: Mouse;
  private ink: Instance | undefined;
  private inkText = "";
  private pending: NodeJS.Immediate | undefined;
  private isClosed = false;

  constructor(
    private readonly scrubber: Scrubber,
    private readonly terminal: HostTerminal,
    private readonly quit: (error?: unknown) => void,
  ) {
    this.stage = new Stage(scrubber, terminal.depth, terminal.size);
    this.mouse = new Mouse(scrubber, this.stage);
  }

  open(): void {
    this.scrubber.onChange = this.drawSoon;
    this.terminal.output.on("resize", this.drawAfresh);
    this.terminal.input.on("end", this.quit).on("error", () => this.quit());
    this.terminal.enter();
    this.draw();
  }

  close(): void {
    this.isClosed = true;
    this.terminal.output.off("resize", this.drawAfresh);
    this.terminal.leave();
    this.ink?.unmount();
  }

  /** However much changes in one turn of the event loop, it is drawn once. */
  private readonly drawSoon = (): void => {
    this.pending ??= setImmediate(() => this.draw());
  };

  private readonly drawAfresh = (): void => {
    this.terminal.forget();
    this.drawSoon();
  };

  private readonly onInput = (input: string, key: Key): void => {
    for (const event of inputEvents(input, key)) {
      if (typeof event !== "string") this.mouse.handle(event);
      else if (event === "ctrl+c") this.quit();
      else if (event === "ctrl+z") this.terminal.suspend();
      else if (event === "ctrl+l") this.terminal.forget();
      else pressKey(event, { scrubber: this.scrubber, layout: this.stage.layout, quit: this.quit });
    }
    this.drawSoon();
  };

  private draw(): void {
    this.pending = undefined;
    if (this.isClosed) return;
    const { size } = this.terminal;
    const window = { cols: Math.max(size.cols, SMALLEST.cols), rows: Math.max(size.rows, SMALLEST.rows) };
    const rows = this.stage.draw(window);
    const stageRows = this.stage.layout.timeline.y;
    const inkRows = this.drawInk(window, stageRows);
    const overlay = inkRows.slice(0, -STATUS_ROWS).slice(0, stageRows);
    rows.splice(stageRows - overlay.length, overlay.length, ...overlay);
    rows.push(...inkRows.slice(-STATUS_ROWS));
    if (size.cols === window.cols && size.rows === window.rows) this.terminal.show(rows);
    else this.terminal.show([`Needs ${formatSize(SMALLEST)}; q quits`, ...new Array(size.rows - 1).fill("")]);
  }

  private drawInk(window: HostTerminal["size"], stageRows: number): string[] {
    const { scrubber, onInput, terminal } = this;
    const props = { scrubber, window, stageRows, onInput, onUnmount: terminal.leave };
    const app = <App {...props} hiddenSides={this.stage.hiddenSides} hasColor={terminal.depth > 1} />;
    if (this.ink) this.ink.rerender(app);
    else {
      // In debug mode Ink writes each frame whole and at once, also where `CI` would make it write none.
      const options = { debug: true, exitOnCtrlC: false, patchConsole: false, isScreenReaderEnabled: false };
      this.ink = render(app, { ...options, stdin: terminal.input, stdout: this.inkOutput() });
      this.ink.waitUntilExit().then(() => this.quit(), this.quit);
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
