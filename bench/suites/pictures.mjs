import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import gifenc from "gifenc";
import { GifReader } from "omggif";
import { plasmaCast } from "../../scripts/plasma.mjs";
import {
  atMost,
  figure,
  LONG_CAST,
  logCast,
  measure,
  node,
  parseFloor,
  projectPath,
  repeatedCast,
  runOnce,
  scratchPath,
  tuicast,
} from "../measure.mjs";

// The baselines' cell of 10x20 pixels, and all of their frames.
const PICTURE = ["--font-size", "16", "--line-height", "1.25", "--padding", "0"];
const gif = (cast, name, ...flags) =>
  tuicast("gif", cast, "--keep-waits", "--select", "0..last", ...PICTURE, ...flags, "-o", scratchPath(name));
// A caption for each twentieth, a highlight all the way, and a position that takes a pass over the frames to find.
const OVERLAYS = [
  ...Array.from({ length: 20 }, (_, index) => [
    "--caption",
    `${5 * index}%..${5 * index + 5}%=Part ${index + 1} of the run`,
  ]),
  ["--highlight", "start..end=sum.js"],
].flat();
const naiveGif = (cast, name) => node(projectPath("bench/baselines/naive-gif.mjs"), cast, scratchPath(name));
const megabytes = (name) => statSync(scratchPath(name)).size / 1e6;
const seconds = ({ cpu }) => `${figure(cpu)} s`;
const succeeds = (program, ...args) => spawnSync(program, args).status === 0;

function mainRows({ floor, long, frame, png }) {
  const againstFloor = (name, result, limit) => atMost(name, result.cpu / floor.cpu, limit, "× floor", seconds(result));
  return [
    {
      measure: "Parse floor",
      value: `${seconds(floor)} in ${figure(floor.wall)} s of wall time, ${figure(floor.peakMb)} MB`,
    },
    againstFloor("`frame` at `end`", frame, 1.7),
    againstFloor("`png` at `end`", png, 2.2),
    againstFloor("GIF time", long, 3.5),
    atMost("GIF peak memory", long.peakMb, 160, "MB"),
    atMost("GIF size", megabytes("long.gif"), 3.2, "MB"),
  ];
}

function logRows({ floor, log }) {
  const detail = `${figure(log.wall)} s, and ${seconds(log)} of CPU`;
  return [
    atMost("GIF of a scrolling log: wall time", log.wall / floor.wall, 18, "× floor", detail),
    { measure: "Its peak memory and size", value: `${figure(log.peakMb)} MB, ${figure(megabytes("log.gif"))} MB file` },
  ];
}

function gifsicleRow() {
  const measure = "What `gifsicle -O3` saves";
  if (
    !succeeds("gifsicle", "-O3", "--no-conserve-memory", scratchPath("long.gif"), "-o", scratchPath("optimised.gif"))
  ) {
    return { measure, value: "not run: needs gifsicle" };
  }
  return atMost(measure, 100 * (1 - megabytes("optimised.gif") / megabytes("long.gif")), 5, "%");
}

/** Why the renderer has an LZW encoder of its own: what gifenc's takes for the same rectangles of the same pixels. */
function gifencRow(floor) {
  const reader = new GifReader(readFileSync(scratchPath("long.gif")));
  const canvas = new Int32Array(reader.width * reader.height);
  const encoder = gifenc.GIFEncoder();
  let cpu = 0;
  for (let frame = 0; frame < reader.numFrames(); frame++) {
    const { x, y, width, height } = reader.frameInfo(frame);
    reader.decodeAndBlitFrameRGBA(frame, new Uint8Array(canvas.fill(0).buffer));
    const palette = new Map();
    const indexes = new Uint8Array(width * height);
    for (let at = 0; at < indexes.length; at++) {
      const color = canvas[(y + Math.floor(at / width)) * reader.width + x + (at % width)];
      if (color) indexes[at] = palette.get(color) ?? palette.set(color, palette.size + 1).size;
    }
    const before = process.cpuUsage();
    encoder.writeFrame(indexes, width, height, { palette: [[0, 0, 0]] });
    const { user, system } = process.cpuUsage(before);
    cpu += (user + system) / 1e6;
  }
  return {
    measure: "gifenc's LZW alone, on our frames",
    value: `${figure(cpu / floor.cpu)} × floor (${seconds({ cpu })})`,
  };
}

function lengthRows(long) {
  const { tenfold } = measure({ tenfold: gif(repeatedCast(10), "tenfold.gif") }, { runs: 3 });
  return [
    atMost("Ten times the length: time", tenfold.cpu / long.cpu, 11, "×", seconds(tenfold)),
    atMost("Ten times the length: memory", tenfold.peakMb / long.peakMb, 1.5, "×", `${figure(tenfold.peakMb)} MB`),
  ];
}

function overlayRows({ long, captioned }, quick) {
  const time = atMost("Captions and highlights: time", captioned.cpu / long.cpu, 1.3, "× plain", seconds(captioned));
  if (quick) return [time];
  const { tenfold } = measure({ tenfold: gif(repeatedCast(10), "tenfold.gif", ...OVERLAYS) }, { runs: 3 });
  const memory = tenfold.peakMb / captioned.peakMb;
  return [time, atMost("The same at ten times the length: memory", memory, 1.5, "×", `${figure(tenfold.peakMb)} MB`)];
}

function trueColorRows() {
  return Object.entries({ "half blocks": "▀", text: "The quick brown fox jumps over the lazy dog." }).map(
    ([name, text]) => {
      const cast = scratchPath("plasma.cast");
      writeFileSync(cast, plasmaCast({ cols: 120, rows: 36, frames: 30, text }));
      const { ours, naive } = measure(
        { ours: gif(cast, "plasma.gif"), naive: naiveGif(cast, "naive.gif") },
        { runs: 1 },
      );
      const detail = `${seconds(ours)} against ${seconds(naive)}`;
      return atMost(`True colour in every cell, ${name}`, ours.cpu / naive.cpu, 1, "× naive", detail);
    },
  );
}

function baselineRows(long) {
  const row = (measure, result, name) => ({
    measure,
    value: `${figure(result.cpu / long.cpu)} × our time (${seconds(result)}), ${figure(megabytes(name))} MB file`,
  });
  const python = "/usr/bin/python3";
  const pyte = [python, projectPath("bench/baselines/pyte_pillow.py"), LONG_CAST, scratchPath("pyte.gif")];
  return [
    row("Naive canvas + gifenc", runOnce(naiveGif(LONG_CAST, "naive.gif")), "naive.gif"),
    succeeds(python, "-c", "import pyte, PIL")
      ? row("pyte + Pillow", runOnce(pyte), "pyte.gif")
      : { measure: "pyte + Pillow", value: "not run: needs python3-pyte and python3-pil" },
  ];
}

export default function pictures({ quick }) {
  const results = measure({
    floor: parseFloor(),
    frame: tuicast("frame", LONG_CAST),
    png: tuicast("png", LONG_CAST, ...PICTURE, "-o", scratchPath("end.png")),
    long: gif(LONG_CAST, "long.gif"),
    captioned: gif(LONG_CAST, "captioned.gif", ...OVERLAYS),
    log: gif(logCast(), "log.gif"),
  });
  if (quick) return [...mainRows(results), ...logRows(results), ...overlayRows(results, quick)];
  const { long } = results;
  return [
    ...mainRows(results),
    ...logRows(results),
    gifsicleRow(),
    gifencRow(results.floor),
    ...lengthRows(long),
    ...overlayRows(results, quick),
    ...trueColorRows(),
    ...baselineRows(long),
  ];
}
