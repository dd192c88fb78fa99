import { EventScanner, framesOf, locate, openRecording, outlineOf, recordingOf } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { castFile, json } from "../../../test/helpers/cli.ts";
import { manualClock } from "../../../test/helpers/manual-clock.ts";
import { call, manifest, message, session, turn } from "../../../test/helpers/records.ts";
import { clockText, KeyTable, Player, sectionsOf, turnLabel } from "./index.ts";

/** A player on the first `loaded` frames of a cast, by default all. `load` gives it more. */
async function opened(events, { parts, notes, overlays, loaded, clock = manualClock(), ...options } = {}) {
  const path = castFile("20x3", events);
  const recording = recordingOf({ ...(await openRecording(path)), ...parts });
  const frames = [];
  for await (const frame of framesOf(recording)) frames.push(frame);
  const shown = new Map();
  const scanner = new EventScanner(recording.run, (event, moment) => shown.set(event, moment));
  const source = {
    name: recording.name,
    run: recording.run,
    outline: await outlineOf(recording),
    notes,
    overlays,
    length: 0,
    frame: (number) => frames[number],
    timeOf: (number) => frames[number].time,
    momentOf: (event) => shown.get(event),
  };
  const notices = [];
  const player = new Player(source, { clock, onNotice: ({ text }) => notices.push(text), ...options });
  const load = (count = frames.length) => {
    while (source.length < count) scanner.see(frames[source.length++]);
    source.isComplete = count === frames.length;
    if (source.isComplete) scanner.finish(source.outline.duration);
    player.catchUp();
  };
  load(loaded);
  const table = new KeyTable(player, {});
  /** What `read` gives after each key; by default the time. */
  const press = (keys, read = () => player.moment.time) =>
    [...keys].map((key) => {
      expect(table.press(key), key).toBe(true);
      clock.run(0);
      return read();
    });
  return { player, path, recording, clock, notices, load, press };
}

const shell = (command, start, end, more) => call("shell", { command }, start, end, more);
const recordOf = (...turns) => ({ sessions: [session(turns)] });
const COUNTING = Array.from({ length: 20 }, (_, index) => `\r${index + 1}`);

/** Three calls whose results show a second after the record has them. The first two fail, and show in one frame. */
const LATE_EVENTS = ["go\r\n", "⠋ working", [4, "o", "\rfirst\x1b[K\r\nsecond"], [8, "o", "\r\nthird"], [10, "o", "!"]];
const lateRun = (more) => ({
  manifest: manifest({ turns: [{ prompt: 0.5, start: 1, end: 9 }], ...more }),
  record: recordOf(
    turn("go", { start: 1, end: 9 }, [
      message([
        shell("a", 2, 2.9, { output: "first", exitCode: 1 }),
        shell("b", 2, 3, { output: "second", exitCode: 2 }),
        shell("c", 6, 7, { output: "third" }),
      ]),
    ]),
  ),
});

describe("the list of entries", () => {
  const observed = {
    dialogs: [{ time: 6.2, end: 6.5, kind: "permission", text: "run c?", answer: "allow" }],
    retries: [{ time: 4, attempt: 2, status: 429, message: "slow down", wait: 1 }],
    ended: "killed",
    reason: "by a signal",
    end: 10,
  };

  test("has dialogs, retries and a cut-off in their places, and each is the current one only while it lasts", async () => {
    const { player } = await opened(LATE_EVENTS, { parts: lateRun(observed) });
    expect(player.entries.map(({ text }) => text).slice(2)).toEqual([
      "b",
      "attempt 2 (429): slow down",
      "c",
      "permission (allow): run c?",
      "killed: by a signal",
    ]);
    const kinds = ["6.3", "6.7", "retry:1", "error:3"].map((position) => {
      player.goTo(position);
      return player.entry.kind;
    });
    expect(kinds).toEqual(["dialog", "tool", "retry", "error"]);
  });

  test("is searched with its statuses, and each key counts that is pressed before the search is done", async () => {
    const { player, clock } = await opened(LATE_EVENTS, { parts: lateRun(observed) });
    player.find("/exit \\d|429|signal/");
    for (const direction of [1, 1, 1, 1, -1]) player.jumpToHit(direction);
    clock.run(0);
    expect([player.search.hits.length, player.entry.kind]).toEqual([4, "retry"]);
  });
});

