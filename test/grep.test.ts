import { expect, test } from "vitest";
import { castFile, json, output, recordingPath, tuicast } from "./helpers/cli.ts";

const stretches = async (...args) => (await json(["grep", ...args])).map(({ start, end, row }) => [start, end, row]);

test("prints each stretch once, however the text scrolls or is painted again", async () => {
  const cast = castFile("20x3", [
    "a\r\nerror",
    "\r\nb",
    "\r\nc",
    "\x1b[Herror",
    "\x1b[2J",
    "\x1b[3Herror",
    [9, "m", ""],
  ]);
  expect(await stretches("error", cast)).toEqual([
    [1, 5, 2],
    [6, 9, 3],
  ]);
  expect(await output(["grep", "error", cast])).toMatch(
    /^frame:1 +1\.00s-5\.00s +row 2 +error\nframe:\d .*row 3 +error\n$/,
  );
});

test("its position shows the text, even where frames share a time", async () => {
  const cast = castFile("20x2", [
    [1, "o", "brief"],
    [1, "o", "\r\x1b[Kgone"],
  ]);
  const [at] = (await output(["grep", "brief", cast])).split(" ");
  expect(await output(["frame", cast, "--at", at])).toBe("brief\n");
});

test("finds text that was painted in pieces, is wide or was wrapped", async () => {
  const cast = castFile("10x4", ["\x1b[1;4Hal", "\x1b[H\x1b[1mtot", "\r\n完\x1b[31m成 🚀 ok", "\r\n1234567wrapped"]);
  expect(await stretches("total", cast)).toEqual([[2, 4, 1]]);
  expect(await json(["grep", "成 🚀", cast])).toMatchObject([{ at: "frame:3", row: 2, col: 3, line: "完成 🚀 ok" }]);
  expect(await json(["grep", "-E", "\\p{Script=Han}+", cast])).toMatchObject([{ match: "完成" }]);
  expect(await output(["grep", "wrapped", cast])).toContain("1234567wrapped");
});

test("text inside a synchronized update was never on screen", async () => {
  const cast = castFile("20x2", [
    [1, "o", "\x1b[?2026hdraft"],
    [1.1, "o", "\rfinal\x1b[?2026l"],
  ]);
  expect(await tuicast(["grep", "draft", cast, "--json"])).toMatchObject({ status: 1, stdout: "[]\n" });
});

test("a pattern is literal unless slashes or -E say otherwise", async () => {
  const cast = castFile("30x2", ["+ 2 Commands in /tmp/"]);
  const found = async (...args) => (await tuicast(["grep", ...args, cast])).status === 0;
  const yes = [["+ 2"], ["/\\d c/i"], ["-E", "^. \\d"], ["-i", "commands"], ["-F", "/tmp/"]];
  const no = [["commands"], ["-F", "/Commands/"], ["-E", "x*"]];
  expect(await Promise.all([...yes, ...no].map((args) => found(...args)))).toEqual([
    ...yes.map(() => true),
    ...no.map(() => false),
  ]);
  expect((await tuicast(["grep", "2.*in", cast])).stderr).toContain("Pass -E");
  expect(await tuicast(["grep", "-E", "(", cast])).toMatchObject({
    status: 2,
    stderr: 'error: bad pattern "(": unterminated group\n',
  });
});

test("searches many files, and goes on past a bad one", async () => {
  const [low, medium] = [recordingPath("sum-low.tuicast"), recordingPath("sum-medium.tuicast")];
  const result = await tuicast(["grep", "-l", "Explored: 1 read", low, "absent.cast", medium]);
  expect(result).toMatchObject({ status: 2, stdout: `${medium}\n`, stderr: expect.stringContaining("absent.cast") });
  expect((await json(["grep", "total: 18", low, medium])).map(({ file }) => file)).toEqual([low, medium]);
});

test("-c counts stretches, and -m limits them", async () => {
  const cast = castFile("9x2", ["x", "\r ", "\rx", "\r ", "\rx"]);
  expect(await output(["grep", "-c", "x", cast])).toBe("3\n");
  expect(await stretches("-m", "2", "x", cast)).toHaveLength(2);
});

test("text that scrolled off within one write is found once, at the frame after that write", async () => {
  const cast = castFile("20x3", [
    Array.from({ length: 3000 }, (_, index) => `line ${index + 1}\r\n`).join(""),
    "later",
  ]);
  expect(await json(["grep", "/^line \\d*2$/", cast])).toMatchObject([
    { start: 1, end: 1, row: 0, line: "line 2", scrolledOff: true },
  ]);
  expect(await output(["grep", "line 2990", cast])).toMatch(/^frame:1 +1\.00s-1\.00s +scrolled off +line 2990\n$/);
});
