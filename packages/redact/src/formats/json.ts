import { inputError, parseJson, safeLine } from "@tuicast/base";
import type { Place, Visit } from "../secret.ts";
import { isName, type Layout, NO_LAYOUT } from "./layouts.ts";

const DEEPEST = 200;
/** A number can be a secret only in what a tool was given or gave back. The formats' own numbers must stay numbers. */
const TOOL_DATA = /\.(?:input|output|arguments|args|result)[.[]/;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:\s*)?/g;
const ARGUMENTS_IN_LABEL = 12;
const LONGEST_ARGUMENT = 200;

export interface JsonOptions {
  layout?: Layout;
  /** The path of the whole value, where it is part of something else, such as a row. */
  path?: string;
}

/** The label of a field's value. Its quote is never closed, so the value is read to the end of its line. */
export function fieldLabel(name: string): string {
  return `${name}: “`;
}

/** `{name: "TOKEN", value: "…"}` and `{TOKEN: {value: "…"}}` both name the value `TOKEN`. */
function nameOf(key: string, object: Record<string, unknown>, outer: string): string {
  if (!/^(?:(?:parameter)?value|default)$/i.test(key)) return key;
  const named = Object.entries(object).find(([other]) => /^(?:parameter)?(?:name|key)$/i.test(other))?.[1];
  return typeof named === "string" && named.length <= LONGEST_ARGUMENT ? named : outer;
}

/** A list of words may be a command's arguments, so an item's label is those before it. */
function itemLabel(list: readonly unknown[], index: number, name: string): string {
  const before = list.slice(Math.max(0, index - ARGUMENTS_IN_LABEL), index);
  const areWords = before.every((item) => typeof item === "string" && item.length <= LONGEST_ARGUMENT);
  const isCommand = areWords && [...before, list[index]].some((item) => /^--?[A-Za-z]/.test(String(item)));
  if (!isCommand) return fieldLabel(index === 1 && list.length === 2 && areWords && !name ? String(list[0]) : name);
  return `${before.join(" ")} ${/^-/.test(String(list[index])) ? "" : "“"}`;
}

/** Visits the keys and values of parsed JSON. Returns the same object if nothing changed. */
export function visitJson(root: unknown, rootPlace: Place, visit: Visit, options: JsonOptions = {}): unknown {
  const { layout = NO_LAYOUT } = options;
  const walk = (value: unknown, place: Place, path: string, name: string, label: string, depth: number): unknown => {
    if (typeof value === "string") return visit(value, place, label);
    if (typeof value === "number") {
      const masked = TOOL_DATA.test(path) ? visit(String(value), place, label) : String(value);
      return masked === String(value) ? value : masked;
    }
    if (typeof value !== "object" || value === null) return value;
    if (depth > DEEPEST) {
      throw inputError("past-limit", `${safeLine(place.member)} is nested more than ${DEEPEST} levels deep`);
    }
    if (Array.isArray(value)) {
      const items = value.map((item, index) => {
        const [itemPlace, outer] = [
          { ...place, part: `${place.part}[${index}]` },
          typeof item === "object" ? "" : name,
        ];
        return walk(item, itemPlace, `${path}[]`, outer, itemLabel(value, index, name), depth + 1);
      });
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    const hasOwnKeys = layout.hasOwnKeys(path);
    let changed = false;
    const entries = Object.entries(value).map(([key, item]) => {
      if (typeof item === "string" && isName(item) && layout.isKeywordField(path, key)) return [key, item];
      const shown = hasOwnKeys && isName(key) ? key : visit(key, place);
      const itemPlace = { ...place, part: `${place.part}${place.part && "."}${shown}` };
      const itemName = nameOf(key, value as Record<string, unknown>, name);
      // A key with a dot in it must not pass for a path.
      const result = walk(
        item,
        itemPlace,
        `${path}.${isName(key) ? key : "?"}`,
        itemName,
        fieldLabel(itemName),
        depth + 1,
      );
      changed ||= shown !== key || result !== item;
      return [shown, result];
    });
    return changed ? Object.fromEntries(entries) : value;
  };
  return walk(root, rootPlace, options.path ?? "", "", "", 0);
}

function stringsIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? 1 : 0;
  const items = Object.values(value);
  return items.reduce<number>((sum, item) => sum + stringsIn(item), Array.isArray(value) ? 0 : items.length);
}

/** Visits each string of a JSON text where it stands, with no regard to the structure. */
function visitStrings(text: string, place: Place, visit: Visit): string {
  let key = "";
  return text.replace(STRING, (found, colon = "") => {
    const content = JSON.parse(found.slice(0, found.length - colon.length)) as string;
    const result = visit(content, place, colon ? "" : fieldLabel(key));
    key = colon ? content : "";
    return result === content ? found : JSON.stringify(result) + colon;
  });
}

/** Visits a text that may be a JSON document, so that escapes hide nothing and masks break nothing. */
export function visitDocument(text: string, place: Place, visit: Visit, options?: JsonOptions): string {
  const value = /^\s*[[{"]/.test(text) ? parseJson(text) : undefined;
  if (value === undefined) return visit(text, place);
  const result = visitJson(value, place, visit, options);
  // Parsing keeps only the last value of a key that is repeated. The others are in the text all the same.
  const hasRepeats = stringsIn(value) < (text.match(STRING)?.length ?? 0);
  const rest = hasRepeats ? visitStrings(text, place, visit) : text;
  if (result === value) return rest;
  return text.includes("\n") ? `${JSON.stringify(result, null, 2)}\n` : JSON.stringify(result);
}
