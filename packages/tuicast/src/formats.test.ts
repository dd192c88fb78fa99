import { recordingFormatOf } from "@tuicast/base";
import { expect, test } from "vitest";
import { FORMATS } from "./formats.ts";

test.each(Object.keys(FORMATS).filter((extension) => extension !== ".cast"))(
  "a bundle cannot be given the name of a %s file",
  (extension) => {
    expect(() => recordingFormatOf(`run${extension}`)).toThrow(extension);
  },
);
