import { frameText } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "../../../test/helpers/bundle.ts";
import { castFile } from "../../../test/helpers/cli.ts";
import {
  EventScanner,
  frameAt,
  framesOf,
  locate,
  locateAll,
  locateIn,
  openRecording,
  outlineOf,
  parsePosition,
  recordingOf,
} from "./index.ts";

const show = (text) => `\x1b[H\x1b[2J${text}`;
const cast = castFile("12x2", [
  [0.5, "o", "\x1b[?1049h"],
  [1, "o", show("one")],
  [2, "o", show("total: 2")],
  [2, "m", "build"],
  [3, "o", show("a, b..")],
  [3.5, "m", "1"],
  [4, "o", show("four")],
  [4.5, "m", "bundle"],
  [7, "o", show("final")],
  [7.4, "o", show("")],
  [7.5, "o", "\x1b[?1049lbye"],
  [8, "x", "0"],
]);
const calls = [
  toolCall("read", { end: 1 }),
  toolCall("shell", { end: 2.5 }),
  toolCall("shell", { status: "unfinished" }),
];
const sessions = [
  sessionOf([turnOf("go", calls)]),
  sessionOf([turnOf("sub", [toolCall("grep")])], { parentId: "ses_1" }),
];
const turns = [
  { prompt: 1, start: 1.5, end: 3 },
  { prompt: 3.5, start: 3.8, end: 4.2 },
];
const plain = await openRecording(cast);
const bundle = await openRecording(await bundleFile(cast, { manifest: { end: 5, turns }, sessions }));

async function allFrames(recording) {
  const frames = [];
  for await (const frame of framesOf(recording)) frames.push(frame);
  return frames;
}

/** The text at a position, which must be the same whether the frames stream past or are in memory. */
async function textAt(recording, at) {
  const streamed = await locate(recording, at);
  const [frames, outline, shown] = [await allFrames(recording), await outlineOf(recording), new Map()];
  const events = new EventScanner(recording.run, (event, moment) => shown.set(event, moment));
  for (const frame of frames) events.see(frame);
  events.finish(outline.duration);
  const store = {
    length: frames.length,
    isComplete: true,
    frame: (number) => frames[number],
    timeOf: (number) => frames[number].time,
    momentOf: (event) => shown.get(event),
  };
  const held = locateIn(store, parsePosition(at), recording, outline);
  expect([held.time, held.frame.number]).toEqual([streamed.time, streamed.frame.number]);
  return frameText(streamed.frame);
}

describe.each([
  ["a plain cast", plain],
  ["a bundle", bundle],
])("in %s", (_, recording) => {
  test.each([
    ["0", ""],
    ["1.999", "one"],
    ["2", "total: 2"],
    ["0:03", "a, b.."],
    ["8", "bye"],
    ["50%", "four"],
    ["100%", "bye"],
    ["frame:2", "one"],
    ["frame:2+1s", "total: 2"],
    ["start", "one"],
    ["last", "bye"],
    ["last-1s", "four"],
    ["marker:build", "total: 2"],
    ["marker:BUN", "four"],
    ["marker:1", "total: 2"],
    ['marker:"1"', "a, b.."],
    ["marker:build-1s", "one"],
    ["text:total", "total: 2"],
    ['text:"a, b.."', "a, b.."],
    ["text:/^f.u/", "four"],
    ["text:four-0.5s", "a, b.."],
    ["start-1h", ""],
    ["start+1h", "bye"],
  ])("%s shows %j", async (at, text) => expect(await textAt(recording, at)).toBe(text));

  test.each([
    ["8.001", "the recording is 8 s long"],
    ["frame:99", "the recording has 8 frames"],
    ["marker:4", "the recording has 3 markers"],
    ["marker:bu", 'it fits several markers: "build", "bundle"'],
    ["marker:deploy", 'the markers are "build", "1", "bundle"'],
    ["text:absent", "no frame shows that text"],
  ])("%s is refused with what there is", async (at, cause) => {
    await expect(locate(recording, at)).rejects.toThrow(`${recording.name}: no position "${at}": ${cause}`);
  });
});

test.each([
  ["end", "four"],
  ["prompt:1", "one"],
  ["turn:1", "a, b.."],
  ["turn:2", "four"],
  ["turn:2-2s", "total: 2"],
  ["tool:1", "total: 2"],
  ["tool:shell", "a, b.."],
  ["tool:2+1s", "four"],
])("in a bundle, %s shows %j", async (at, text) => expect(await textAt(bundle, at)).toBe(text));

test.each([
  [plain, "turn:1", "a plain cast has no turns"],
  [plain, "tool:1", "no record of tool calls"],
  [bundle, "prompt:3", "the recording has 2 turns"],
  [bundle, "tool:grep", 'the record has 3 tool calls: "read", "shell"'],
  [bundle, "tool:3", "that call did not finish"],
  [recordingOf({ ...bundle, manifest: { ...bundle.manifest, source: {} } }), "turn:1", "a reshoot"],
])("a position that needs the record says what is missing (%#)", async (recording, at, cause) => {
  await expect(locate(recording, at)).rejects.toThrow(cause);
});

test.each([
  ["the screen before the wipe", ["\x1b[?1049hTUI", show(""), "\x1b[?1049lbye", "!"], "TUI"],
  ["the last frame if the shell went on", ["\x1b[?1049hTUI", "\x1b[?1049lbye", "!", "!"], "bye!!"],
  ["the last frame with no alternate screen", ["a", "b"], "ab"],
  ["an update that was never closed", ["a", "\x1b[?2026hb"], "ab"],
  ["blank in an empty recording", [], ""],
])("end is %s", async (_, events, text) => {
  expect(await textAt(await openRecording(castFile("9x2", events)), "end")).toBe(text);
});

test("many positions are resolved together, in the order given", async () => {
  const moments = await locateAll(plain, ["end", "text:one+1s", "0.75"].map(parsePosition));
  expect(moments.map(({ time, frame }) => [time, frameText(frame)])).toEqual([
    [7, "final"],
    [2, "total: 2"],
    [0.75, ""],
  ]);
});

test("a resize is followed", async () => {
  const frames = await allFrames(await openRecording(castFile("4x2", [[1, "r", "8x2"], "12345678"])));
  expect(frames.map((frame) => `${frame.cols} ${frameText(frame)}`)).toEqual(["4 ", "8 ", "8 12345678"]);
});

test("one long event makes one frame, however large the screen", async () => {
  const frames = await allFrames(await openRecording(castFile("1000x500", ["🚀".repeat(400)])));
  expect(frames.map(frameText)).toEqual(["", "🚀".repeat(400)]);
});

test("a number of seconds is a position too", async () => {
  expect(frameText(await frameAt(plain, 2.5))).toBe("total: 2");
});
