import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { githubKey } from "../../../test/helpers/secrets.ts";
import { SecretFinder } from "./detect/finder.ts";
import { visitDocument } from "./formats/json.ts";
import { Masker } from "./rewrite/masker.ts";

const { body } = githubKey();
const stars = "*".repeat(body.length);
const place = { member: "test", part: "" };
const mask = (text, secret = { value: body }) => new Masker([{ kind: "test", ...secret }]).visit(text, place);
const encoded = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part))).toString("base64");
const picture = createHash("shake256", { outputLength: 300_000 }).update("picture").digest();

test("a run of 8 characters is masked wherever it stands, and a run of 7 is not", () => {
  for (let from = 0; from + 8 <= body.length; from++) {
    const lead = ".".repeat(from % 6);
    expect(mask(`${lead}${body.slice(from, from + 8)}.`)).toBe(`${lead}********.`);
    expect(mask(`${lead}${body.slice(from, from + 7)}.`)).not.toContain("*");
  }
});

test.each([
  ["twice encoded", (text) => encoded(encoded("a", text))],
  ["in a data URL", (text) => `data:text/plain;base64,${encoded("ab", text, "é")}`],
  ["among binary bytes", (text) => encoded(picture.subarray(0, 99), text, [0xff])],
  ["in UTF-16", (text) => encoded([0xff, 0xfe], Buffer.from(text, "utf16le"))],
])("a secret in base64 is masked, and the rest still decodes: %s", (_, wrap) => {
  expect(mask(wrap(body))).toBe(wrap(stars));
});

test("a short name is not found by chance in a picture", () => {
  expect(mask(encoded(picture), { value: "jo", wholeWord: true }) === encoded(picture)).toBe(true);
});

test("a document stays valid JSON, and one without a secret keeps its bytes", () => {
  const { visit } = new Masker([{ kind: "test", value: 'pa"ss\\word' }]);
  expect(visitDocument(JSON.stringify({ text: 'a pa"ss\\word' }), place, visit)).toBe('{"text":"a **********"}');
  expect(visitDocument('{ "n": 1.0 }', place, visit)).toBe('{ "n": 1.0 }');
});

test("quotes that never close are not each searched for again", () => {
  const finder = new SecretFinder("test", {});
  finder.visit(`${'token="'.repeat(5000)} ghp_${body}`, place);
  expect(finder.secrets([]).map(({ value }) => value)).toContain(body);
});

test.each(["A ", "\\", "abcdefgh1234XYZ9abcd\n", "sk-", "eyJ-", "│", "://a:", "curl -u ", "sk-aB3/"])(
  "a flood of %j is read to its end",
  (unit) => {
    const text = `${["-----BEGIN", "PRIVATE KEY-----"].join(" ")} ! ${unit.repeat(300_000 / unit.length)} ghp_${body}`;
    const finder = new SecretFinder("test", {});
    finder.readLines(text.split("\n").map((line) => ({ text: line })));
    expect(finder.secrets([]).map(({ value }) => value)).toContain(body);
  },
);
