import { inputError, safeLine } from "@tuicast/base";
import type { Place, Visit } from "../secret.ts";

/** Fields whose values are a format's own words. Masking "completed" for a password that holds it would break a file. */
const COMMON_KEYWORD_FIELDS = /^(type|status|outcome|ended|kind|role|finish)$/;
const PLAIN_NAME = /^[a-z]+(?:[-_A-Z][a-z]+){0,2}(?:ID)?$/;
const LONGEST_NAME = 20;
const DEEPEST = 200;

export interface JsonOptions {
  /** A native member's further fields that hold its format's own words. */
  keywordFields?: readonly string[];
  /** The field or column that holds the whole value. */
  field?: string;
}

function isName(text: string): boolean {
  return text.length <= LONGEST_NAME && PLAIN_NAME.test(text);
}

/** Only a short, plain word counts, so a key in such a field is still masked. */
export function isKeyword(field: string, value: string, keywordFields: readonly string[] = []): boolean {
  if (field === "answer" && /^(allow|reject)$/.test(value)) return true;
  return (COMMON_KEYWORD_FIELDS.test(field) || keywordFields.includes(field)) && isName(value);
}

/** Visits the keys and values of parsed JSON. Returns the same object if nothing changed. */
export function visitJson(root: unknown, rootPlace: Place, visit: Visit, options: JsonOptions = {}): unknown {
  const walk = (value: unknown, place: Place, field: string, isInInput: boolean, depth: number): unknown => {
    if (typeof value === "string") return isKeyword(field, value, options.keywordFields) ? value : visit(value, place);
    if (typeof value === "number") {
      // A number can be a secret only inside a tool's input. The formats' own numbers must stay numbers.
      const masked = isInInput ? visit(String(value), place) : String(value);
      return masked === String(value) ? value : masked;
    }
    if (typeof value !== "object" || value === null) return value;
    if (depth > DEEPEST) {
      throw inputError("past-limit", `${safeLine(place.member)} is nested more than ${DEEPEST} levels deep`);
    }
    const isList = Array.isArray(value);
    let changed = false;
    const entries = Object.entries(value).map(([key, item]) => {
      const name = isList || isName(key) ? key : visit(key, place);
      const part = isList ? `${place.part}[${key}]` : `${place.part}${place.part && "."}${name}`;
      const result = walk(item, { ...place, part }, key, isInInput || field === "input", depth + 1);
      changed ||= name !== key || result !== item;
      return [name, result];
    });
    if (!changed) return value;
    return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  return walk(root, rootPlace, options.field ?? "", false, 0);
}

/** Visits a text that may be a JSON document, so that escapes hide nothing and masks break nothing. */
export function visitDocument(text: string, place: Place, visit: Visit, options?: JsonOptions): string {
  let value: unknown;
  try {
    value = /^\s*[[{"]/.test(text) ? JSON.parse(text) : undefined;
  } catch {}
  if (value === undefined) return visit(text, place);
  const result = visitJson(value, place, visit, options);
  if (result === value) return text;
  return text.includes("\n") ? `${JSON.stringify(result, null, 2)}\n` : JSON.stringify(result);
}
