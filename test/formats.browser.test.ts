// WebP and video, as Chromium decodes and plays them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderPng, renderVideo, renderWebp } from "@tuicast/render";
import { frameAt, openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { plasmaCast } from "../scripts/plasma.mjs";
import { SPECIMEN } from "../scripts/specimen.mjs";
import { CHROMIUM, openPage } from "./helpers/browser.ts";
import { castFile, recordingPath, scratch, scratchFile } from "./helpers/cli.ts";
import { decodePng } from "./helpers/pictures.ts";
import { hasProgram } from "./helpers/programs.ts";

const HIDE = "\x1b[?25l";
const EVERYTHING = { select: "0..last", keepWaits: true, idleTimeLimit: 1e6 };
const dataUrl = (type, bytes) => `data:${type};base64,${bytes.toString("base64")}`;

async function pageWith(body) {
  const path = join(scratch(), "page.html");
  // `openPage` waits for a player's rows.
  writeFileSync(path, `<body style="margin:0;background:#08f"><div class="rows"><div></div></div>${body}`);
  return (await openPage(path)).page;
}

/** A WebP, and the frames that it was drawn from. */
async function webpOf(cast, options) {
  const [recording, path, frames] = [await openRecording(cast), join(scratch(), "out.webp"), []];
  const result = await renderWebp(recording, path, { ...EVERYTHING, ...options, onFrame: (one) => frames.push(one) });
  const pngOf = async (frame) => dataUrl("image/png", await renderPng(frame, { ...options, recording }));
  return { result, frames, pngOf, url: dataUrl("image/webp", readFileSync(path)) };
}

/** Runs in the page. For each still, how many bytes differ from the WebP's frame at that many seconds. */
async function differences({ url, stills }) {
  const decoderOf = async (url) => {
    const data = Uint8Array.from(atob(url.split(",")[1]), (char) => char.charCodeAt(0));
    const decoder = new ImageDecoder({ data, type: /image\/\w+/.exec(url)[0] });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    return decoder;
  };
  const bytesOf = (image) => {
    const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.displayWidth, image.displayHeight).data;
  };
  const webp = await decoderOf(url);
  const { frameCount, repetitionCount } = webp.tracks.selectedTrack;
  const wrong = [];
  let end = 0;
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await webp.decode({ frameIndex });
    end += image.duration;
    while (stills[wrong.length]?.seconds * 1e6 < end) {
      const [got, wanted] = [image, (await (await decoderOf(stills[wrong.length].url)).decode()).image].map(bytesOf);
      wrong.push(got.length === wanted.length ? got.filter((byte, at) => byte !== wanted[at]).length : "size");
    }
    image.close();
  }
  return { wrong, frames: frameCount, duration: end / 1e6, loops: repetitionCount > 0 };
}

const recoloured = () =>
  castFile("12x3", [`${HIDE}a`, "\x1b]11;#f0e0d0\x07b", "\x1b]2;title\x07", "\x1b]11;#204060\x07\r\nc", "\x1b[2Jd"]);

