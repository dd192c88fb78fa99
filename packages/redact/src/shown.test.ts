import { frameAt, openRecording } from "@tuicast/replay";
import { frameText, rowSpans, spanSgr } from "@tuicast/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bundleFile, sessionOf, turnOf } from "../../../test/helpers/bundle.ts";
import { castFile } from "../../../test/helpers/cli.ts";
import { allFrames, anthropicKey, githubKey } from "../../../test/helpers/secrets.ts";
import { knownSecrets, maskSecretsInText, quickScanForSecrets } from "./index.ts";

const { key, body } = githubKey();
const masked = `ghp_${"*".repeat(36)}`;
const CLEAR = "\x1b[2J\x1b[H";
const withKeyInRecord = (events, size = "60x3") =>
  bundleFile(castFile(size, events), { sessions: [sessionOf([turnOf(`use ${key}`, [])])] });

describe("a recording's known secrets", () => {
  test("are masked in a text that cuts or wraps them, with what the rules find there", async () => {
    const { maskText } = await knownSecrets(await openRecording(await withKeyInRecord([])));
    expect(maskText(`got "…${body.slice(9, 20)}"`)).toBe('got "…***********"');
    expect(maskText(`│ ${body.slice(0, 30)} │\n│ ${body.slice(30)}`)).toBe(`│ ${"*".repeat(30)} │\n│ ******`);
    expect(maskText(anthropicKey().key)).toMatch(/^sk-ant-api03-\*+$/);
  });

  test("are masked in a frame, which keeps its colours, its wraps and its other rows", async () => {
    const recording = await openRecording(await withKeyInRecord([`ok\r\n鍵 \x1b[1;31m${key}\x1b[m ok`], "30x4"));
    const frame = await frameAt(recording);
    const copy = (await knownSecrets(recording)).maskFrame(frame);
    const looks = ({ lines }) => lines.map((line) => [line.wrapped, ...new Set(rowSpans(line).map(spanSgr))]);
    expect(frameText(copy)).toBe(`ok\n鍵 ${masked.slice(0, 27)}\n${masked.slice(27)} ok`);
    expect(looks(copy)).toEqual(looks(frame));
  });
});

test("a key that is painted in pieces late in a long cast is masked in its frame, and then in texts", async () => {
  const pieces = [...key].map((char, col) => `\x1b[2;${col + 1}H${char}`).join("");
  const recording = await openRecording(castFile("60x3", [...Array(600).fill("log\r\n"), CLEAR + pieces]));
  const { maskFrame, maskText } = await knownSecrets(recording);
  expect([frameText(maskFrame(await frameAt(recording))), maskText(body.slice(9, 20))]).toEqual([
    `\n${masked}`,
    "*".repeat(11),
  ]);
});

test("a message is masked without a recording", () => {
  expect(maskSecretsInText(`bad key "${key}"`)).toBe(`bad key "${masked}"`);
});

test("a secret of the environment is masked in a message, and named by the quick scan", async () => {
  vi.stubEnv("DEPLOY_TOKEN", body);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(maskSecretsInText(`got ${body}`)).toBe(`got ${"*".repeat(36)}`);
  const recording = await openRecording(castFile("60x1", [body]));
  expect(await quickScanForSecrets(recording, { screen: "all" })).toEqual(["$DEPLOY_TOKEN"]);
});

describe("the quick scan", () => {
  test("names only what is shown, and knows part of a key from the record", async () => {
    const path = await withKeyInRecord(["clean", `${CLEAR}…${body.slice(20)}`, `${CLEAR}clean`]);
    const [recording, frames] = [await openRecording(path), await allFrames(path)];
    const finds = async (shown) => (await quickScanForSecrets(recording, shown)).join();
    expect(await finds({ screen: [frames[2].lines] })).toBe("GitHub key");
    expect(await finds({ screen: [frames[3].lines] })).toBe("");
    expect([await finds({ screen: "all" }), await finds({ record: true })]).toEqual(["GitHub key", "GitHub key"]);
    expect(await finds({})).toBe("");
  });

  test("knows part of a key from the output before", async () => {
    const recording = await openRecording(castFile("30x1", [key]));
    expect(await quickScanForSecrets(recording, { screen: [(await frameAt(recording)).lines] })).toEqual([
      "GitHub key",
    ]);
  });

  test("finds a key late in a long cast: printed whole in all of it, and painted in pieces on one screen", async () => {
    const filler = Array(45).fill(`${"lorem ipsum ".repeat(6)}\r`.repeat(1300));
    const pieces = [...anthropicKey().key].map((char, col) => `\x1b[5;${col + 1}H${char}`).join("");
    const recording = await openRecording(castFile("120x9", [...filler, `\n${key}`, CLEAR + pieces]));
    expect(await quickScanForSecrets(recording, { screen: "all" })).toEqual(["GitHub key"]);
    expect(await quickScanForSecrets(recording, { screen: [(await frameAt(recording)).lines] })).toEqual([
      "Anthropic key",
    ]);
  });
});
