import { listOfFirst, safeLine } from "@tuicast/base";
import { type Fields, fields } from "./fields.ts";

/**
 * What may be copied of a value. `scalar` is a string, a number, a flag or null, and `any` is for what a model gave a
 * tool. A list holds the shape of each item, and an object those of the fields that are kept.
 */
export type Shape = "scalar" | "any" | readonly [Shape] | Shapes;
export type Shapes = { readonly [field: string]: Shape };

/** Shapes for these fields, each a scalar. */
export function scalars(...names: string[]): Shapes {
  return Object.fromEntries(names.map((name) => [name, "scalar"]));
}

function copy(value: unknown, shape: Shape): unknown {
  if (shape === "any" || value === undefined || value === null) return value;
  if (typeof value !== "object") return shape === "scalar" ? value : undefined;
  if (shape === "scalar" || Array.isArray(shape) !== Array.isArray(value)) return undefined;
  if (!Array.isArray(value)) return pick(value, shape as Shapes);
  return value.map((item) => copy(item, (shape as [Shape])[0])).filter((item) => item !== undefined);
}

/** Copies the fields that `shapes` names. One of another shape is left out, since it could hold anything. */
export function pick(value: unknown, shapes: Shapes): Fields {
  const copies = Object.entries(shapes).map(([name, shape]) => [name, copy(fields(value)[name], shape)]);
  return Object.fromEntries(copies.filter(([, kept]) => kept !== undefined));
}

const NAMED_KINDS = 8;

/** One warning for all kinds of line that a transcript had and the allow-list does not know; none if there were none. */
export function warningOfUnknown(title: string, kinds: ReadonlySet<string>): string[] {
  if (kinds.size === 0) return [];
  const named = [...kinds].map((kind) => `"${safeLine(kind, 40)}"`);
  return [
    `the record leaves out ${title}'s lines of a kind that this tuicast doesn't know: ${listOfFirst(NAMED_KINDS, named)}`,
  ];
}
