import type { Size } from "@tuicast/base";
import type { KeyName } from "@tuicast/player";
import type { ListedRun, RunList } from "../model/run-list.ts";
import { ListView } from "../view/list-view.ts";
import { paintLine } from "../view/text.ts";
import type { Content } from "./display.tsx";
import type { MouseEvent } from "./input.ts";

/** The list of runs in the window, with its keys and its mouse. */
export class ListContent implements Content {
  /** Gets the runs to open, or none when the user quits. */
  onPick: (runs: ListedRun[]) => void = () => {};
  readonly quitKey = "esc";
  private readonly view: ListView;

  constructor(
    private readonly list: RunList,
    private readonly hasColor: boolean,
  ) {
    this.view = new ListView(list);
  }

  press(key: KeyName): void {
    const { list } = this;
    const { height } = this.view;
    const all = list.runs.length;
    const rows = {
      up: -1,
      "ctrl+p": -1,
      down: 1,
      "ctrl+n": 1,
      pageup: -height,
      pagedown: height,
      home: -all,
      end: all,
    }[key];
    list.notice = undefined;
    if (rows) list.move(rows);
    else if (key === "tab") list.toggleMark();
    else if (key === "enter") this.open();
    else if (key !== "escape") list.type(key);
    else if (!list.clear()) this.onPick([]);
  }

  /** A click chooses a run, and a second one opens it. */
  point({ kind, row, by: [, down] }: MouseEvent): void {
    const { list } = this;
    const run = kind === "press" ? this.view.rows.itemAt(row) : undefined;
    if (kind === "wheel") list.move(down);
    else if (run && run === list.current) this.open();
    else list.choose(run);
  }

  draw(window: Size): string[] {
    return this.view.draw(window).map((line) => paintLine(line, this.hasColor));
  }

  private open(): void {
    const { picked } = this.list;
    if (picked.length) this.onPick(picked);
  }
}
