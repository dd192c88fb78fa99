import { join } from "node:path";
import { memorySource } from "@tuicast/asciicast";
import { jsonSource, writeBundle } from "@tuicast/bundle/file";
import { frameAt, openRecording } from "@tuicast/replay";
import { Style, TRUE_COLOR } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { bundleFile } from "./helpers/bundle.ts";
import { castFile, json, recordingPath, scratch } from "./helpers/cli.ts";
import { call, manifest, message, session, turn } from "./helpers/records.ts";
import { expectOnlyOwnSequences, KEY, mouse, NOISY, scrubbing } from "./helpers/scrubber.ts";
import { workedBundle } from "./helpers/worked-bundle.ts";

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
    const ui = await scrubbing(castFile("10x2", ["A", "\rB"]));
    expect(ui.rows()[0].trim()).toBe("B");
    await ui.press(",", "frame 1/2");
    expect(ui.rows()[0].trim()).toBe("A");
    await ui.press(".", "frame 2/2");
    await ui.press("/A\r", "1/1 on screen");
    expect(ui.rows()[0].trim()).toBe("A");
    expect(ui.screen()).not.toContain("Record");
  });

  test("arrows, digits, Home, End, brackets and : seek", async () => {
    const ui = await scrubbing(
      counting([
        [7.5, "m", "build"],
        [13.5, "m", "test"],
      ]),
      { at: "3" },
    );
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
    const ui = await scrubbing(counting(), { cols: 103 });
    const { row } = ui.find("●");
    await ui.press(mouse.press(26, row), "step 5.");
    await ui.press(mouse.drag(76, 2), "step 15.");
    ui.send(mouse.release(76, 2) + mouse.drag(1, row));
    await ui.press(mouse.wheelDown(1, row), "step 16.");
  });

  test("a search stops at each match of an output, and finds a retry and an exit status", async () => {
    const ui = await scrubbing(await workedBundle(), { at: "start" });
    await ui.press("/needle\r", /needle 1.*1\/4/s);
    for (const number of [2, 3, 4]) await ui.press("n", new RegExp(`needle ${number}.*${number}/4`, "s"));
    await ui.press("/429\r", /attempt 2 \(429\).*1\/1/s);
    await ui.press("/exit 1\r", /─ shell exit 1.*1\/1/s);
  });

  test("the playhead stays where the mouse holds it, and plays on when it is let go", async () => {
    const ui = await scrubbing(counting(), { at: "start", cols: 103 });
    const { row } = ui.find("●");
    await ui.press("+++++++", "64x");
    await ui.press(` ${mouse.press(26, row)}`, /step 5\..*playing/s);
    await new Promise((done) => setTimeout(done, 300));
    await ui.press(mouse.drag(76, row), /step 15\..*playing/s);
    await ui.press(mouse.release(76, row), /paused +0:20\.0/);
  });

  test("space plays at the chosen speed to the end, and from there starts over", async () => {
    const ui = await scrubbing(counting(), { at: "start" });
    await ui.press("+++++++", "64x");
    await ui.press(" ", /paused +0:20\.0/);
    await ui.press("----------", "0.1x");
    await ui.press(" ", /playing 0:01\./);
    await ui.press(" ", /paused +0:0/);
  });

  test("i and o mark a range, and x unmarks it", async () => {
    const ui = await scrubbing(counting());
    await ui.press("2i5o", /\[━+●.*g save 6s as GIF/s);
    await ui.press("x", /^ ━+●─+$/m);
  });

  test("? lists the keys within 80x24", async () => {
    const ui = await scrubbing(counting());
    await ui.press("?", "play or pause");
    for (const text of [
      "one frame",
      "close entries, end search",
      "that range as a GIF",
      "whole input and output",
      "◆ marker",
    ]) {
      expect(ui.screen()).toContain(text);
    }
    ui.send("q");
    await ui.waitForNo("play or pause");
    await ui.press(",", "step 19.");
  });
});

