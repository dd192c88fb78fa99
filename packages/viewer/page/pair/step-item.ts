import { plural, safeLine } from "@tuicast/base";
import {
  changesOf,
  type Difference,
  faultOfCall,
  LINE_SIGNS,
  SIDE_NAMES,
  SIDES,
  type SideNumber,
  type Step,
  sectionsOf,
  shownText,
} from "@tuicast/player";
import { highlighted, make } from "../dom.ts";
import { durationText, gistOf, indent } from "../list-pane.ts";

const GIST_LENGTH = 200;
/** More lines of one difference than this would only slow the page down. Both whole texts follow. */
const MOST_LINES = 400;

function cellOf({ title, sides }: Step, side: SideNumber): HTMLElement {
  const own = sides[side];
  const cell = make(
    "span",
    `step-side ${side ? "step-b" : "step-a"}${own ? "" : " absent"}`,
    make("b", "letter", SIDE_NAMES[side]),
  );
  if (!own) return cell;
  const { place, text, entry } = own;
  const duration = durationText(entry?.call && entry.duration);
  indent(cell, entry);
  cell.append(
    make("span", "step-title", safeLine(title, 40)),
    make("span", "step-text", gistOf(text, GIST_LENGTH)),
    make("span", "fault", faultOfCall(own) ?? ""),
    make("span", "when", [duration, place !== title && place].filter(Boolean).join(" · ")),
  );
  return cell;
}

/** What each run did at a step, and in a few words how that differs. */
export function summaryOf(step: Step): HTMLElement {
  const says = step.differences.map((difference) => make("span", "", safeLine(difference.says, 80)));
  return make("summary", "", ...SIDES.map((side) => cellOf(step, side)), make("span", "says", ...says));
}

function hunksOf(difference: Difference, pattern: RegExp | undefined): HTMLElement[] {
  const { title, lines } = changesOf(difference);
  const rows = lines
    .slice(0, MOST_LINES)
    .map(({ change, text }) =>
      make(
        "div",
        `line-${change}`,
        make("b", "", LINE_SIGNS[change]),
        make("span", "", ...highlighted(shownText(text), pattern)),
      ),
    );
  if (lines.length > MOST_LINES)
    rows.push(make("div", "line-same", `⋮ ${plural(lines.length - MOST_LINES, "more line")}`));
  return rows.length ? [make("h3", "", title), make("pre", "changes", ...rows)] : [];
}

function wholeTextOf({ sides }: Step, side: SideNumber, pattern: RegExp | undefined): HTMLElement {
  const { entry, text = "" } = sides[side] ?? {};
  const sections = entry?.call ? sectionsOf(entry) : [{ title: undefined, text }];
  const parts = sections
    .filter((section) => section.text)
    .flatMap(({ title = "Text", text }) => [
      make("h3", "", `${title} of ${SIDE_NAMES[side]}`),
      make("pre", "", ...highlighted(shownText(text), pattern)),
    ]);
  return make("div", "", ...parts);
}

/** The lines that differ, and then all that each run has. */
export function bodyOf(step: Step, pattern: RegExp | undefined): HTMLElement {
  const whole = make("div", "whole", ...SIDES.map((side) => wholeTextOf(step, side, pattern)));
  return make("div", "body", ...step.differences.flatMap((difference) => hunksOf(difference, pattern)), whole);
}
