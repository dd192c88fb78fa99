import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatBytes } from "@tuicast/base";
import { renderFigure, renderGif, renderPng, renderVideo } from "@tuicast/render";
import { frameAt, openRecording } from "@tuicast/replay";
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

const holds = (path, bytes) => readFileSync(path).equals(bytes);

function longCast() {
  const [header, ...events] = readFileSync(recordingPath("opencode/v2-long.cast"), "utf8").split(/(?<=\n)/);
  return scratchFile("long.cast", header + events.join("").repeat(20));
}

async function gifBytes(path, options) {
  const file = join(scratch(), "library.gif");
  await renderGif(await openRecording(path), file, options);
  return readFileSync(file);
}

async function panel(path, at, caption) {
  const recording = await openRecording(path);
  return { recording, caption, frame: await frameAt(recording, at) };
}

test("a bundle on standard input gives a GIF that ends on the screen that its PNG shows", async () => {
  const gif = await make("a.gif", ["gif", "-", "--font-size", "6", "--fps-cap", "2"], { input: readFileSync(LOW) });
  const { frame, recording } = await panel(LOW, "end");
  const png = await renderPng(frame, { recording, fontSize: 6 });
  const { meanError, wrongFlats } = compare(decodeGif(gif).last(), decodePng(png));
  expect([meanError < 1, wrongFlats]).toEqual([true, 0]);
});

test("every flag reaches the picture, with or without its unit", async () => {
  const flags = {
    "--theme nord": { theme: "nord" },
    "--font-size 10px": { fontSize: 10 },
    "--line-height 1.8": { lineHeight: 1.8 },
    "--font-antialiasing off": { fontAntialiasing: 2 },
    "--bold-is-bright": { boldIsBright: true },
    "--scale 2x": { scale: 2 },
    "--padding 9": { padding: 9 },
    "--title T": { title: "T" },
    "--crop 18x2": { crop: "18x2" },
    "--no-cursor": { cursor: false },
    "--select ..9": { select: "..9" },
    "--speed 2x": { speed: 2 },
    "--idle-time-limit 1": { idleTimeLimit: 1 },
    "--keep-waits": { keepWaits: true },
    "--fps-cap 4fps": { fpsCap: 4 },
    "--last-frame-duration 500ms": { lastFrameDuration: 0.5 },
    "--no-loop": { loop: false },
  };
  const spinner = Array.from({ length: 30 }, (_, turn) => [1 + turn / 10, "o", `\b${"|/-\\"[turn % 4]}`]);
  const cast = castFile("20x3", [[0, "o", "\x1b[1;30ma\x1b[m "], ...spinner, [8, "o", "b"], [10, "o", "c"]]);
  const gif = await make("a.gif", ["gif", cast, ...Object.keys(flags).join(" ").split(" ")]);
  const without = (flag) => gifBytes(cast, Object.assign({}, ...Object.values({ ...flags, [flag]: {} })));
  expect(holds(gif, await without("none"))).toBe(true);
  for (const flag of Object.keys(flags)) expect(holds(gif, await without(flag)), flag).toBe(false);
});

test.each(["png", "gif"])(
  "a %s has the same bytes from standard input with no fonts, home or PATH, and names a missing glyph",
  async (kind) => {
    const cast = scratchFile("specimen.cast", SPECIMEN.replace("你好", "\u{50000}⳨"));
    const fonts = scratchFile("fonts.conf", "<fontconfig></fontconfig>");
    const env = { FONTCONFIG_FILE: fonts, HOME: dirname(fonts), PATH: "", LANG: "ja_JP.UTF-8", LC_ALL: "ja_JP.UTF-8" };
    const path = join(scratch(), `a.${kind}`);
    const run = tuicast([kind, "-", "-o", path], { env, input: readFileSync(cast) });
    const bytes = await (kind === "gif" ? gifBytes(cast) : renderPng((await panel(cast, "end")).frame));
    expect(await run).toMatchObject({ status: 0, stderr: expect.stringContaining("U+50000") });
    expect(holds(path, bytes)).toBe(true);
  },
);

