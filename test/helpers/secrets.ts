import { createHash } from "node:crypto";
import { readBytes } from "@tuicast/bundle/file";
import { framesOf, openRecording } from "@tuicast/replay";
import { rowSpans, spanSgr } from "@tuicast/terminal";
import { expect, onTestFinished, vi } from "vitest";

// Made-up keys are built when the tests run, so that no file holds anything that a secret scanner would report.

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Random-looking text that is the same for the same seed. */
export function noise(seed, length, alphabet = `${LETTERS}0123456789`) {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed)).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

const made = (prefix, body) => ({ body, key: prefix + body });

export const githubKey = (seed = 1) => made("ghp_", noise(seed, 36));
export const anthropicKey = (seed = 2) => made("sk-ant-api03-", `${noise(seed, 40)}-${noise(seed + 1, 52)}AA`);
export const gitlabKey = (seed = 4) => made("glpat-", noise(seed, 44));

export function privateKey(seed = 5, length = 420) {
  const body = `MII${noise(seed, length - 3, `${LETTERS}0123456789+/`)}`;
  const edge = (word) => ["-----", word, " RSA PRIVATE", " KEY-----"].join("");
  return { body, lines: [edge("BEGIN"), ...body.match(/.{1,64}/g), edge("END")] };
}

/** The runs of `length` characters of a secret that a text holds. */
export function tracesIn(text, secret, length = 8) {
  const runs = Array.from({ length: secret.length - length + 1 }, (_, at) => secret.slice(at, at + length));
  return runs.filter((run) => text.includes(run));
}

export async function allFrames(path) {
  const frames = [];
  for await (const frame of framesOf(await openRecording(path))) frames.push(frame);
  return frames;
}

export async function allEvents(path) {
  const events = [];
  for await (const batch of (await openRecording(path)).cast.events()) events.push(...batch);
  return events;
}

/** Every frame with its rows run together, and each stream as written and without its escape sequences. */
export async function everythingIn(path) {
  const screens = (await allFrames(path)).map(({ lines }) => lines.map(({ text }) => text).join(""));
  const events = await allEvents(path);
  const streams = [..."oim"].map((code) => events.flatMap((event) => (event.code === code ? event.data : [])).join(""));
  const printed = streams.map((text) => text.replace(/\x1b\[[0-?]*[ -/]*[@-~]/g, ""));
  const squeezed = [...new Set(screens), ...printed].map((text) => text.replace(/[\s\u2500-\u259f]/g, ""));
  return [...streams, ...squeezed].join("\n");
}

const lastAtEachTime = (frames) => frames.filter(({ time }, index) => frames[index + 1]?.time !== time);
const styles = (line) => rowSpans(line).flatMap((span) => Array(span.width).fill(spanSgr(span)));

/** Checks that a copy differs by masks alone, and returns the texts that they hide. */
export async function hiddenTexts(original, copy) {
  const copies = await allFrames(copy);
  const hidden = new Set();
  const compared = new Map();
  for (const frame of lastAtEachTime(await allFrames(original))) {
    const twin = copies.findLast(({ time }) => time <= frame.time);
    const state = ({ cols, rows, cursor, alternateScreen }) => [cols, rows, cursor.visible && cursor, alternateScreen];
    expect(state(twin)).toEqual(state(frame));
    for (const [row, line] of frame.lines.entries()) {
      const other = twin.lines[row];
      if (compared.get(line) === other) continue;
      compared.set(line, other);
      expect(styles(other).join()).toBe(styles(line).join());
      let run = "";
      for (let col = 0; col <= line.cols; col++) {
        if (col < line.cols && line.chars(col) !== other.chars(col)) {
          expect(other.chars(col), `at ${frame.time} s: "${line.text}" became "${other.text}"`).toBe("*");
          run += line.chars(col);
        } else if (run) {
          hidden.add(run);
          run = "";
        }
      }
    }
  }
  return [...hidden];
}

export async function membersOf(path) {
  const { manifest, member } = await openRecording(path);
  const members = { "manifest.json": Buffer.from(JSON.stringify(manifest)) };
  for (const name of Object.keys(manifest.members)) members[name] = await readBytes(await member(name));
  return members;
}

/** The frames, every member's bytes, and what all base64 in them decodes to. */
export async function wholeBundle(path) {
  const raw = Object.values(await membersOf(path)).map((bytes) => bytes.toString("latin1"));
  const decoded = raw
    .join("\n")
    .match(/[A-Za-z0-9+/]{12,}/g)
    .map((run) => Buffer.from(run, "base64").toString("latin1"));
  return [await everythingIn(path), ...raw, ...decoded].join("\n");
}

export function asUser(name, home = `/home/${name}`) {
  vi.stubEnv("HOME", home);
  vi.stubEnv("USERPROFILE", home);
  vi.stubEnv("USER", name);
  onTestFinished(() => vi.unstubAllEnvs());
}
