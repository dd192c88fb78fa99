import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findSecrets, redact } from "@tuicast/redact";
import { openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "./helpers/bundle.ts";
import { castFile, scratch } from "./helpers/cli.ts";
import { formsIn, survives } from "./helpers/secret-forms.ts";
import { allEvents } from "./helpers/secrets.ts";

const SEED = process.env.FUZZ_SEED ?? 1;
const [secret, innocent] = ["secret", "innocent"].map((name) =>
  formsIn(fileURLToPath(new URL(`fixtures/secrets/${name}-forms.txt`, import.meta.url)), SEED),
);

async function redacted(path, name) {
  const copy = join(scratch(), name);
  await redact(await openRecording(path), copy, { environment: {} });
  return copy;
}

/** Each gives the copy's path, and what became of each text. */
const ways = {
  async "printed one after another in a cast"(texts) {
    const events = texts.map((text) => `${text}\n`.replaceAll("\n", "\r\n"));
    const copy = await redacted(castFile("100x24", events), "copy.cast");
    return { copy, results: (await allEvents(copy)).map(({ data }) => data.replaceAll("\r\n", "\n").slice(0, -1)) };
  },
  async "as tool output in a record"(texts) {
    const sessions = [
      sessionOf([
        turnOf(
          "go",
          texts.map((output) => toolCall("shell", { output })),
        ),
      ]),
    ];
    const copy = await redacted(await bundleFile(castFile("9x1", []), { sessions }), "copy.tuicast");
    const [{ parts }] = (await openRecording(copy)).record.sessions[0].turns[0].messages;
    return { copy, results: parts.map(({ output }) => output) };
  },
};

test("the set has at least 150 forms of each sort", () => {
  expect(Math.min(secret.length, innocent.length)).toBeGreaterThanOrEqual(150);
});

/** The forms at the top of each file are the commonest, and none of them may fail. */
const [BASIC_SECRETS, BASIC_INNOCENTS] = [26, 12];

describe.each(Object.entries(ways))("%s", (_, through) => {
  test("98% of the secret forms are masked whole, and the copy has no finding", async () => {
    const { copy, results } = await through(secret.map(({ text }) => text));
    const missed = secret.filter((form, index) => survives(form, results[index])).map(({ form }) => form);
    expect(results).toHaveLength(secret.length);
    expect(secret.slice(0, BASIC_SECRETS).filter(({ form }) => missed.includes(form))).toEqual([]);
    expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(secret.length * 0.02);
    expect(await findSecrets(await openRecording(copy), { environment: {} })).toEqual([]);
  });

  test("at most 2% of the innocent forms change", async () => {
    const { results } = await through(innocent.map(({ text }) => text));
    const changed = results.filter((result, index) => result !== innocent[index].text);
    expect(results).toHaveLength(innocent.length);
    expect(results.slice(0, BASIC_INNOCENTS)).toEqual(innocent.slice(0, BASIC_INNOCENTS).map(({ text }) => text));
    expect(changed.length, changed.join("\n")).toBeLessThanOrEqual(innocent.length * 0.02);
  });
});