test("a character that no font has gets one warning, however often it shows", async () => {
  const onWarning = vi.fn();
  await gifBytes(castFile("9x3", ["\u{50000}", "\u{50000}", "\x1b[1m\u{50000}"]), { onWarning });
  expect(onWarning.mock.calls.join().match(/U\+50000/g)).toEqual(["U+50000"]);
});

describe("side by side", () => {
  test("runs are captioned with the setting that differs", async () => {
    const figure = await make("a.png", ["png", LOW, MEDIUM, "--at", "prompt:1+1s", "--font-size", "5"]);
    const panels = [
      await panel(LOW, "prompt:1+1s", "verbosity: low"),
      await panel(MEDIUM, "prompt:1+1s", "verbosity: medium"),
    ];
    expect(holds(figure, await renderFigure(panels, { fontSize: 5 }))).toBe(true);
    const [both, right] = [decodePng(figure), decodePng(await renderPng(panels[1].frame, { fontSize: 5 }))];
    expect(both.pixels(both.width - right.width, both.height - right.height).join()).toBe(right.pixels().join());
  });

  test.each([
    [[], ["1", "last"], {}],
    [["--caption", "one", "--caption", "two", "--per-row", "1"], ["one", "two"], { perRow: 1 }],
  ])("moments of one run, with %j, are captioned %j", async (flags, captions, options) => {
    const cast = letters();
    const figure = await make("a.png", ["png", cast, "--at", "1", "--at", "last", ...flags]);
    const panels = [await panel(cast, "1", captions[0]), await panel(cast, "last", captions[1])];
    expect(holds(figure, await renderFigure(panels, options))).toBe(true);
  });
});

test.each([
  ["gif a.gif", "3 frames, 5s, "],
  ["export a.webp", "3 frames, 5s, "],
  ["export a.svg", "3 frames, 5s, "],
  ["export a.svg --at end", ""],
  ["png a.png", ""],
])("%s tells the picture's size", async (line, motion) => {
  const [command, name, ...flags] = line.split(" ");
  const path = join(scratch(), name);
  const { stderr } = await tuicast([command, letters(), ...flags, "--padding", "0", "-o", path]);
  expect(stderr).toBe(`Wrote ${path} (90x66, ${motion}${formatBytes(readFileSync(path).length)})\n`);
});

test("--max-size says what it gave up", async () => {
  const path = join(scratch(), "a.gif");
  const counter = Array.from({ length: 100 }, (_, count) => [count / 30, "o", `\r${count}`]);
  const { stderr } = await tuicast(["gif", castFile("4x1", counter), "--max-size", "0.008 MB", "-o", path]);
  expect(stderr).toMatch(/To fit in 8 kB, lowered frames a second from 30 to \d+/);
  expect(readFileSync(path).length).toBeLessThanOrEqual(8000);
});

test.each([
  ["png", "a.gif", [], /a.gif: the name must end in .png/],
  ["png", "a.png", ["--at", "99"], /no position "99": the recording is 3 s long/],
  ["png", "a.png", ["--caption", "a", "--caption", "b"], /one --caption for each screen: 1, not 2/],
  ["png", "a.png", ["--scale", "two"], /--scale.*expected a number/],
  ["gif", "a.gif", ["--max-size", "big"], /expected a size such as 2MB/],
])("%s -o %s %j is refused, and leaves nothing", async (command, name, flags, message) => {
  const folder = scratch();
  const { status, stderr } = await tuicast([command, letters(), ...flags, "-o", join(folder, name)]);
  expect(stderr).toMatch(message);
  expect([status, readdirSync(folder)]).toEqual([2, []]);
});

const HUGE = { scale: 8, fontSize: 128, padding: 1000 };

