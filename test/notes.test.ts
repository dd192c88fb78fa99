import { join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { castFile, json, output, scratch, tuicast } from "./helpers/cli.ts";
import { LONG_NOTE, notedBundle } from "./helpers/noted-bundle.ts";
import { sampleBundle } from "./helpers/sample-bundle.ts";
import { githubKey } from "./helpers/secrets.ts";

test("info lists each note in full, and says what a bundle was edited from", async () => {
  const path = await notedBundle();
  const text = await output(["info", path]);
  expect(text).toContain("edited       from long.tuicast\n");
  expect(text).toContain(`note         at 5s: ${LONG_NOTE}\nnote         at 12s: Why ask\n             twice?\n`);
  const { notes, edited } = await json(["info", path]);
  expect(notes).toEqual([
    { time: 5, text: LONG_NOTE },
    { time: 12, text: "Why ask\ntwice?" },
  ]);
  expect(edited).toEqual({ sources: [{ name: "long.tuicast", sha256: "0" }] });
  expect(await output(["info", await sampleBundle()])).not.toMatch(/^(note|edited)/m);
});

test("info shows a cast's note as a note and as text, and keeps it among the markers of its JSON", async () => {
  const path = castFile("20x3", [
    [1, "o", "a"],
    [2, "m", "build"],
    [3, "m", "note: look\x1b[2J"],
  ]);
  expect(await output(["info", path])).toContain("markers      build at 2s\nnote         at 3s: look␛[2J\n");
  const { notes, markers } = await json(["info", path]);
  expect([notes, markers.length]).toEqual([[{ time: 3, text: "look\x1b[2J" }], 2]);
});

const { key, body } = githubKey();
const text = `it used ${key} here`;

test.each([
  ["a bundle's note", "tuicast", () => sampleBundle({ manifest: { notes: [{ time: 2, text }] } })],
  ["a caption", "tuicast", () => notedBundle({ edited: { sources: [], overlays: [{ time: 2, caption: text }] } })],
  [
    "a cast's note",
    "cast",
    () =>
      castFile("20x3", [
        [1, "o", "a"],
        [2, "m", `note: ${text}`],
      ]),
  ],
])("a secret in %s is warned of on a page, and redact masks it", async (_name, extension, make) => {
  const [path, folder] = [await make(), scratch()];
  const warnings = async (input) => (await tuicast(["export", input, "-o", join(folder, "page.html")])).stderr;
  expect(await warnings(path)).toContain("seems to hold a secret");
  const masked = join(folder, `masked.${extension}`);
  await output(["redact", path, "-o", masked]);
  const kept = JSON.stringify([(await openRecording(masked)).manifest, await json(["info", masked])]);
  expect(kept).toMatch(/it used .+ here/);
  expect(kept).not.toContain(body);
  expect(await warnings(masked)).not.toContain("secret");
});