describe("the record", () => {
  test("the timeline marks what happened, and the pane follows the playhead", async () => {
    const ui = await scrubbing(BUGFIX, { cols: 170, rows: 32 });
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
    const { frame } = await json(["frame", BUGFIX, "--at", "error:1"]);
    const ui = await scrubbing(BUGFIX);
    await ui.press("e", `frame ${frame}/`);
    expect(ui.screen()).toMatch(/^ +\+ 1 command, 1 thought/m);
    expect(ui.screen()).not.toContain("0345");
    await ui.press("\r", 'received "0345"');
    expect(ui.screen()).toContain("command: node sum.test.mjs");
    await ui.press(KEY.right + KEY.right, "path: sum.mjs");
    await ui.press("q", "─ Record");
    await ui.press(KEY.up, /▌.*~ The digits are joined/);
    await ui.press(KEY.pageDown, /▌.*↻ attempt 2 \(429\)/);
    await ui.press(KEY.pageUp, /▌.*~ The digits/);
    await ui.press(KEY.home, "13 more to come");
    const { col, row } = ui.find("✗");
    await ui.press(mouse.press(col, row), `frame ${frame}/`);
  });

  test("a click on a call jumps to it and opens it, and tab or r resizes the pane", async () => {
    const frame = (await frameAt(await openRecording(BUGFIX), "tool:edit")).number;
    const ui = await scrubbing(BUGFIX);
    await ui.press("\t", /^─ Record/);
    const { col, row } = ui.find("edit sum.mjs");
    await ui.press(mouse.press(col, row), "newString: .map(Number).reduce(");
    expect(ui.screen()).toContain(`frame ${frame}/`);
    await ui.press("r", "+ 1 edit, 1 thought");
    expect(ui.screen()).not.toContain("─ Record");
  });

  test("walking to a call shows its result on the recorded screen", async () => {
    const ui = await scrubbing(recordingPath("sum-medium.tuicast"), { at: "start", cols: 170, rows: 44 });
    await ui.press(KEY.down.repeat(3), /▌.*✓ shell ls/);
    expect(ui.screen()).toMatch(/\$ ls .*┃ +a\.txt/s);
  });

  test("an unknown cost is not shown, and a continued session's earlier turn has no number", async () => {
    const reply = (times) => [message([{ type: "text", text: "ok" }], { cost: undefined, ...times })];
    const turns = [turn("old", {}, reply()), turn("new", { start: 1, end: 2 }, reply({ start: 1, end: 2 }))];
    const ui = await scrubbing(await bundleFile(counting(), { sessions: [session(turns, { cost: undefined })] }));
    expect(ui.screen()).toMatch(/Record turn 1\/1 ─+ 110 tokens/);
    await ui.press(KEY.up + KEY.up, "Record earlier turn");
    expect(ui.screen()).not.toMatch(/\$|undefined/);
  });
});

describe("search", () => {
  test("n and N go round the matches, and highlight them", async () => {
    const cast = castFile("30x3", ["one nee", "dle", "\x1b[2J\x1b[Hhay", "\r\n日本 Needle", "\x1b[2Jhay"]);
    const ui = await scrubbing(cast);
    await ui.press("/needle\r", /frame 2\/5.*1\/2 on screen/);
    await ui.press("n", /frame 4\/5.*2\/2/);
    const { line, col } = ui.find("Needle");
    const isLit = (at) => line.bg(at) === (TRUE_COLOR | 0xff8700);
    expect([col - 1, col, col + 5, col + 6].map(isLit)).toEqual([false, true, true, false]);
    await ui.press("n", /frame 2\/5.*1\/2/);
    await ui.press("N", /frame 4\/5.*2\/2/);
    await ui.press("/Needle\r", "1/1 on screen");
    await ui.press("//h.y/\r", /h\.y\/ \d\/\d on screen/);
    ui.send(KEY.escape);
    await ui.waitForNo("on screen");
    await ui.press("/straw\r", '"straw" is in no frame');
    await ui.press("//(/\r", "bad pattern");
  });

  test("finds what only the record holds", async () => {
    const ui = await scrubbing(BUGFIX);
    await ui.press("/0345\r", "1/1 in the record");
    const { line, col } = ui.find('0345"');
    expect([line.bg(col), line.bg(col + 4)]).toEqual([3, -1]);
  });
});

