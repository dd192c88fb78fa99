import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Style, TRUE_COLOR } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { castFile, json, output, recordingPath, scratch } from "./helpers/cli.ts";
import { KEY, mouse, scrubbing } from "./helpers/scrubber.ts";

const BUGFIX = recordingPath("bugfix.tuicast");

/** Shows `step N` from second N, for 20 seconds. */
const counting = (more = []) => {
  const steps = Array.from({ length: 20 }, (_, index) => [index + 1, "o", `\r\x1b[Kstep ${index + 1}.`]);
  return castFile(
    "30x3",
    [...steps, ...more].sort((a, b) => a[0] - b[0]),
  );
};

describe("moving", () => {
  test("one step back from the end shows the frame before, and a search finds it", async () => {
    const ui = await scrubbing([castFile("10x2", ["A", "\rB"])]);
    expect(ui.rows()[0].trim()).toBe("B");
    await ui.press(",", "frame 1/2");
    expect(ui.rows()[0].trim()).toBe("A");
    await ui.press(".", "frame 2/2");
    await ui.press("/A\r", "1/1 on screen");
    expect(ui.rows()[0].trim()).toBe("A");
    expect(ui.screen()).not.toContain("Record");
  });

  test("arrows, digits, Home, End, brackets and : seek", async () => {
    const ui = await scrubbing([
      counting([
        [7.5, "m", "build"],
        [13.5, "m", "test"],
      ]),
      "--at",
      "3",
    ]);
    expect(ui.screen()).toContain("step 3.");
    await ui.press(KEY.right, "step 8.");
    await ui.press(KEY.shiftRight, "step 10.");
    await ui.press(KEY.left, "step 5.");
    await ui.press("9", "step 18.");
    await ui.press("[", /0:13\.5.*◆ test/);
    await ui.press("[", /0:07\.5.*◆ build/);
    await ui.press("[", "No earlier event");
    await ui.press("]", "step 13.");
    await ui.press(KEY.home, "step 1.");
    await ui.press(KEY.end, "step 20.");
    await ui.press(":marker:build+2s\r", "step 9.");
    await ui.press(":text:step 16\r", "frame 16/20");
    await ui.press(":frame:999\x7f\r", 'no position "frame:99": the recording has 20 frames');
    await ui.press(",,,", "step 13.");
  });

  test("a click or a drag on the timeline seeks, and the wheel steps", async () => {
    const ui = await scrubbing([counting()], { cols: 103 });
    const { row } = ui.find("●");
    await ui.press(mouse.press(26, row), "step 5.");
    await ui.press(mouse.drag(76, 2), "step 15.");
    ui.send(mouse.release(76, 2) + mouse.drag(1, row));
    await ui.press(mouse.wheelDown(1, row), "step 16.");
  });

  test("space plays at the chosen speed to the end, and from there starts over", async () => {
    const ui = await scrubbing([counting(), "--at", "start"]);
    await ui.press("+++++", "16x");
    await ui.press(" ", /paused +0:20\.0/);
    await ui.press("--------", "0.1x");
    await ui.press(" ", /playing 0:01\./);
    await ui.press(" ", /paused +0:0/);
  });

  test("? lists the keys within 80x24", async () => {
    const ui = await scrubbing([counting()]);
    await ui.press("?", "play or pause");
    for (const text of ["one frame", "that range as a GIF", "whole input and output", "◆ marker"]) {
      expect(ui.screen()).toContain(text);
    }
    ui.send("q");
    await ui.waitForNo("play or pause");
    await ui.press(",", "step 19.");
  });
});

describe("the record", () => {
  test("the timeline marks what happened, and the pane follows the playhead", async () => {
    const ui = await scrubbing([BUGFIX], { cols: 170, rows: 32 });
    expect(
      ui
        .rows()
        .at(-4)
        .replace(/[\ds ]/g, ""),
    ).toBe("▼✗•▼↻?••");
    expect(ui.screen()).toMatch(/✗ shell node sum\.test\.mjs +exit 1 +\d+ms +\d\.\dk \$0\.01\d\d/);
    expect(ui.screen()).toContain("✓ edit sum.mjs");
    await ui.press(":tool:read\r", "turn 1/2");
    expect(ui.screen()).toContain("✓ read sum.mjs");
    expect(ui.screen()).not.toContain("edit sum.mjs");
    await ui.press("]]]", /\? permission \(allow\)/);
    expect(ui.screen()).toContain("… edit sum.mjs");
  });

  test("e goes to the failed call, and enter shows the output that the TUI folded away", async () => {
    const { frame } = await json(["frame", BUGFIX, "--at", "tool:1"]);
    const ui = await scrubbing([BUGFIX]);
    await ui.press("e", `frame ${frame}/`);
    expect(ui.screen()).not.toContain("0345");
    await ui.press("\r", 'received "0345"');
    expect(ui.screen()).toContain("command: node sum.test.mjs");
    await ui.press(KEY.right + KEY.right, "path: sum.mjs");
    await ui.press("q", "─ Record");
    await ui.press(KEY.up, /▌.*~ The digits are joined/);
  });

  test("a click on a call jumps to it and opens it, and tab or r resizes the pane", async () => {
    const { frame } = await json(["frame", BUGFIX, "--at", "tool:edit"]);
    const ui = await scrubbing([BUGFIX]);
    await ui.press("\t", /^─ Record/);
    const { col, row } = ui.find("edit sum.mjs");
    await ui.press(mouse.press(col, row), "newString: .map(Number).reduce(");
    expect(ui.screen()).toContain(`frame ${frame}/`);
    await ui.press("r", "+ 1 edit, 1 thought");
    expect(ui.screen()).not.toContain("─ Record");
  });
});

