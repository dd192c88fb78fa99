import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFile } from "../../../../test/helpers/cli.ts";
import { hasProgram } from "../../../../test/helpers/programs.ts";
import { DEFAULT_COLOR, Emulator, rowSpans, Style, TRUE_COLOR } from "../index.ts";

const PINK = TRUE_COLOR | 0xfa1e64;
const BEFORE = 99;
/** What follows the 38, 48 or 58, and the colour that it gives. */
const SPELLINGS = [
  [";2;250;30;100", PINK],
  [":2:250:30:100", PINK],
  [":2::250:30:100", PINK],
  [":2:0:250:30:100", PINK],
  [":2:1:250:30:100:0", PINK],
  [":2:0:0:0", TRUE_COLOR],
  [";5;208", 208],
  [":5:208", 208],
  [":5:0", 0],
  [":5:", DEFAULT_COLOR],
  [":5:256", DEFAULT_COLOR],
  [";5;256", DEFAULT_COLOR],
  [":5", BEFORE],
  [":2:250:30", BEFORE],
  [":2::250:30", BEFORE],
  [":2::250::100", BEFORE],
  [":2:250:30:256", BEFORE],
  [":3:1:2:3", BEFORE],
  [";2:250:30:100", BEFORE],
];

const cases = (target) =>
  SPELLINGS.map(([spelling]) => `\x1b[0;4;${target};5;${BEFORE}m\x1b[3;${target}${spelling};1mx`);

function rowOf(output) {
  const emulator = new Emulator({ cols: SPELLINGS.length, rows: 2 });
  emulator.write(output, 0);
  return emulator.frame.lines[0];
}

test.each([
  [38, "fg"],
  [48, "bg"],
  [58, "underlineColor"],
])("every spelling of %i gives its colour, and leaves the styles around it alone", (target, field) => {
  const row = rowOf(cases(target).join(""));
  expect(SPELLINGS.map(([spelling], col) => [spelling, row[field](col)])).toEqual(SPELLINGS);
  expect(new Set(SPELLINGS.map((_, col) => row.style(col)))).toEqual(
    new Set([Style.bold | Style.italic | Style.underline]),
  );
});

test("one sequence may mix spellings", () => {
  const row = rowOf("\x1b[38:2:250:30:100;4:3;48;5;17;58:2::1:2:3mx");
  expect([row.fg(0), row.bg(0), row.underline(0), row.underlineColor(0)]).toEqual([
    PINK,
    17,
    "curly",
    TRUE_COLOR | 0x010203,
  ]);
});

test.runIf(hasProgram("tmux"))("tmux reads them alike", () => {
  for (const target of [38, 48]) {
    const output = cases(target).join("");
    const file = scratchFile("output", output);
    const tmux = (...args) =>
      execFileSync("tmux", ["-S", join(dirname(file), "s"), "-f", "/dev/null", ...args], {
        encoding: "utf8",
        env: { PATH: process.env.PATH, SHELL: "/bin/sh" },
      });
    tmux("new-session", "-d", `cat '${file}'; sleep 20`);
    try {
      let shown = "";
      while (shown.split("x").length <= SPELLINGS.length) shown = tmux("capture-pane", "-ep", "-E0");
      expect(rowSpans(rowOf(shown))).toEqual(rowSpans(rowOf(output)));
    } finally {
      tmux("kill-server");
    }
  }
});