describe("playing", () => {
  const WAITING = [1, 2, 600, 601, 602].map((time) => [time, "o", "x"]);

  test("keeps time, skips idle time, stops at the out mark and leaves no timer", async () => {
    const { player, clock, press } = await opened(WAITING, { speed: 2, idleTimeLimit: 2 });
    player.goTo("601.5");
    player.playhead.markRange("out");
    press(["home", " "]);
    clock.run(1000);
    expect(player.moment.time).toBeCloseTo(3);
    clock.run(2000);
    expect([player.moment.time, player.playhead.isPlaying, clock.timers.size]).toEqual([601.5, false, 0]);
    expect(press(" ")).toEqual([1]);
  });

  test("sits through a pause until told to skip, and does not catch up after a stall", async () => {
    const { player, clock, press } = await opened(WAITING);
    press(["home", " "]);
    clock.run(5000);
    clock.stall(60_000);
    clock.runNext();
    expect(player.moment.time).toBeCloseTo(6.5);
    player.toggleIdleSkipping();
    clock.runNext();
    expect(player.moment.time).toBe(600);
  });

  test("stops once before a TUI wipes its screen, and so does a seek", async () => {
    const { player, clock, press } = await opened(["\x1b[?1049hone", " two", "\x1b[?1049l"]);
    press(" ");
    clock.run(9000);
    expect([player.moment.time, clock.timers.size]).toEqual([2, 0]);
    expect(press([" ", "right", "right"])).toEqual([1, 2, 3]);
    expect(clock.timers.size).toBe(0);
  });

  test("goes on after a seek, and pauses after a step or a jump", async () => {
    const { player, press } = await opened(COUNTING);
    const keys = [" ", "right", "5", ".", " ", "home"];
    expect(press(keys, () => player.playhead.isPlaying)).toEqual([true, true, true, false, true, false]);
  });

  test("changes speed by steps, from one that is not a step too", async () => {
    const { player, press } = await opened(COUNTING, { speed: 3 });
    expect(press("+=-------", () => player.playhead.speed)).toEqual([4, 8, 4, 2, 1.5, 1, 0.5, 0.25, 0.1]);
    expect(press("-", () => player.playhead.speed)).toEqual([0.1]);
  });
});

describe("moving", () => {
  test("each key goes where its help says", async () => {
    const { press } = await opened(COUNTING);
    const keys = ["end", "left", "shift+left", ",", "home", ".", "right", "shift+right", "9", "0", ","];
    expect(press(keys)).toEqual([20, 15, 13, 12, 1, 2, 7, 9, 18, 0, 0]);
  });

  test("a range cannot be backward", async () => {
    const { player } = await opened(COUNTING);
    const marked = [
      ["5", "in"],
      ["9", "out"],
      ["12", "in"],
    ].map(([at, side]) => {
      player.goTo(at);
      player.playhead.markRange(side);
      return [player.playhead.range.in?.time, player.playhead.range.out?.time];
    });
    expect(marked).toEqual([
      [5, undefined],
      [5, 9],
      [12, undefined],
    ]);
  });

  test("the playhead's position leads back to its frame, also where frames share a time", async () => {
    const { player, recording } = await opened(["a", [2, "o", "b"], [2, "o", "c"], [2.0004, "o", "d"], [3, "o", "e"]]);
    const positions = [];
    for (const at of ["0", "1.23456", "frame:2", "2.0002", "last"]) {
      player.goTo(at);
      positions.push(player.position);
      expect((await locate(recording, player.position)).frame.number).toBe(player.moment.frame.number);
    }
    expect(positions).toEqual(["0", "1.235", "frame:2", "2.0002", "frame:5"]);
  });

  test("a bad position is a notice, and moves nothing", async () => {
    const { player, notices } = await opened(COUNTING);
    for (const at of ["3", "frame:99", "nowhere"]) player.goTo(at);
    expect(notices).toEqual(['no position "frame:99": the recording has 20 frames', expect.stringMatching(/^bad pos/)]);
    expect(player.moment.time).toBe(3);
  });
});

