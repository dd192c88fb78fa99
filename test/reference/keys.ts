// Reads the scenario's JSON Schema, which is made from the zod schemas, as rows of keys.
import { jsonSchemaOf } from "../helpers/json-schema.ts";
import { scenarioSchema } from "../helpers/scenarios.ts";
import { code, listed, sentence, table } from "./markdown.ts";

export const SCENARIO = jsonSchemaOf(scenarioSchema);

const TYPE_NAMES = { string: "text", integer: "whole number", number: "number" };

const idOf = (node) => (node.$ref ?? node.allOf?.[0].$ref)?.split("/").at(-1);

/** A definition with a title is a kind of value, which has its own heading. Any other is spelled out where it is used. */
function resolved(node) {
  const definition = SCENARIO.definitions[idOf(node)];
  return definition && !definition.title ? definition : node;
}

/** The forms that a value may take, with nested unions flattened. */
export const formsOf = (node) => resolved(node).anyOf?.flatMap(formsOf) ?? [resolved(node)];

export const keysOf = (form) => Object.entries(form.properties ?? {}).filter(([key]) => key !== "$schema");

/** The forms with keys, of a value or of its items. */
export function objectsIn(node) {
  const objects = formsOf(node).flatMap((form) => (form.items ? objectsIn(form.items) : form.properties ? form : []));
  return [...new Map(objects.map((form) => [JSON.stringify(form), form])).values()];
}

function formName(form, home) {
  const { title } = SCENARIO.definitions[idOf(form)] ?? {};
  if (title) return [`[${title}](${home}#${title.replaceAll(" ", "-")})`];
  if (form.enum || form.const) return (form.enum ?? [form.const]).map(code);
  if (form.type === "boolean") return ["true", "false"].map(code);
  if (form.items) return [`list of ${valueName(form.items, home)}`];
  if (form.type !== "object") return [TYPE_NAMES[[form.type].flat()[0]] ?? "anything"];
  const keys = keysOf(form).map(([key]) => key);
  if (keys.length) return [keys.length > 3 ? "keys" : code(`{${keys.join(", ")}}`)];
  return [`map of ${valueName(form.additionalProperties, home)}`];
}

/** What a value may be, in words. `home` is the page that explains the kinds of value. */
export function valueName(node, home = "") {
  const forms = formsOf(node);
  const namesOf = (some) => listed([...new Set(some.flatMap((form) => formName(form, home)))], "disjunction");
  const [list, single] = [forms.find((form) => form.items), namesOf(forms.filter((form) => !form.items))];
  return list && valueName(list.items, home) === single ? `${single}, or a list` : namesOf(forms);
}

export function keyRow([key, node], home = "") {
  return [code(key), valueName(node, home), sentence(node.description)];
}

/** A row for each key, and after it the keys inside it as `outer.inner`, unless its value shows them all. */
export function keyRows(keys, home = "") {
  return keys.flatMap(([key, node]) => {
    const inner = objectsIn(node).flatMap(keysOf);
    const path = key + (formsOf(node).every((form) => form.items) ? "[]" : "");
    const below = inner.length > 3 ? inner.map(([name, value]) => [`${path}.${name}`, value]) : [];
    return [keyRow([key, node], home), ...keyRows(below, home)];
  });
}

export const keyTable = (rows) => table(["Key", "Value", "Meaning"], rows);
