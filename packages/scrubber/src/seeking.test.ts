import { locateAll, openRecording, parsePosition, recordingOf } from "@tuicast/replay";
import { ColorSlot, colorRgb, DEFAULT_THEME, Emulator } from "@tuicast/terminal";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { call, message, session, turn } from "../../../test/helpers/records.ts";
import { pressKey } from "./host/keys.ts";
import { FrameIndex } from "./model/frame-index.ts";
import { Scrubber } from "./model/scrubber.ts";
import { Stage } from "./view/stage.ts";

afterEach(() => vi.useRealTimers());

async function opened(path, options = {}) {
  const index = new FrameIndex(await openRecording(path));
  await index.load();
  const scrubber = new Scrubber(index, { input: path, at: parsePosition("start"), ...options });
  scrubber.catchUp();
  return scrubber;
}

/** The text and colours of each cell in the top left of a frame. */
function cells(frame, { cols, rows }) {
  const rgb = (color, slot) => colorRgb(color, slot, DEFAULT_THEME, frame.colors);
  return frame.lines.slice(0, rows).map((row) =>
    Array.from({ length: cols }, (_, col) => {
      if (row.chars(col) === "") return "";
      return `${row.chars(col)} ${rgb(row.fg(col), ColorSlot.foreground)} ${rgb(row.bg(col), ColorSlot.background)}`;
    }),
  );
}

