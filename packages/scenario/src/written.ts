import type { Size } from "@tuicast/base";
import type { Chord } from "./keys.ts";
import type { Output } from "./outputs.ts";

/** Keys whose number may be typed as `2m` or `$0.50`. */
type WithUnit =
  | "timeout"
  | "turnTimeout"
  | "typing"
  | "backgroundWait"
  | "sleep"
  | "stall"
  | "interrupt"
  | "retryAfter"
  | "seconds"
  | "cost";

type WrittenOutput = Omit<Output, "at" | "fontDir"> & Partial<Record<"at" | "fontDir", string | readonly string[]>>;

/** A value as it is typed, before reading turns `120x36` into a size and one name into a list. */
export type Written<T> = T extends Size | Chord
  ? string
  : T extends readonly (infer Item)[]
    ? readonly Written<Item>[] | ([Written<Item>] extends [string] ? Written<Item> : never)
    : T extends object
      ? {
          [Key in keyof T]: Key extends WithUnit
            ? T[Key] | string
            : Key extends "outputs"
              ? readonly (string | WrittenOutput)[]
              : Key extends "edit"
                ? T[Key]
                : Written<T[Key]>;
        }
      : T;