describe("jumps", () => {
  test.for([
    ["a failed call", {}, 2],
    ["a run that was cut short, with no end", { ended: "killed" }, 3],
  ])("the Nth stop of e is error:N, up to %s", async ([, ending, count]) => {
    const { player, recording, press } = await opened(LATE_EVENTS, { parts: lateRun(ending) });
    player.goTo("end");
    for (const number of Array.from({ length: count + 1 }, (_, index) => (index % count) + 1)) {
      press("e");
      const { time, frame } = await locate(recording, `error:${number}`);
      expect([player.errors.indexOf(player.mark) + 1, player.moment.time, player.moment.frame.number]).toEqual([
        number,
        time,
        frame.number,
      ]);
    }
    expect([player.moment.time, player.entry.text]).toEqual([4, "a"]);
  });

  test("e and E go on from the error that a position or a walk led to, and else from the playhead", async () => {
    const { player, press } = await opened(LATE_EVENTS, { parts: lateRun({ ended: "killed", end: 9.5 }) });
    const after = (at, key) => {
      player.goTo(at);
      return press(key, () => player.errors.indexOf(player.mark) + 1)[0];
    };
    expect([after("error:1", "e"), after("tool:2", "E"), after("5", "e"), after("5", "E")]).toEqual([2, 1, 3, 2]);
  });

  test("e and E go round the failed calls of a record without times, as in a reshoot", async () => {
    const calls = [1, 0, 1, 1, 0].map((exitCode) => shell("x", undefined, undefined, { exitCode }));
    const { player, press } = await opened(COUNTING, { parts: { record: recordOf(turn("go", {}, [message(calls)])) } });
    player.goTo("end");
    expect(press("eeeeEE", () => player.entry.call.number)).toEqual([1, 3, 4, 1, 4, 3]);
  });

  test("[ and ] stop where marks are shown, markers among them, and say when there is no more", async () => {
    const { player, notices, press } = await opened(LATE_EVENTS.toSpliced(3, 0, [5, "m", "half"]), {
      parts: lateRun(),
    });
    const stops = press("]]]]][[", () => `${player.moment.time} ${player.mark.kind}`);
    expect(stops).toEqual(["2 turn", "4 error", "5 marker", "8 tool", "8 tool", "5 marker", "4 error"]);
    expect(notices).toEqual(["No later event."]);
    player.goTo("last");
    expect(player.mark.label).toBe("shell: c");
  });

  test("an entry stays the current one until the playhead moves", async () => {
    const { player, press } = await opened(LATE_EVENTS, { parts: lateRun() });
    const walked = [1, 1, 1, 9, -2].map((count) => {
      player.walk(count);
      return `${player.entry.text} ${player.moment.time}`;
    });
    expect(walked).toEqual(["go 2", "a 4", "b 4", "c 8", "a 4"]);
    expect(press(".", () => player.entry.text)).toEqual(["c"]);
  });
});

describe("while frames are loading", () => {
  test.for([
    ["a position", (player) => player.goTo("text:third"), 8],
    ["a seek", (player) => player.seekBy(6.5), 8.5],
    ["a share", (player) => player.seekToShare(0.9), 9],
    ["an entry", (player) => player.walk(9), 8],
    ["an error", (player) => player.jumpToError(1), 4],
    ["an event", (player) => player.jumpToEvent(1), 4],
    ["a match", (player) => player.find("second") && player.jumpToHit(1), 4],
  ])("the move to %s waits for its moment, unless another move comes first", async ([, move, time]) => {
    for (const isCancelled of [false, true]) {
      const { player, clock, load } = await opened(LATE_EVENTS, { parts: lateRun(), loaded: 3 });
      player.goTo("frame:2");
      move(player);
      clock.run(0);
      expect([player.moment.time, typeof player.awaited]).toEqual([2, "string"]);
      if (isCancelled) player.step(-1);
      load();
      clock.run(0);
      expect([player.moment.time, player.awaited]).toEqual([isCancelled ? 1 : time, undefined]);
    }
  });

  test("a search begun on the way to the end goes to its first hit, however far loading had got", async () => {
    const { player, clock, load } = await opened(COUNTING, { loaded: 9 });
    player.goTo("end");
    player.find("2");
    player.jumpToHit(1);
    load();
    clock.run(0);
    expect(player.moment.time).toBe(2);
  });

  test("e counts its presses from the first error", async () => {
    const { player, press, load } = await opened(LATE_EVENTS, { parts: lateRun(), loaded: 3 });
    press(["end", "e", "e"]);
    load();
    expect([player.entry.text, player.moment.time]).toEqual(["b", 4]);
  });
});

