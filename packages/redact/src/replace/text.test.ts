import { openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { replaceInMembers, replaceInText } from "./index.ts";
import { substitutesOf } from "./replacement.ts";
import { substituteInPieces } from "./text.ts";

const pairs = (...texts) => texts.map((text) => ({ old: text.split("=")[0], new: text.split("=")[1] }));

test.each([
  ["is literal and minds case", "a.c abc A.C", ["a.c=$&"], "$& abc A.C"],
  ["does not chain", "cat dog", ["cat=dog", "dog=cat"], "dog cat"],
  ["lets the longest win, wherever it starts", "abcd ab", ["ab=1", "bcd=2"], "a2 1"],
  ["reads through colours", "\x1b[31mal\x1b[0mice 3", ["alice=carol", "3=4"], "\x1b[31mca\x1b[0mrol 4"],
  ["finds an accent however it is composed", "Jose\u0301 José", ["José=Ana"], "Ana Ana"],
  ["takes emoji and CJK", "a 🚀 b", ["🚀=中文", "b=👩‍💻"], "a 中文 👩‍💻"],
  ["makes control characters harmless", "x", ["x=\x1b[2J\n\x07"], "␛[2J ␇"],
])("replacing %s", (_name, text, given, expected) => {
  expect(replaceInText(text, pairs(...given))).toBe(expected);
});

test("keys get their share of the new text, through a slip and when all is deleted again", () => {
  const typed = (keys, pair) => substituteInPieces([...keys], substitutesOf(pairs(pair)));
  expect(typed("alx\x7fice\r", "alice=bob")).toEqual([..."box\x7f", "", "b", "", "\r"]);
  expect(typed("alice\x7f\x7f", "alice=carol").join("")).toBe("carol\x7f\x7f");
});

test("a bundle's record, patch and database are replaced in", async () => {
  const { members } = await replaceInMembers(await openRecording("recordings/bugfix.tuicast"), pairs("sum.mjs=a.js"));
  for (const name of ["session.json", "session.db", "changes.patch"]) {
    expect(members.get(name).includes("sum.mjs"), name).toBe(false);
    expect(members.get(name).includes("a.js"), name).toBe(true);
  }
});

test("a short old text leaves ids and the format's own words alone", async () => {
  const recording = await openRecording("recordings/bugfix.tuicast");
  const { manifest, members } = await replaceInMembers(recording, pairs("e=3"));
  const [session] = JSON.parse(members.get("session.json")).sessions;
  expect(manifest.ended).toBe("completed");
  expect(session.id).toBe(recording.record.sessions[0].id);
  expect(session.turns[0].prompt).toBe(recording.record.sessions[0].turns[0].prompt.replaceAll("e", "3"));
});
