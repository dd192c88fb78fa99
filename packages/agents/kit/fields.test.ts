import { expect, test } from "vitest";
import { parseSettings } from "./fields.ts";

test.each([
  [
    '\uFEFF{\r\n  // why\r\n  "url": "http://a/*b*/", /* more */ "list": [1,],\r\n}',
    { url: "http://a/*b*/", list: [1] },
  ],
  ["// nothing yet\n", {}],
  ["{broken", undefined],
])("settings are read as people write them: %j", (text, settings) => expect(parseSettings(text)).toEqual(settings));
