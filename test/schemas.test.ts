// Also the generator: `npm run schemas` runs this file with --update.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { manifestSchema, recordSchema, unpatchedSchema, verificationSchema } from "@tuicast/bundle/file";
import { openRecording } from "@tuicast/replay";
import { editListSchema } from "@tuicast/scenario";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT, recordingPath } from "./helpers/cli.ts";
import { jsonSchemaOf } from "./helpers/json-schema.ts";
import { scenarioSchema } from "./helpers/scenarios.ts";

const SOURCES = {
  scenario: [scenarioSchema, "A tuicast scenario or rubric", { patternProperties: { "^x-": {} } }],
  edit: [editListSchema, "A tuicast edit list", { patternProperties: { "^x-": {} } }],
  manifest: [manifestSchema, "manifest.json of a tuicast bundle"],
  session: [recordSchema, "session.json of a tuicast bundle"],
  unpatched: [unpatchedSchema, "unpatched.json of a tuicast bundle"],
  verify: [verificationSchema, "verify.json of a tuicast bundle"],
};

const pathOf = (name) => join(ROOT, "schemas", `${name}.schema.json`);

function generate(name) {
  const [schema, title, more] = SOURCES[name];
  const { $schema, ...rest } = jsonSchemaOf(schema);
  return { $schema, title, ...rest, ...more };
}

function faultsOf(name) {
  const validate = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(generate(name));
  return (value) => (validate(value) ? [] : validate.errors);
}

test.each(Object.keys(SOURCES))("schemas/%s.schema.json is current; `npm run schemas` writes it", async (name) => {
  await expect(`${JSON.stringify(generate(name), null, 2)}\n`).toMatchFileSnapshot(pathOf(name));
});

const examples = (extension) => readdirSync(recordingPath(".")).filter((file) => file.endsWith(extension));
const scenarioFaults = faultsOf("scenario");

test.each(examples(".yaml"))("an editor finds no fault in %s", (file) => {
  expect(scenarioFaults(parse(readFileSync(recordingPath(file), "utf8"), { merge: true }))).toEqual([]);
});

test("an editor allows what people type, and marks what is wrong", () => {
  const typed =
    "{x-a: 1, name: 7, timeout: 30, expect: [{answer: 18}, {ever: {regex: 1}}, {max: {cost: 1, seconds: 2m}}]}";
  expect(scenarioFaults(parse(typed))).toEqual([]);
  for (const wrong of ["step: []", "expect: [{answr: a}]", "expect: [{tool: a, at: end}]", "permission: maybe"]) {
    expect(scenarioFaults(parse(wrong)), wrong).not.toEqual([]);
  }
});

test.each(examples(".tuicast"))("the members of %s fit their schemas", async (file) => {
  const { manifest, record } = await openRecording(recordingPath(file));
  expect(faultsOf("manifest")(manifest)).toEqual([]);
  expect(faultsOf("session")(record)).toEqual([]);
  expect(faultsOf("manifest")({ ...manifest, ended: "somehow" })).not.toEqual([]);
});
