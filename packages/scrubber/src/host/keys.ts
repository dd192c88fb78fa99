import type { Scrubber } from "../model/scrubber.ts";
import type { Layout } from "../view/layout.ts";
import type { KeyName } from "./input.ts";

export interface KeyContext {
  scrubber: Scrubber;
  layout: Layout;
  quit(): void;
}

type Action = (context: KeyContext) => void;

/** One line of the help, and the keys that it is about. */
interface Binding {
  label: string;
  help: string;
  keys: Record<KeyName, Action>;
}

const SEEK_SECONDS = 5;
export const PAN_STEP = { cols: 8, rows: 3 };

const on =
  (action: (scrubber: Scrubber) => void): Action =>
  ({ scrubber }) =>
    action(scrubber);
const seekBy = (seconds: number): Action => on((s) => s.seek(s.player.towards(s.moment.time + seconds)));
const seekShare =
  (share: number): Action =>
  (context) =>
    seekBy(share * context.scrubber.index.duration)(context);
const step = (frames: number): Action => on((s) => s.land(s.player.step(frames)));
const pan = (across: number, down: number): Action =>
  on((s) => s.viewport.pan(across * PAN_STEP.cols, down * PAN_STEP.rows));
const faster = on((s) => s.player.changeSpeed(1));

const ask = (kind: "/" | ":"): Action =>
  on((s) => {
    s.prompt = { kind, text: "" };
  });

/** Through the record while it shows, and else over the picture. */
const walk =
  (direction: number, isPage = false): Action =>
  ({ scrubber, layout: { pane, stage } }) => {
    if (pane) scrubber.chooseNeighbour(direction * (isPage ? pane.rows - 1 : 1));
    else scrubber.viewport.pan(0, direction * (isPage ? stage.rows : PAN_STEP.rows));
  };

function cyclePane(scrubber: Scrubber): void {
  if (scrubber.entries.length === 0) scrubber.read();
  else scrubber.pane = ({ shown: "large", large: "hidden", hidden: "shown" } as const)[scrubber.pane];
}

function follow({ viewport }: Scrubber): void {
  viewport.follows = true;
}

function unmark({ range }: Scrubber): void {
  range.in = undefined;
  range.out = undefined;
}

function showHelp(scrubber: Scrubber): void {
  scrubber.help = { top: 0 };
}

const bind = (label: string, help: string, keys: Binding["keys"]): Binding => ({ label, help, keys });
const tenths = Array.from({ length: 10 }, (_, digit) => [digit, on((s) => s.goTo(`${digit * 10}%`))]);

