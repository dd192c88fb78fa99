import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { node, runOnce } from "../bench/measure.mjs";
import { SPECIMEN } from "../scripts/specimen.mjs";
import { CLI, castFile, output, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { compare, decodeGif, decodePng } from "./helpers/pictures.ts";
import { hasProgram } from "./helpers/programs.ts";
import { inTerminal } from "./helpers/terminal.ts";

const LOW = recordingPath("sum-low.tuicast");
const MEDIUM = recordingPath("sum-medium.tuicast");
const letters = () => castFile("9x3", ["a", "b", "\x1b[41m\x1b[2Jc"]);

/** Runs a command that must succeed, and returns the path of what it wrote. */
async function make(name, args, options) {
  const path = join(scratch(), name);
  expect(await output([...args, "-o", path], options)).toBe("");
  return path;
}

const sameBytes = (a, b) => readFileSync(a).equals(readFileSync(b));

function longCast() {
  const [header, ...events] = readFileSync(recordingPath("opencode/v2-long.cast"), "utf8").split(/(?<=\n)/);
  return scratchFile("long.cast", header + events.join("").repeat(20));
}

test("a bundle's GIF ends on the screen that its PNG shows", async () => {
  const [png, gif] = await Promise.all([make("a.png", ["png", LOW]), make("a.gif", ["gif", LOW])]);
  const { meanError, wrongFlats } = compare(decodeGif(gif).last(), decodePng(png));
  expect([meanError < 1, wrongFlats]).toEqual([true, 0]);
});

test("a selection by turn and tool ends on the screen at that position", async () => {
  const [png, gif] = await Promise.all([
    make("a.png", ["png", MEDIUM, "--at", "tool:read+0.2s"]),
    make("a.gif", ["gif", MEDIUM, "--select", "prompt:1..tool:read+0.2s"]),
  ]);
  expect(compare(decodeGif(gif).last(), decodePng(png)).wrongFlats).toBe(0);
});

test("every flag reaches the picture, with or without its unit", async () => {
  const flags =
    "--theme nord --font-size 20px --line-height 1.5 --scale 2x --padding 3 --crop 4x2 --font-antialiasing off";
  const timing = "--select ..2 --speed 2x --last-frame-duration 500ms --no-loop --no-cursor";
  const gif = decodeGif(await make("a.gif", ["gif", letters(), ...`${flags} ${timing}`.split(" ")]));
  expect(gif).toMatchObject({ width: 2 * (4 * 12 + 6), height: 2 * (2 * 30 + 6), delays: [50, 50], loops: null });
  expect(gif.last().colors()).toEqual(new Set([0x2e3440, 0xd8dee9]));
});

test("standard input gives the same bytes as the file", async () => {
  for (const kind of ["png", "gif"]) {
    const piped = await make(`a.${kind}`, [kind, "-"], { input: readFileSync(LOW) });
    expect(sameBytes(piped, await make(`b.${kind}`, [kind, LOW]))).toBe(true);
  }
});

test.each(["png", "gif"])(
  "two %s renders at once give the same bytes, one with no fonts, home or PATH",
  async (kind) => {
    const cast = scratchFile("specimen.cast", SPECIMEN.replace("你好", "\u{50000}⳨"));
    const fonts = scratchFile("fonts.conf", "<fontconfig></fontconfig>");
    const bare = { FONTCONFIG_FILE: fonts, HOME: dirname(fonts), PATH: "", LANG: "ja_JP.UTF-8", LC_ALL: "ja_JP.UTF-8" };
    const [a, b] = await Promise.all([make(`a.${kind}`, [kind, cast]), make(`b.${kind}`, [kind, cast], { env: bare })]);
    expect(sameBytes(a, b)).toBe(true);
  },
);

test("a character that no font has gets one warning, however often it shows", async () => {
  const cast = castFile("9x3", ["\u{50000}", "\u{50000}", "\x1b[1m\u{50000}"]);
  const { status, stderr } = await tuicast(["gif", cast, "-o", join(scratch(), "a.gif")]);
  expect([status, stderr.match(/U\+50000/g)]).toEqual([0, ["U+50000"]]);
});

describe("side by side", () => {
  const captions = (...texts) => texts.flatMap((text) => ["--caption", text]);

  test("runs are captioned with the setting that differs", async () => {
    const figure = await make("a.png", ["png", LOW, MEDIUM, "--at", "turn:1"]);
    const explicit = ["png", LOW, MEDIUM, "--at", "turn:1", ...captions("verbosity: low", "verbosity: medium")];
    expect(sameBytes(figure, await make("b.png", explicit))).toBe(true);
    const [both, right] = [decodePng(figure), decodePng(await make("c.png", ["png", MEDIUM, "--at", "turn:1"]))];
    expect(both.pixels(both.width - right.width, both.height - right.height).join()).toBe(right.pixels().join());
  });

  test("moments of one run are captioned with their positions", async () => {
    const args = ["png", letters(), "--at", "1", "--at", "last"];
    expect(sameBytes(await make("a.png", args), await make("b.png", [...args, ...captions("1", "last")]))).toBe(true);
  });
});

test("--max-size says what it gave up", async () => {
  const path = join(scratch(), "a.gif");
  const { stderr } = await tuicast(["gif", recordingPath("opencode/v2-low.cast"), "--max-size", "0.1 MB", "-o", path]);
  expect(stderr).toMatch(/To fit in 100 kB, lowered frames a second from 30 to \d+/);
  expect(readFileSync(path).length).toBeLessThanOrEqual(100_000);
});

test.each([
  ["png", "a.gif", [], /a.gif: the name must end in .png/],
  ["png", "a.png", ["--at", "99"], /no position "99": the recording is 3 s long/],
  ["png", "a.png", ["--caption", "a", "--caption", "b"], /one --caption for each screen: 1, not 2/],
  ["png", "a.png", ["--scale", "two"], /--scale.*Expected a number/],
  ["png", "a.png", ["--scale", "8", "--font-size", "128", "--padding", "1000"], /past the limit of 64 million pixels/],
  ["gif", "a.gif", ["--scale", "8", "--font-size", "128", "--padding", "1000"], /past the limit of 64 million pixels/],
  ["gif", "a.gif", ["--speed", "0"], /--speed must be from 0.01/],
  ["gif", "a.gif", ["--max-size", "big"], /Expected a size such as 2MB/],
  ["gif", "a.gif", ["--max-size", "100"], /cannot fit in 100 B/],
  ["gif", "a.gif", ["--select", "markers"], /the recording has none/],
  ["export", "a.mp4", ["--ffmpeg", "no-such-ffmpeg"], /video needs ffmpeg, and "no-such-ffmpeg" was not found/],
])("%s -o %s %j is refused, and leaves nothing", async (command, name, flags, message) => {
  const folder = scratch();
  const { status, stderr } = await tuicast([command, letters(), ...flags, "-o", join(folder, name)]);
  expect(stderr).toMatch(message);
  expect([status, readdirSync(folder)]).toEqual([2, []]);
});

test("a long render shows a progress bar on a terminal, and Ctrl+C leaves no file", async () => {
  const folder = scratch();
  const terminal = inTerminal([process.execPath, CLI, "gif", longCast(), "-o", join(folder, "a.gif")]);
  await terminal.waitFor(/Rendering [█░]+ \d+%/);
  await vi.waitFor(() => expect(readdirSync(folder)).toHaveLength(1));
  terminal.send("\x03");
  expect((await terminal.exited).status).toBe(130);
  expect(readdirSync(folder)).toEqual([]);
});

test("memory stays flat over 10,000 turns of a spinner under a title that keeps changing", () => {
  const peak = (turns) => {
    const turn = (index) => [index / 25, "o", `\x1b]2;step ${index >> 5}\x07\r${"|/-\\"[index % 4]}`];
    const cast = castFile(
      "160x50",
      Array.from({ length: turns }, (_, index) => turn(index)),
    );
    return runOnce(node(CLI, "gif", cast, "--window", "--keep-waits", "-o", join(scratch(), "a.gif"))).peakMb;
  };
  expect(peak(10_000) / peak(2000)).toBeLessThan(1.5);
});

describe("video", () => {
  test.runIf(hasProgram("ffmpeg")).each([
    ["mp4", "h264"],
    ["webm", "vp9"],
  ])(".%s has the right length, an even size, and the screen's colours", async (extension, codec) => {
    const flags = ["--font-size", "15", "--line-height", "1.4", "--padding", "0"];
    const video = await make(`a: b.${extension}`, ["export", letters(), ...flags]);
    const probe = ["-v", "error", "-of", "json", "-show_streams", "-show_format", video];
    const { streams, format } = JSON.parse(execFileSync("ffprobe", probe, { encoding: "utf8" }));
    expect(streams).toMatchObject([{ codec_name: codec, pix_fmt: "yuv420p", width: 82, height: 64 }]);
    expect(Number(format.duration)).toBeCloseTo(2 + 3, 1);
    const corner = (time) => {
      const args = ["-v", "error", "-i", video, "-ss", time, "-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-"];
      return [...decodePng(execFileSync("ffmpeg", args)).data.subarray(-4, -1)];
    };
    const near = (channels) => channels.map((channel) => expect.closeTo(channel, -1));
    expect([corner("1.9"), corner("2.1")]).toEqual([near([0x28, 0x2a, 0x36]), near([0xff, 0x55, 0x55])]);
  });

  test("ffmpeg's own complaint is passed on", async () => {
    const ffmpeg = scratchFile("ffmpeg", "#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2\nexit 1\n");
    chmodSync(ffmpeg, 0o755);
    const path = join(scratch(), "a.mp4");
    const { status, stderr } = await tuicast(["export", letters(), "--ffmpeg", ffmpeg, "-o", path]);
    expect(stderr).toMatch(/failed \(status 1\): Unknown encoder 'libx264'/);
    expect([status, existsSync(path)]).toEqual([2, false]);
  });
});