describe("search", () => {
  test.for([String.raw`/h\p{L}llo/`, "user$ "])("for %s finds the frames that grep finds", async (typed) => {
    const screens = ["héllo", "user$ ", "h-llo user", "user$ ls", "hello"].map((text) => `\x1b[2J\x1b[H${text}`);
    const { player, path, clock } = await opened(screens);
    player.find(typed);
    clock.run(0);
    const found = player.search.hits.map(({ frameNumber }) => frameNumber);
    expect(found).toHaveLength(2);
    expect(found).toEqual((await json(["grep", typed, path])).map(({ frame }) => frame));
  });

  test.for([
    ["café au", 1],
    ["CAFÉ", 0],
    ["Lait", 1],
    ["/^done$/", 1],
    ["command: brew", 1],
    ["/z*/", 0],
  ])("for %s in the record, as it is seen, finds %i", async ([typed, count]) => {
    const calls = [shell("brew", 1, 2, { output: "Cafe\u0301\u00a0au Lait\r\ndone\r\n" })];
    const { player, clock } = await opened(["x"], { parts: { record: recordOf(turn("go", {}, [message(calls)])) } });
    player.find(typed);
    clock.run(0);
    expect(player.search.hits).toHaveLength(count);
  });

  test("n and N go round the hits of frames and record, and opening a hit's entry keeps the place", async () => {
    const { player, press, notices } = await opened(LATE_EVENTS, { parts: lateRun() });
    const place = () => `${player.moment.time} ${player.target.entry?.text ?? "screen"}`;
    player.find("/second|third/");
    expect(press("nn", place)).toEqual(["4 screen", "4 b"]);
    player.jumpTo(player.entry);
    expect(press("nnnN", place)).toEqual(["8 screen", "8 c", "4 screen", "8 c"]);
    player.find("absent");
    press("nn");
    expect(player.find("/(/")).toBe(false);
    expect(notices).toEqual([
      '"absent" is in no frame, nor in the record.',
      "Press / to search.",
      expect.stringContaining("bad pattern"),
    ]);
  });

  test("works in slices, and leaves no timer when it is ended", async () => {
    const { player, clock } = await opened(COUNTING, { clock: manualClock({ costOfNow: 1 }) });
    player.find("20");
    clock.runNext();
    expect([player.search.hits, clock.timers.size]).toEqual([undefined, 1]);
    while (clock.runNext());
    expect(player.search.hits).toHaveLength(1);
    player.find("19");
    player.endSearch();
    expect(clock.timers.size).toBe(0);
  });
});

describe("what a view shows", () => {
  test("an unknown cost is absent, and a continued session's earlier turn has no number", async () => {
    const reply = (more) => [message([{ type: "text", text: "ok" }], { cost: undefined, ...more })];
    const record = recordOf(turn("old", {}, reply()), turn("new", { start: 1, end: 2 }, reply({ start: 1, end: 2 })));
    const { player } = await opened(COUNTING, { parts: { record } });
    player.goTo("end");
    expect(player.spent).toEqual({ tokens: 110, cost: undefined });
    expect(player.entries.map((entry) => turnLabel(entry))).toEqual([
      "earlier turn",
      "earlier turn",
      "turn 1",
      "turn 1",
    ]);
  });

  test("a call has its input, and its output or its error", () => {
    const sections = (more) =>
      sectionsOf({ call: shell("ls", 1, 2, more) }).map(({ title, text }) => `${title} ${text}`);
    expect(sections({ output: "a" })).toEqual(["Input command: ls", "Output a"]);
    expect(sections({ error: "denied" })).toEqual(["Input command: ls", "Error denied"]);
  });

  test("a view has keys and help for the actions that it has, and for no others", async () => {
    const { player } = await opened(COUNTING);
    const done = [];
    const table = new KeyTable(player, { toggleRecord: () => done.push("r") });
    const help = table.groups.flatMap(({ bindings }) => bindings.map(({ help }) => help));
    expect(help.filter((text) => /record:|hide|GIF|mark in/.test(text))).toEqual(["show or hide the record"]);
    expect([["r", "tab", "i", "g"].map((key) => table.press(key)), done]).toEqual([[true, false, false, false], ["r"]]);
  });

  test("the clock keeps one width for a recording", () => {
    const texts = [clockText(59.99), clockText(8.2, 700), clockText(61, 4000), clockText(3725.5)];
    expect(texts).toEqual(["0:59.9", "00:08.2", "0:01:01.0", "1:02:05.5"]);
  });
});