export const KEY_GROUPS: { title: string; bindings: Binding[] }[] = [
  {
    title: "Move",
    bindings: [
      bind("space", "play or pause", { " ": on((s) => s.togglePlay()) }),
      bind("← →", `${SEEK_SECONDS} seconds; with shift, 10%`, {
        left: seekBy(-SEEK_SECONDS),
        right: seekBy(SEEK_SECONDS),
        "shift+left": seekShare(-0.1),
        "shift+right": seekShare(0.1),
      }),
      bind(", .", "one frame", { ",": step(-1), ".": step(1) }),
      bind("[ ]", "previous, next event", { "[": on((s) => s.jumpToEvent(-1)), "]": on((s) => s.jumpToEvent(1)) }),
      bind("e E", "next, previous error", { e: on((s) => s.jumpToError(1)), E: on((s) => s.jumpToError(-1)) }),
      bind("0-9", "0% to 90%", Object.fromEntries(tenths)),
      bind("home end", "start, end", { home: on((s) => s.goTo("start")), end: on((s) => s.goTo("end")) }),
      bind(":", "go to a position", { ":": ask(":") }),
      bind("+ -", "faster, slower", { "+": faster, "=": faster, "-": on((s) => s.player.changeSpeed(-1)) }),
    ],
  },
  {
    title: "Find",
    bindings: [
      bind("/", "search frames and record", { "/": ask("/"), escape: on((s) => s.endSearch()) }),
      bind("n N", "next, previous match", { n: on((s) => s.nextHit(1)), N: on((s) => s.nextHit(-1)) }),
      bind("↑ ↓", "walk through the record", {
        up: walk(-1),
        down: walk(1),
        pageup: walk(-1, true),
        pagedown: walk(1, true),
      }),
      bind("enter", "whole input and output", { enter: on((s) => s.read()) }),
    ],
  },
  {
    title: "View",
    bindings: [
      bind("r tab", "record: large, off, small", { r: on(cyclePane), tab: on(cyclePane) }),
      bind("h j k l", "pan a large screen", {
        ...{ h: pan(-1, 0), j: pan(0, 1), k: pan(0, -1), l: pan(1, 0) },
        ...{ "shift+up": pan(0, -1), "shift+down": pan(0, 1) },
      }),
      bind("f", "follow the action again", { f: on(follow) }),
      bind("? q", "this help, quit", { "?": on(showHelp), q: ({ quit }) => quit(), Q: ({ quit }) => quit() }),
    ],
  },
  {
    title: "Save",
    bindings: [
      bind("s", "this frame as a PNG", { s: on((s) => s.savePng()) }),
      bind("i o x", "mark in, mark out, unmark", {
        i: on((s) => s.markRange("in")),
        o: on((s) => s.markRange("out")),
        x: on(unmark),
      }),
      bind("g", "that range as a GIF", { g: on((s) => s.saveGif()) }),
    ],
  },
];

const ACTIONS = new Map(KEY_GROUPS.flatMap(({ bindings }) => bindings.flatMap(({ keys }) => Object.entries(keys))));

/** Keys that leave an open entry open. Any other closes it first. */
const KEPT_WHILE_READING = new Set(["/", "n", "N", "?", "e", "E"]);

function typeIntoPrompt(scrubber: Scrubber, prompt: NonNullable<Scrubber["prompt"]>, key: KeyName): void {
  const { kind, text } = prompt;
  if (key === "enter" || key === "escape" || (key === "backspace" && text === "")) scrubber.prompt = undefined;
  if (key === "enter" && text.trim()) kind === "/" ? scrubber.find(text) : scrubber.goTo(text);
  else if (key === "backspace") prompt.text = [...text].slice(0, -1).join("");
  else if (key === "ctrl+u") prompt.text = "";
  else if (key === "ctrl+w") prompt.text = text.replace(/\S*\s*$/, "");
  else if (/^[^\p{Cc}\p{Bidi_Control}]$/u.test(key)) prompt.text += key;
}

/** Scrolls as a pager does, and returns whether the key was for that. The view puts `top` back within bounds. */
function scroll(view: { top: number }, key: KeyName, page: number): boolean {
  const far = Number.MAX_SAFE_INTEGER;
  const rows = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -page,
    b: -page,
    pagedown: page,
    " ": page,
    home: -far,
    end: far,
  }[key];
  if (rows) view.top = Math.max(0, view.top + rows);
  return rows !== undefined;
}

export function pressKey(key: KeyName, context: KeyContext): void {
  const { scrubber, layout } = context;
  const { prompt, help, reader } = scrubber;
  const page = Math.max(1, (layout.pane ?? layout.stage).rows - 3);
  scrubber.notice = undefined;
  if (prompt) typeIntoPrompt(scrubber, prompt, key);
  else if (help) scrubber.help = scroll(help, key, page) ? help : undefined;
  else if (!reader) ACTIONS.get(key)?.(context);
  else if (key === "left" || key === "right") scrubber.chooseNeighbour(key === "left" ? -1 : 1);
  else if (!scroll(reader, key, page)) {
    if (!KEPT_WHILE_READING.has(key)) scrubber.reader = undefined;
    if (!["escape", "enter", "q"].includes(key)) ACTIONS.get(key)?.(context);
  }
}