describe("search", () => {
  test("n and N go round the matches, and highlight them", async () => {
    const cast = castFile("30x3", ["one nee", "dle", "\x1b[2J\x1b[Hhay", "\r\n日本 Needle", "\x1b[2Jhay"]);
    const ui = await scrubbing([cast]);
    await ui.press("/needle\r", /frame 2\/5.*1\/2 on screen/);
    await ui.press("n", /frame 4\/5.*2\/2/);
    const { line, col } = ui.find("Needle");
    const isLit = (at) => line.bg(at) === (TRUE_COLOR | 0xff8700);
    expect([col - 1, col, col + 5, col + 6].map(isLit)).toEqual([false, true, true, false]);
    await ui.press("n", /frame 2\/5.*1\/2/);
    await ui.press("N", /frame 4\/5.*2\/2/);
    await ui.press("/Needle\r", "1/1 on screen");
    await ui.press("//h.y/\r", "/h.y/");
    await ui.press("/straw\r", '"straw" is in no frame');
    await ui.press("//(/\r", "bad pattern");
  });

  test("finds what only the record holds", async () => {
    const ui = await scrubbing([BUGFIX]);
    await ui.press("/0345\r", "1/1 in the record");
    const { line, col } = ui.find('0345"');
    expect([line.bg(col), line.bg(col + 4)]).toEqual([3, -1]);
  });
});

describe("export", () => {
  /** Runs the command that the scrubber printed, into another folder. */
  async function expectRepeatable(ui, name) {
    ui.send("q");
    await ui.exited;
    const [, command] = /again:\s+tuicast (.*) -o /.exec(ui.received());
    const again = join(scratch(), name);
    await output([...command.split(" "), "-o", again]);
    expect(readFileSync(again).equals(readFileSync(join(ui.cwd, name)))).toBe(true);
  }

  test("s saves the frame as the png command would, and replaces no file", async () => {
    const ui = await scrubbing([counting(), "--at", "7.5"]);
    await ui.press("s", "Saved test-frame7.png");
    await ui.press("s", "Saved test-frame7-2.png");
    expect(readdirSync(ui.cwd)).toHaveLength(2);
    await expectRepeatable(ui, "test-frame7.png");
  });

  test("i, o and g save a range as a GIF, and show the command that does the same", async () => {
    const ui = await scrubbing([counting()], { cols: 200 });
    await ui.press(":4\ri:9.5\ro+", "g save 5.5s as GIF");
    await ui.press("g", "--select frame:4..9.5 --speed 1.5 -o test-4-9.gif");
    await expectRepeatable(ui, "test-4-9.gif");
  });
});

describe("the window", () => {
  const rows = Array.from({ length: 40 }, (_, row) => `<${row}${`${row}>`.padStart(98 - String(row).length, "-")}`);
  const large = () => castFile("100x40", [rows.join("\r\n")]);

  test("a large recording can be panned, and a search brings its match into view", async () => {
    const ui = await scrubbing([large()]);
    expect(ui.screen()).toMatch(/^<20-.*<39-.*more ↑→/s);
    await ui.press("kkkkkkkkk", /^<0-.*more ↓→/s);
    await ui.press("llll", /-0>\n.*more ←↓/s);
    await ui.press("/<33\r", /<33-.*on screen/s);
  });

  test("the layout follows a resize", async () => {
    const ui = await scrubbing([BUGFIX], { cols: 150, rows: 32 });
    expect(ui.find("─ Record")).toMatchObject({ row: 0, col: 89 });
    ui.resize(100, 44);
    await ui.waitFor(/\n─ Record.*─ \d+\.\dk tokens · \$0\.\d+\n(.*\n){15} .*\n.*q quit$/);
    expect(ui.find("─ Record")).toMatchObject({ row: 26, col: 0 });
    ui.resize(20, 5);
    await ui.waitFor("Needs 30x8");
    ui.resize(80, 24);
    await ui.waitFor(/more ↑.*\n.*q quit$/);
    expect(ui.rows().at(-1)).toContain("q quit");
  });

  test("a recording that changes size is drawn at each size", async () => {
    const ui = await scrubbing([castFile("4x2", ["1234", [2, "r", "8x2"], [3, "o", "\r12345678"]])]);
    expect(ui.rows()[0].trim()).toBe("12345678");
    await ui.press(KEY.home, "frame 1/");
    expect(ui.rows()[0].trim()).toBe("1234");
  });

  const theme = { fg: "#eeeeee", bg: "#080808", palette: Array(8).fill("#d70000").join(":") };
  test.for([
    ["true colour", {}, [TRUE_COLOR | 0xff8701, TRUE_COLOR | 0xd70000, TRUE_COLOR | 0x080808]],
    ["256 colours", { COLORTERM: "" }, [208, 160, 232]],
    ["no colour", { NO_COLOR: "1" }, [-1, -1, -1]],
  ])("draws the recording's own colours in %s", async ([name, env, expected]) => {
    const ui = await scrubbing([castFile("10x2", ["\x1b[1;38;2;255;135;1mX\x1b[31mY"], { theme })], { env });
    const { line, col } = ui.find("XY");
    expect([line.fg(col), line.fg(col + 1), line.bg(col)]).toEqual(expected);
    expect(line.style(col)).toBe(Style.bold);
    expect(/[34]8;2;/.test(ui.received())).toBe(name === "true colour");
  });
});
