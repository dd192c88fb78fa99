import { inputError, safeLine } from "@tuicast/base";
import type { Place, Visit } from "../secret.ts";

/** Fields whose values are a format's own words. Masking "completed" for a password that holds it would break a file. */
const VOCABULARY = /^(type|status|outcome|idle_outcome|ended|kind|role|finish)$/;
const PLAIN_NAME = /^[a-z]+(?:[-_A-Z][a-z]+){0,2}(?:ID)?$/;
const LONGEST_NAME = 20;
const DEEPEST = 200;

function isName(text: string): boolean {
  return text.length <= LONGEST_NAME && PLAIN_NAME.test(text);
}

export function isKeyword(field: string, value: string): boolean {
  return (VOCABULARY.test(field) && isName(value)) || (field === "answer" && /^(allow|reject)$/.test(value));
}

/** Visits the keys and values of parsed JSON. Returns the same object if nothing changed. */
export function visitJson(value: unknown, place: Place, visit: Visit, field = "", depth = 0): unknown {
  if (typeof value === "string") return isKeyword(field, value) ? value : visit(value, place);
  if (typeof value === "number") {
    // A number can be a secret only in what a tool was given. The formats' own numbers must stay numbers.
    const masked = /\binput\./.test(place.part) ? visit(String(value), place) : String(value);
    return masked === String(value) ? value : masked;
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth > DEEPEST)
    throw inputError("past-limit", `${safeLine(place.member)} is nested more than ${DEEPEST} levels deep`);
  const isList = Array.isArray(value);
  let changed = false;
  const entries = Object.entries(value).map(([key, item]) => {
    const name = isList || isName(key) ? key : visit(key, place);
    const part = isList ? `${place.part}[${key}]` : `${place.part}${place.part && "."}${name}`;
    const result = visitJson(item, { ...place, part }, visit, key, depth + 1);
    changed ||= name !== key || result !== item;
    return [name, result];
  });
  if (!changed) return value;
  return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Visits a text that may be a JSON document, so that escapes hide nothing and masks break nothing. */
export function visitDocument(text: string, place: Place, visit: Visit): string {
  let value: unknown;
  try {
    value = /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {}
  if (value === undefined) return visit(text, place);
  const result = visitJson(value, place, visit);
  if (result === value) return text;
  return text.includes("\n") ? `${JSON.stringify(result, null, 2)}\n` : JSON.stringify(result);
}