/** What a terminal shows once the stage has been drawn on it. */
function drawn(scrubber, size) {
  const window = { cols: size.cols, rows: size.rows + 4 };
  const terminal = new Emulator(window);
  const rows = new Stage(scrubber, 24, window).draw(window);
  terminal.write(`\x1b[?7l${rows.map((row, y) => `\x1b[${y + 1}H${row}`).join("")}`, 0);
  return cells(terminal.frame, size);
}

// Among them is all that a saved screen would lose: a scroll region, a saved cursor, half a sequence, a full row.
const PIECES = [
  ...[
    "a",
    "bc",
    "wxyzwxyz",
    "日本",
    "🚀",
    "\r\n",
    "\r",
    "\t",
    "\b",
    "\x1b[2J",
    "\x1b[K",
    "\x1b[2;3H",
    "\x1b[L",
    "\x1b[P",
  ],
  ...[
    "\x1b[1;2r",
    "\x1b[r",
    "\x1b7",
    "\x1b8",
    "\x1b[3",
    "1m",
    "\x1b[44m",
    "\x1b[38;2;1;2;3m",
    "\x1b[m",
    "\x1b(0",
    "\x1b(B",
  ],
  ...["\x1b[?1049h", "\x1b[?1049l", "\x1b]4;1;#123456\x07"],
];
const output = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
const keys = fc.array(fc.constantFrom(..."0123456789,,..", "left", "right", "shift+left", "home", "end"), {
  minLength: 5,
  maxLength: 8,
});

test("seeking in any order draws the frames of a straight replay", async () => {
  const size = { cols: 8, rows: 3 };
  const property = fc.asyncProperty(fc.array(output, { maxLength: 20, size: "max" }), keys, async (rest, pressed) => {
    const outputs = ["$", ...rest];
    const scrubber = await opened(castFile("8x3", outputs));
    const layout = new Stage(scrubber, 24, size).layout;
    for (const key of pressed) {
      pressKey(key, { scrubber, layout });
      const straight = new Emulator(size);
      for (const [at, data] of outputs.slice(0, Math.floor(scrubber.moment.time)).entries())
        straight.write(data, at + 1);
      expect(scrubber.moment.frame.number).toBe(straight.frame.number);
      expect(drawn(scrubber, size)).toEqual(cells(straight.frame, size));
    }
  });
  await fc.assert(property);
});

test("so does seeking in a real recording, by any position", async () => {
  const path = recordingPath("bugfix.tuicast");
  const anchors = [
    "start",
    "end",
    "last",
    "0",
    "37%",
    "frame:90",
    "turn:1",
    "prompt:2",
    "tool:1",
    "tool:edit",
    "text:Fixed",
  ];
  const positions = anchors.flatMap((anchor) => [anchor, `${anchor}-1s`, `${anchor}+0.5s`]);
  const straight = await locateAll(await openRecording(path), positions.map(parsePosition));
  const scrubber = await opened(path);
  scrubber.pane = "hidden";
  for (const [at, position] of [...positions.entries()].reverse()) {
    scrubber.goTo(position);
    const { time, frame } = straight[at];
    expect([position, scrubber.moment.time, scrubber.moment.frame.number]).toEqual([position, time, frame.number]);
    expect(drawn(scrubber, frame)).toEqual(cells(frame, frame));
  }
});

test("a position past what is indexed is waited for, unless the user moves first", async () => {
  const index = new FrameIndex(await openRecording(castFile("8x2", ["a", "b", "c"])));
  await index.load();
  const later = index.frames.splice(2);
  index.isComplete = false;
  const [patient, hasty] = [1, 2].map(() => new Scrubber(index, { at: parsePosition("text:abc") }));
  for (const scrubber of [patient, hasty]) scrubber.catchUp();
  expect([patient.awaited, patient.moment.frame.number]).toEqual(["text:abc", 1]);
  hasty.goTo("frame:1");
  index.frames.push(...later);
  for (const scrubber of [patient, hasty]) scrubber.catchUp();
  expect([patient.moment.frame.number, hasty.moment.frame.number]).toEqual([3, 1]);
});

test("a recording that outgrows its memory is cut short, and says so", async () => {
  const index = new FrameIndex(await openRecording(castFile("8x2", [..."abcdefghijklmnop"])), 5000);
  await index.load();
  expect(index.duration).toBeLessThan(16);
  expect(index.end.frame).toBe(index.latest);
  expect(index.shortfall).toContain(`Only the first ${index.duration}s`);
});

test("playing keeps time, skips idle time, stops at the out mark and leaves no timer", async () => {
  const events = [1, 2, 600, 601, 602].map((time) => [time, "o", "x"]);
  const scrubber = await opened(castFile("8x2", events, { idle_time_limit: 2 }), { speed: 2 });
  vi.useFakeTimers();
  scrubber.range.out = scrubber.index.momentAt(601.5);
  scrubber.togglePlay();
  vi.advanceTimersByTime(1000);
  expect(scrubber.moment.time).toBeCloseTo(3);
  vi.advanceTimersByTime(2000);
  expect([scrubber.moment.time, scrubber.player.isPlaying, vi.getTimerCount()]).toEqual([601.5, false, 0]);
});

test("moving forward stops once before a TUI wipes its screen", async () => {
  const scrubber = await opened(castFile("8x2", ["\x1b[?1049hone", " two", "\x1b[?1049l"]));
  const times = [1, 2].map(() => {
    pressKey("right", { scrubber, layout: { stage: { rows: 2 } } });
    return scrubber.moment.time;
  });
  expect(times).toEqual([2, 3]);
});

test.for([
  ["with times", (number) => [number, number + 0.5]],
  ["without times, as in a reshoot", () => []],
])("e and E go round the failed calls of a record %s", async ([, timesOf]) => {
  const calls = [1, 0, 1, 1, 0].map((exitCode, at) => ({ ...call("shell", {}, ...timesOf(at + 1)), exitCode }));
  const recording = await openRecording(castFile("8x2", [..."abcdefg"]));
  const index = new FrameIndex(
    recordingOf({ ...recording, record: { sessions: [session([turn("go", {}, [message(calls)])])] } }),
  );
  await index.load();
  const scrubber = new Scrubber(index, { at: parsePosition("end") });
  scrubber.catchUp();
  const visited = [1, 1, 1, 1, -1, -1].map((direction) => {
    scrubber.jumpToError(direction);
    return scrubber.entry.call.number;
  });
  expect(visited).toEqual([1, 3, 4, 1, 4, 3]);
});