describe.runIf(hasProgram(CHROMIUM))("a WebP", () => {
  test.each([
    ["a real run", () => recordingPath("opencode/v2-permission.cast"), 25, { fontSize: 7, padding: 3, fpsCap: 10 }],
    ["every kind of glyph", () => scratchFile("specimen.cast", SPECIMEN), 1, {}],
    ["true colour", () => scratchFile("plasma.cast", plasmaCast({ cols: 30, rows: 9, frames: 3, text: "ab" })), 1, {}],
    ["a window that changes colour", recoloured, 1, { window: true }],
    ["a window on a transparent surround", recoloured, 1, { window: true, background: "transparent", scale: 1.5 }],
    ["a window on a colour", recoloured, 1, { window: true, background: "teal", loop: false }],
  ])("of %s equals the PNG of each moment", async (_, cast, every, options) => {
    const { result, frames, pngOf, url } = await webpOf(cast(), options);
    // A frame that follows another within 11 ms is put off, so each is looked at just after that.
    const lasts = (frame, index) => !(frames[index + 1]?.time - frame.time < 0.013);
    const sampled = frames.filter(lasts).filter((_, index, all) => index % every === 0 || index === all.length - 1);
    const stills = [];
    for (const frame of sampled) stills.push({ seconds: frame.time + 0.012, url: await pngOf(frame) });
    expect(await (await pageWith("")).evaluate(differences, { url, stills })).toEqual({
      wrong: stills.map(() => 0),
      frames: result.frames,
      duration: result.duration,
      loops: options.loop ?? true,
    });
    expect(result.duration).toBeCloseTo(frames.at(-1).time + 3, 2);
  });

  test("plays in an <img>, and stops on the PNG of the end, with the page behind its corners", async () => {
    const { frames, pngOf, url } = await webpOf(recoloured(), { window: true, loop: false, speed: 10 });
    const still = await pngOf(frames.at(-1));
    const png = decodePng(Buffer.from(still.split(",")[1], "base64"));
    const page = await pageWith(`<img src="${url}"><br><img src="${still}">`);
    const shot = async (index) => decodePng(await page.locator("img").nth(index).screenshot());
    const wanted = await shot(1);
    // Chromium's two decoders round differently when they multiply by alpha.
    const allowed = (at) => Number(png.data[at | 3] % 255 !== 0);
    const wrongBytes = ({ data }) => data.filter((byte, at) => Math.abs(byte - wanted.data[at]) > allowed(at)).length;
    await expect.poll(async () => wrongBytes(await shot(0)), { timeout: 60_000 }).toBe(0);
    expect(wanted.at(0, 0)).toBe(0x0088ff);
  });
});

describe.runIf(hasProgram(CHROMIUM) && hasProgram("ffmpeg"))("a video", () => {
  test.each(["mp4", "webm"])("as .%s seeks to any moment of a pause, and plays to its end", async (extension) => {
    const fill = (time, color) => [time, "o", `${HIDE}\x1b[${color}m\x1b[2J`];
    const recording = await openRecording(castFile("8x3", [fill(0, 41), fill(4, 42), fill(4.1, 44), fill(9, 47)]));
    const path = join(scratch(), `out.${extension}`);
    await renderVideo(recording, path, EVERYTHING);
    const page = await pageWith(`<video muted src="${dataUrl(`video/${extension}`, readFileSync(path))}"></video>`);
    const times = [8.99, 0.5, 11.9, 3.99, 4.05, 6.5, 9.01];
    const wanted = [];
    for (const time of times) {
      const { data, width } = decodePng(await renderPng(await frameAt(recording, String(Math.min(time, 9)))));
      wanted.push([...data.subarray(4 * (40 * width + 40)).subarray(0, 4)]);
    }
    const { colors, duration } = await page.locator("video").evaluate(
      async (video, { times, wanted }) => {
        const event = (name) => new Promise((done) => video.addEventListener(name, done, { once: true }));
        if (video.readyState < 2) await event("loadeddata");
        const context = new OffscreenCanvas(8, 8).getContext("2d");
        const colors = [];
        const shown = () => {
          context.drawImage(video, -40, -40);
          return [...context.getImageData(0, 0, 1, 1).data];
        };
        for (const [index, time] of times.entries()) {
          video.currentTime = time;
          await event("seeked");
          // On a busy machine the picture can trail the event. The video is paused, so a wrong one would stay wrong.
          const isBehind = () => shown().some((byte, at) => Math.abs(byte - wanted[index][at]) >= 5);
          for (let tries = 0; tries < 100 && isBehind(); tries++) await new Promise((done) => setTimeout(done, 50));
          colors.push(shown());
        }
        video.playbackRate = 8;
        await Promise.all([video.play(), event("ended")]);
        return { colors, duration: video.duration };
      },
      { times, wanted },
    );
    const near = wanted.map((color) => color.map((byte) => expect.closeTo(byte, -1)));
    expect([colors, duration]).toEqual([near, expect.closeTo(12, 2)]);
  });
});
