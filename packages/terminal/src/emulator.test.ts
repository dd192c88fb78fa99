import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cutInto, fewerRuns, outputs, sizes } from "../../../test/helpers/output.ts";
import { ColorSlot, Emulator, frameText, rowSpans, Style, TRUE_COLOR, textWidth } from "./index.ts";

function play(size, ...events) {
  const [cols, rows] = size.split("x").map(Number);
  const frames = [];
  const replies = [];
  const emulator = new Emulator({ cols, rows }, { onFrame: (f) => frames.push(f), onReply: (r) => replies.push(r) });
  for (const [index, data] of events.entries()) emulator.write(data, index / 10);
  return { emulator, frames, replies, frame: emulator.frame, text: frameText(emulator.frame) };
}

const picture = ({ lines, cursor, alternateScreen }) => ({
  lines: lines.map((line) => [line.wrapped, rowSpans(line)]),
  cursor: cursor.visible && cursor,
  alternateScreen,
});

describe("queries", () => {
  test("are answered in the order asked", () => {
    expect(play("10x2", "\x1b]11;?\x07\x1b[6n").replies).toEqual(["\x1b]11;rgb:2828/2a2a/3636\x1b\\", "\x1b[1;1R"]);
  });

  test.each([
    ["\x1b]4;1;?\x07", /^\x1b\]4;1;rgb:ffff\/5555\/5555/],
    ["\x1b]11;#102030\x07\x1b]11;?\x07", /rgb:1010\/2020\/3030/],
    ["\x1b[>0q", /^\x1bP>\|tuicast\(/],
    ["\x1b[14t", /^\x1b\[4;40;100t$/],
    ["\x1b[16t", /^\x1b\[6;20;10t$/],
    ["\x1b[18t", /^\x1b\[8;2;10t$/],
    ["\x1b[c", /^\x1b\[\?1;2c$/],
    ["\x1b[?2026$p", /^\x1b\[\?2026;2\$y$/],
    ["\x1b[?996n", /^\x1b\[\?997;1n$/],
    ["\x1bP+q4d73\x1b\\", /^\x1bP0\+r/],
  ])("%j gets its answer", (query, answer) => {
    expect(play("10x2", query).replies.join("")).toMatch(answer);
  });

  test("for features that are not drawn get no answer, nor do those that would echo recorded text", () => {
    const { replies, text } = play("10x2", "\x1b[?u\x1b_Gi=1,a=q;\x1b\\\x1b]2;ls\x07\x1b[21t\x1b]52;c;?\x07");
    expect([replies, text]).toEqual([[], ""]);
  });

  test("leave no mark on replay", () => {
    const emulator = new Emulator({ cols: 10, rows: 2 });
    emulator.write("\x1b]11;?\x07\x1b[6n\x1b[c\x1b[>0q", 0);
    expect(emulator.frame.number).toBe(0);
  });
});

describe("the screen", () => {
  test.each([
    ["is the viewport, not the top of the scrollback", "6x2", ["1\r\n2\r\n3\r\nDONE"], "3\nDONE"],
    ["wraps after wide emoji", "4x2", ["🚀🚀ab"], "🚀🚀\nab"],
    ["keeps the scroll region", "6x3", ["\x1b[3;1Hbar\x1b[1;2r\x1b[2;1H", "a\r\nb\r\nc"], "b\nc\nbar"],
    ["keeps the saved cursor", "6x2", ["ab\x1b7\r\nc", "\x1b8!"], "ab!\nc"],
    ["keeps a half-read sequence", "6x2", ["a\x1b[2", ";3Hb"], "a\n  b"],
    ["keeps the cursor after a full row", "4x2", ["wxyz\x1b[1;4H", "!"], "wxy!"],
    ["shows nothing of a text-size probe", "9x2", ["a\x1b]66;w=1; \x1b\\b"], "ab"],
    ["joins a surrogate pair cut between events", "4x2", ["\ud83d", "\ude80a"], "🚀a"],
    ["erases above from its last cell", "3x2", ["\x1b[?1049habc\r\ndef", "\x1b[1J\x1b[Hx"], "x"],
    ["comes back after the alternate screen", "6x2", ["sh\x1b[?1049hTUI", "\x1b[?1049l"], "sh"],
  ])("%s", (_, size, events, text) => {
    expect(play(size, ...events).text).toBe(text);
  });

  test("does not take private sequences for ordinary ones", () => {
    const { text, frame, emulator } = play("6x2", "a\r\nb\x1b[?1001r\x1b[>4;2m\x1b[?uc");
    expect([text, frame.lines[1].style(1), emulator.inputModes.modifyOtherKeys]).toEqual(["a\nbc", 0, 2]);
  });

  test.each(["🚀", "🫠", "👩‍💻", "👍🏽", "❤️", "🇳🇿", "1️⃣", "中", "👨‍👩‍👧‍👦"])("gives %s two cells", (cluster) => {
    const [line] = play("6x1", `${cluster}|`).frame.lines;
    expect([line.chars(0), line.chars(1), line.chars(2), textWidth(cluster)]).toEqual([cluster, "", "|", 2]);
  });

  test("keeps every colour and style", () => {
    const [line] = play("6x1", "\x1b[1;3;31;48;2;1;2;3ma\x1b[0;4:3;58;5;9mb\x1b[0;2;7;9mc").frame.lines;
    expect(rowSpans(line, 0, 3)).toMatchObject([
      { text: "a", fg: 1, bg: TRUE_COLOR | 0x010203, style: Style.bold | Style.italic },
      { text: "b", underline: "curly", underlineColor: 9 },
      { text: "c", style: Style.dim | Style.inverse | Style.strike },
    ]);
  });

  test("follows the cursor, the title and the colours that the program sets", () => {
    const { frame } = play("6x2", "\x1b]0;hi\x07\x1b]11;#102030\x07\x1b[5 q\x1b[2;3H");
    expect(frame).toMatchObject({ title: "hi", cursor: { col: 2, row: 1, visible: true, shape: "bar" } });
    expect(frame.colors.get(ColorSlot.background)).toBe(0x102030);
    expect(play("6x2", "\x1b]11;#102030\x07", "\x1b]111\x07").frame.colors.size).toBe(0);
  });

  test("is as new after a full reset", () => {
    const before = "x\x1b[?25l\x1b[>4;2m\x1b[?2004h\x1b]4;1;#102030\x07\x1b[?2026h";
    const { frame, text, emulator } = play("6x2", before, "\x1bcy");
    expect([text, frame.cursor.visible, frame.colors.size]).toEqual(["y", true, 0]);
    expect(emulator.inputModes).toEqual(play("6x2").emulator.inputModes);
  });
});

describe("frames", () => {
  test("are never taken inside a synchronized update", () => {
    const { frames } = play("6x2", "old", "\x1b[?2026h\x1b[2J", "\x1b[Hnew\x1b[?2026l");
    expect(frames.map((frame) => [frame.time, frameText(frame)])).toEqual([
      [0, "old"],
      [0.2, "new"],
    ]);
  });

  test("show an unclosed update after one second", () => {
    const { emulator } = play("6x2", "\x1b[?2026hstuck");
    emulator.advance(0.99);
    expect(frameText(emulator.frame)).toBe("");
    emulator.advance(5);
    expect([emulator.frame.time, frameText(emulator.frame)]).toEqual([1, "stuck"]);
  });

  test("come one for each update in an event", () => {
    expect(play("6x1", "\x1b[?2026ha\x1b[?2026l\x1b[?2026hb\x1b[?2026l").frames.map(frameText)).toEqual(["a", "ab"]);
  });

  test("come only with a change, and share the rows that stayed", () => {
    const { frames } = play("6x2", "\x1b[?25la\r\nb", "\x1b[Ha", "\x1b]0;title\x07", "\x1b[2Hc");
    expect(frames.map(frameText)).toEqual(["a\nb", "a\nc"]);
    expect(frames[1].lines[0]).toBe(frames[0].lines[0]);
  });

  test("do not depend on how the output was cut into events", () => {
    fc.assert(
      fc.property(sizes, outputs, fc.array(fc.nat(), { size: "medium" }), (size, output, cuts) => {
        const end = (events) => picture(play(`${size.cols}x${size.rows}`, ...events, "\x1b[?2026l").frame);
        const whole = end([output]);
        expect(end(cutInto(output, cuts))).toEqual(whole);
        expect(end(output.split(""))).toEqual(whole);
      }),
      fewerRuns(2),
    );
  });
});

describe("hostile output", () => {
  test.each([..."@ABCDEFGILMPSTXZ`abde^", "'}", "'~", " @", " A"])("a huge count for CSI %s ends", (final) => {
    const { text } = play("80x24", `x\x1b[2147483647${final}`.repeat(20), "\x1b[H\x1b[2Jok");
    expect(text).toBe("ok");
  });

  test("a huge repeat count leaves what the full count would", () => {
    expect(play("7x3", "x\x1b[1000b!").text).toBe(play("7x3", `${"x".repeat(1001)}!`).text);
  });

  test.each(["\x1b]0;", "\x1bP+q", "\x1b_", "\x1b["])("an endless string after %j is dropped", (opening) => {
    const { text, frame } = play("6x2", opening, ...Array(11).fill("1;".repeat(50_000)), "\x1b\\ok");
    expect([text, frame.title]).toEqual(["ok", ""]);
  });

  test("a string is dropped long before it costs memory, and the next one is read", () => {
    const long = `\x1b]0;${"a".repeat(70_000)}\x07x`;
    expect([play("6x2", long).frame.title, play("6x2", long, "\x1b]0;next\x07y").frame.title]).toEqual(["", "next"]);
  });

  test.each(["\u0301", "\x1b[m\u0301", "\x1b[1;2H\u0301", "\u200d👩"])(
    "endless %j do not pile up in one cell",
    (mark) => {
      const { lines } = play("6x2", `a${mark.repeat(20_000)}`).frame;
      const lengths = lines.flatMap((line) => [...(line.clusters?.values() ?? [])].map((chars) => chars.length));
      expect(Math.max(0, ...lengths)).toBeLessThan(100);
    },
  );

  test("any text at all leaves rows of the right size that hold no control character", () => {
    const noise = fc.string({
      unit: fc.constantFrom(..."\x1b[]P\\;:?0129mHrbqt\x07\x7f\x9b\x9c\x90\r\n中\u0301\ud83d"),
    });
    fc.assert(
      fc.property(sizes, fc.array(fc.oneof(outputs, noise)), ({ cols, rows }, events) => {
        const { frame } = play(`${cols}x${rows}`, ...events);
        expect(frame.lines.map((line) => line.cols)).toEqual(Array(rows).fill(cols));
        expect(frame.lines.map((line) => line.text).join("")).not.toMatch(/[\x00-\x1f\x7f-\x9f]/);
        expect(frame.cursor.row < rows && frame.cursor.col < cols && frame.cursor.col >= 0).toBe(true);
      }),
    );
  });
});