test.each([
  ["a.gif", HUGE, "past-limit", /past the limit of 64 million pixels/],
  ["a.gif", { speed: 0 }, "bad-option", /--speed must be from 0.01/],
  ["a.gif", { maxSize: 100 }, "past-limit", /cannot fit in 100 B/],
  ["a.gif", { select: "markers" }, "no-such-position", /the recording has none/],
  [
    "a.mp4",
    { ffmpeg: "no-such-ffmpeg" },
    "program-not-found",
    /video needs ffmpeg, and "no-such-ffmpeg" was not found/,
  ],
])("%s with %j is refused as %s, and leaves nothing", async (name, options, code, message) => {
  const folder = scratch();
  const render = name === "a.gif" ? renderGif : renderVideo;
  const rendering = render(await openRecording(letters()), join(folder, name), options);
  await expect(rendering).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual([]);
});

test("a PNG past the limit is refused", async () => {
  await expect(renderPng((await panel(letters(), "end")).frame, HUGE)).rejects.toThrow("limit of 64 million pixels");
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

test("memory stays flat under a title that keeps changing", () => {
  const peak = (turns) => {
    const turn = (_, index) => [index / 25, "o", `\x1b]2;step ${index}\x07\r${"|/-\\"[index % 4]}`];
    const path = join(scratch(), "a.gif");
    const cast = castFile("160x2", Array.from({ length: turns }, turn));
    const { peakMb } = runOnce(node(CLI, "gif", cast, "--window", "--keep-waits", "-o", path));
    const { frames, height } = decodeGif(path);
    expect([frames.length, height]).toEqual([turns, 2 * 22 + 2 * 16 + 36]);
    return peakMb;
  };
  // If the canvas's buffers were never freed, it would be well over twice as much.
  expect(peak(128) / peak(32)).toBeLessThan(2);
});

describe("video", () => {
  test.runIf(hasProgram("ffmpeg")).each([
    ["mp4", "h264"],
    ["webm", "vp9"],
  ])(".%s has the right length, an even size, and the screen's colours", async (extension, codec) => {
    const video = join(scratch(), `a: b.${extension}`);
    await renderVideo(await openRecording(letters()), video, {
      fontSize: 15,
      lineHeight: 1.55,
      padding: 0,
      fpsCap: 10,
    });
    const probe = ["-v", "error", "-of", "json", "-show_streams", "-show_format", video];
    const { streams, format } = JSON.parse(execFileSync("ffprobe", probe, { encoding: "utf8" }));
    expect(streams).toMatchObject([{ codec_name: codec, pix_fmt: "yuv420p", width: 82, height: 70 }]);
    expect(Number(format.duration)).toBeCloseTo(2 + 3, 1);
    const corner = (time) => {
      const args = ["-v", "error", "-i", video, "-ss", time, "-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-"];
      return [...decodePng(execFileSync("ffmpeg", args)).data.subarray(-4, -1)];
    };
    const near = (channels) => channels.map((channel) => expect.closeTo(channel, -1));
    expect([corner("1.9"), corner("2.1")]).toEqual([near([0x28, 0x2a, 0x36]), near([0xff, 0x55, 0x55])]);
  });

  test("export passes its flags on to the picture and to ffmpeg", async () => {
    const ffmpeg = scratchFile("ffmpeg", `#!/bin/sh\nfor last; do :; done\n{ echo "$@"; cat; } > "\${last#file:}"\n`);
    chmodSync(ffmpeg, 0o755);
    const video = await make("a.webm", ["export", letters(), "--ffmpeg", ffmpeg, "--padding", "0", "--fps-cap", "2"]);
    const sent = readFileSync(video, "latin1");
    expect(sent).toMatch(/-enc_time_base 1000:2000 .* -f webm /);
    // Eight frames of 90x66, and their headers.
    expect(sent.length / (90 * 66 * 1.5)).toBeCloseTo(8, 0);
  });

  test("ffmpeg's own complaint is passed on", async () => {
    const ffmpeg = scratchFile("ffmpeg", "#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2\nexit 1\n");
    chmodSync(ffmpeg, 0o755);
    const path = join(scratch(), "a.mp4");
    await expect(renderVideo(await openRecording(letters()), path, { ffmpeg })).rejects.toMatchObject({
      code: "program-failed",
      message: expect.stringMatching(/failed \(status 1\): Unknown encoder 'libx264'/),
    });
    expect(existsSync(path)).toBe(false);
  });
});
