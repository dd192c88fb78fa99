import { locateAll, openRecording, parsePosition } from "@tuicast/replay";
import { DEFAULT_THEME, displayedColors, Emulator } from "@tuicast/terminal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { fewerRuns } from "../../../test/helpers/output.ts";
import { NODE_CLOCK } from "./host/clock.ts";
import { Keyboard } from "./host/keyboard.ts";
import { FrameIndex } from "./model/frame-index.ts";
import { Scrubber } from "./model/scrubber.ts";
import { RunView } from "./view/run-view.ts";

async function opened(path, budget) {
  const index = new FrameIndex(await openRecording(path), budget);
  await index.load();
  return new Scrubber(index, NODE_CLOCK, { input: path, at: parsePosition("start") });
}

/** The text and colours of each cell in the top left of a frame. */
function cells(frame, { cols, rows }) {
  const cell = (row, col) => {
    const { fg, bg } = displayedColors({ fg: row.fg(col), bg: row.bg(col), style: 0 }, DEFAULT_THEME, frame.colors);
    return row.chars(col) && `${row.chars(col)} ${fg} ${bg}`;
  };
  return frame.lines.slice(0, rows).map((row) => Array.from({ length: cols }, (_, col) => cell(row, col)).join("|"));
}

/** What a terminal shows once the main view has been drawn on it. */
function drawn(scrubber, size, terminal) {
  const window = { cols: size.cols, rows: size.rows + 4 };
  const rows = new RunView(scrubber, 24, window).draw(window);
  terminal.write(`\x1b[?7l\x1b[0m\x1b[2J${rows.map((row, y) => `\x1b[${y + 1}H${row}`).join("")}`, 0);
  return cells(terminal.frame, size);
}

// Among them is all that a saved screen would lose: a scroll region, a saved cursor, half a sequence, a full row.
const SEQUENCES = "[2J [K [2;3H [L [P [1;2r [r 7 8 [3 [44m [38;2;1;2;3m [m (0 (B [?1049h [?1049l ]4;1;#123456\x07";
const PIECES = "a bc wxyzwxyz 日本 🚀 \r\n \r \t \b 1m"
  .split(" ")
  .concat(SEQUENCES.split(" ").map((rest) => `\x1b${rest}`));
const output = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
const keys = fc.array(fc.constantFrom(..."0123456789,,..", "left", "right", "shift+left", "home", "end"), {
  minLength: 5,
  maxLength: 8,
});

test("seeking in any order draws the frames of a straight replay", async () => {
  const size = { cols: 8, rows: 3 };
  const terminal = new Emulator({ cols: size.cols, rows: size.rows + 4 });
  const property = fc.asyncProperty(fc.array(output, { maxLength: 20, size: "max" }), keys, async (rest, pressed) => {
    const outputs = ["$", ...rest];
    const scrubber = await opened(castFile("8x3", outputs));
    const keyboard = new Keyboard(scrubber, new RunView(scrubber, 24, size));
    const straight = new Emulator(size);
    const framesBySecond = [straight.frame];
    for (const data of outputs) {
      straight.write(data, framesBySecond.length);
      framesBySecond.push(straight.frame);
    }
    for (const key of pressed) {
      keyboard.press(key);
      const { time, frame } = scrubber.player.moment;
      const expected = framesBySecond[Math.floor(time)];
      expect([frame.number, drawn(scrubber, size, terminal)]).toEqual([expected.number, cells(expected, size)]);
    }
  });
  // Each run checks several seeks.
  await fc.assert(property, fewerRuns(3));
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
    "dialog:1",
    "retry:1",
    "error:1",
    "text:Fixed",
  ];
  const positions = anchors.flatMap((anchor) => [anchor, `${anchor}-1s`, `${anchor}+0.5s`]);
  const straight = await locateAll(await openRecording(path), positions.map(parsePosition));
  const scrubber = await opened(path);
  scrubber.pane = "hidden";
  const { player } = scrubber;
  const terminal = new Emulator({ cols: player.moment.frame.cols, rows: player.moment.frame.rows + 4 });
  for (const [at, position] of [...positions.entries()].reverse()) {
    player.goTo(position);
    const { time, frame } = straight[at];
    expect([position, player.moment.time, player.moment.frame.number]).toEqual([position, time, frame.number]);
    expect(drawn(scrubber, frame, terminal)).toEqual(cells(frame, frame));
  }
});

test("a recording that outgrows its memory is cut short, and says so", async () => {
  const scrubber = await opened(castFile("8x2", [..."abcdefghijklmnop"]), 5000);
  const { duration, end, last } = scrubber.player.frames;
  scrubber.catchUp();
  expect(duration).toBeLessThan(16);
  expect(end.frame.number).toBe(last);
  expect(scrubber.notice.text).toContain(`Only the first ${duration}s`);
});