describe("the window", () => {
  const rows = Array.from({ length: 40 }, (_, row) => `<${row}${`${row}>`.padStart(98 - String(row).length, "-")}`);
  const large = () => castFile("100x40", [rows.join("\r\n")]);

  test("a large recording can be panned, and a search brings its match into view", async () => {
    const ui = await scrubbing(large());
    expect(ui.screen()).toMatch(/^<20-.*<39-.*more ↑→/s);
    await ui.press("kkkkkkkkk", /^<0-.*more ↓→/s);
    await ui.press("llll", /-0>\n.*more ←↓/s);
    await ui.press("hhhhjj", /^<6-.*more ↑↓→/s);
    await ui.press("f", /^<20-.*more ↑→/s);
    await ui.press(KEY.pageUp, /^<0-/);
    await ui.press("/<33\r", /<33-.*on screen/s);
  });

  test("the layout follows a resize", async () => {
    const ui = await scrubbing(BUGFIX, { cols: 150, rows: 32 });
    expect(ui.find("─ Record")).toMatchObject({ row: 0, col: 89 });
    ui.resize(100, 44);
    await ui.waitFor(/\n─ Record.*─ \d+\.\dk tokens · \$0\.\d+ \(made up\)\n(.*\n){15} .*\n.*q quit$/);
    expect(ui.find("─ Record")).toMatchObject({ row: 26, col: 0 });
    ui.resize(20, 5);
    await ui.waitFor("Needs 30x8");
    ui.resize(80, 24);
    await ui.waitFor(/more ↑.*\n.*q quit$/);
    expect(ui.rows().at(-1)).toContain("q quit");
  });

  test("a recording that changes size is drawn at each size", async () => {
    const ui = await scrubbing(castFile("4x2", ["1234", [2, "r", "8x2"], [3, "o", "\r12345678"]]));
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
    const ui = await scrubbing(castFile("10x2", ["\x1b[1;38;2;255;135;1mX\x1b[31mY"], { theme }), { env });
    const { line, col } = ui.find("XY");
    expect([line.fg(col), line.fg(col + 1), line.bg(col)]).toEqual(expected);
    expect(line.style(col)).toBe(Style.bold);
    expect(/[34]8;2;/.test(ui.received())).toBe(name === "true colour");
  });
});

test("no control sequence in the record reaches the terminal, however long the text", async () => {
  const output = `${NOISY}\n${Array.from({ length: 5000 }, (_, index) => `line\t${index + 1}`).join("\n")}`;
  const tool = call(`shell${NOISY}`, { [NOISY]: NOISY }, 1, 1.5, { output, status: "error", error: NOISY });
  const path = join(scratch(), "noisy.tuicast");
  await writeBundle(path, manifest({ retries: [{ time: 1.8, attempt: 2, message: NOISY, wait: 1 }] }), {
    "terminal.cast": memorySource('{"version":3,"term":{"cols":20,"rows":2}}\n[2,"o","done"]\n', "cast"),
    "session.json": jsonSource({ sessions: [session([turn(NOISY, { start: 0.5 }, [message([tool])])])] }, "record"),
  });
  const ui = await scrubbing(path);
  await ui.press("\r", "esc close");
  await ui.press(KEY.left, /lines 1-\d+ of 50\d\d/);
  await ui.press(KEY.end, "line    5000");
  await ui.press("/2500\r", "line    2500");
  await ui.press(KEY.left, "─ Prompt");
  expectOnlyOwnSequences(ui.received());
});

test("a recording with no output opens, and every key is harmless", async () => {
  const ui = await scrubbing(castFile("20x2", []));
  await ui.press(`,.[]eE09nN\t\rhjklfiox${KEY.up}${KEY.home}${KEY.end}${KEY.right} /x\r`, "is in no frame");
  ui.send("q");
  await expect(ui.exited).resolves.toBeUndefined();
});