describe("notes and overlays", () => {
  const events = [
    [1, "o", "one"],
    [2, "m", "build"],
    [4, "m", "note: in the cast"],
    [20, "o", " two"],
    [30, "o", "!"],
  ];
  const notes = [
    { time: 25, text: "late" },
    { time: 4, text: "in the manifest" },
  ];
  const texts = (player) => player.currentNotes.map(({ text }) => text);

  test("both kinds of note are stops among the events, and M goes round them", async () => {
    const { player, press } = await opened(events, { notes });
    expect(press("]]]", () => [player.moment.time, player.mark.kind])).toEqual([
      [2, "marker"],
      [4, "note"],
      [25, "note"],
    ]);
    player.goTo("end");
    expect(press("MMMM", () => player.foremostNote.text)).toEqual([
      "in the manifest",
      "in the cast",
      "late",
      "in the manifest",
    ]);
  });

  test("a note shows from its moment for a few seconds, and one past the end shows at the end", async () => {
    const { player } = await opened(events, { notes: [{ time: 99, text: "beyond" }] });
    const at = (position) => {
      player.goTo(position);
      return texts(player);
    };
    expect(["3.9", "4", "6", "8", "30"].map(at)).toEqual([[], ["in the cast"], ["in the cast"], [], ["beyond"]]);
  });

  test("M waits for the frames, and says so where there are no notes", async () => {
    const { player, press, load } = await opened(events, { notes: [notes[0]], loaded: 2 });
    press("M");
    expect(player.awaited).toBe("the next note");
    load();
    expect(player.moment.time).toBe(4);
    const bare = await opened(["a"]);
    bare.press("M");
    expect(bare.notices).toEqual(["This recording has no notes."]);
  });

  test("a search finds notes, captions once each, and a note that is added meanwhile", async () => {
    const overlays = [
      { time: 10, caption: "the wait" },
      { time: 11, caption: "the wait", keys: "Enter" },
    ];
    const { player, clock } = await opened(events, { overlays });
    player.find("the");
    player.goTo("22");
    expect(player.addNote("the new one")).toEqual({ time: 22, text: "the new one" });
    clock.run(0);
    const found = player.search.hits.map(({ time, note, caption }) => [time, note?.text ?? caption]);
    expect(found).toEqual([
      [4, "in the cast"],
      [10, "the wait"],
      [22, "the new one"],
    ]);
  });

  test("skipping waits stops for a caption and for a note, and goes on after them", async () => {
    const overlays = [{ time: 12, caption: "Read this" }, { time: 16 }];
    const { player, clock } = await opened(events, { overlays, idleTimeLimit: 0.5 });
    const seconds = { note: 0, caption: 0, all: 0 };
    player.goTo("1");
    player.togglePlay();
    for (; player.moment.time < 20; seconds.all += 0.1) {
      clock.run(100);
      if (player.overlay.caption) seconds.caption += 0.1;
      if (texts(player).length) seconds.note += 0.1;
    }
    expect([seconds.note, seconds.caption, seconds.all].map(Math.round)).toEqual([3, 4, 8]);
  });

  test("an overlay goes with the frame whose time was rounded down, and patterns that are not valid mark nothing", async () => {
    const highlights = ["/(/", "", `/${"(a|b)".repeat(40_000)}/`, "on", "ne", "two"];
    const { player } = await opened(events, { overlays: [{ time: 30 }, { time: 20.0004, highlights }] });
    const at = (position) => {
      player.goTo(position);
      return player.frames.overlays.cellsAt(player.moment);
    };
    expect(["1", "20", "30"].map(at)).toEqual([
      [],
      [
        { row: 0, col: 0, endCol: 3 },
        { row: 0, col: 4, endCol: 7 },
      ],
      [],
    ]);
  });
});
