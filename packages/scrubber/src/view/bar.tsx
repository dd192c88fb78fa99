import { formatDuration, safeLine } from "@tuicast/base";
import { MARK_KINDS } from "@tuicast/replay";
import { Box, Text } from "ink";
import { createContext, type ReactNode, useContext } from "react";
import { isFailure, type Notice, type Scrubber } from "../model/scrubber.ts";
import { clock, fit, type Line, lineWidth, paintLine, spread, widthOf } from "./text.ts";
import { MARK_LOOKS } from "./timeline.ts";

/** Ink's own colours go by `CI` and its kin, not by the terminal, so tones are painted here. */
export const HasColor = createContext(true);

export function Toned({ line }: { line: Line }): ReactNode {
  return <Text>{paintLine(line, useContext(HasColor))}</Text>;
}

interface BarProps {
  scrubber: Scrubber;
  width: number;
  hiddenSides: string;
}

/** What the playhead has last passed; of marks at one time, the most important. */
function latestMark({ marks, moment }: Scrubber): Line {
  const latest = marks.findLast(({ time }) => time <= moment.time);
  const [mark] = marks
    .filter(({ time }) => time === latest?.time)
    .sort((a, b) => MARK_KINDS.indexOf(b.kind) - MARK_KINDS.indexOf(a.kind));
  if (!mark) return [];
  return [MARK_LOOKS[mark.kind], [` ${safeLine(mark.label)}`, mark.kind === "error" ? "bad" : "dim"]];
}

function activity(scrubber: Scrubber): Line {
  const { index, exporting, search, moment, awaited } = scrubber;
  const percent = (share: number): string => `${Math.floor(share * 100)}%`;
  if (exporting) return [[`saving ${safeLine(exporting.output)} ${percent(exporting.share)}`, "warning"]];
  if (!index.isComplete) {
    const share = index.outline ? index.reach / (index.duration || 1) : 0;
    return [[`indexing ${percent(share)}${awaited ? `, going to ${safeLine(awaited)}` : ""}`, "warning"]];
  }
  if (!search) return latestMark(scrubber);
  const typed = `/${safeLine(search.typed, 20)}`;
  if (!search.hits) return [[`${typed} searching`, "warning"]];
  const current = search.current(moment);
  const place = current ? ` ${current.hit.entry ? "in the record" : "on screen"}` : "";
  return [[typed, "warning"], [` ${current?.number ?? "-"}/${search.hits.length}${place}`]];
}

function Status({ scrubber, width, hiddenSides }: BarProps): ReactNode {
  const { index, moment, player } = scrubber;
  const total = String(index.latest.number);
  const left: Line = [
    player.isPlaying ? ["playing", "good"] : ["paused ", "dim"],
    [` ${clock(moment.time, index.duration)}`, "bold"],
    [` / ${clock(index.duration)}  `, "dim"],
    [`frame ${moment.frame.number}/${total}${index.isComplete ? "" : "+"}`.padEnd(7 + 2 * total.length)],
    [`  ${player.speed}x  `, player.speed === 1 ? "plain" : "warning"],
    ...activity(scrubber),
  ];
  return <Toned line={spread(left, hiddenSides ? [[` more ${hiddenSides}`, "accent"]] : [], width)} />;
}

type Hint = [keys: string, action: string];

/** The keys that matter now, most useful first. */
function hintsFor({ scrubber, hiddenSides }: BarProps): Hint[] {
  const { entries, help, index, marks, player, range, reader, search } = scrubber;
  const when = (condition: unknown, ...hints: Hint[]): Hint[] => (condition ? hints : []);
  const next = when(search, ["n N", "next, previous"]);
  if (help)
    return [
      ["↑↓", "scroll"],
      ["esc", "close"],
    ];
  if (reader) return [...next, ["esc", "close"], ["↑↓", "scroll"], ["←→", "other entries"], ["/", "search"]];
  const length = formatDuration(Math.max(0, (range.out?.time ?? index.duration) - (range.in?.time ?? 0)));
  return [
    ...next,
    ...when(search, ["esc", "clear"]),
    ...when(range.in && !range.out, ["o", "mark out"]),
    ...when(range.in || range.out, ["g", `save ${length} as GIF`], ["x", "unmark"]),
    ["space", player.isPlaying ? "pause" : "play"],
    ...when(marks.some(({ kind }) => kind === "error") || entries.some(isFailure), ["e", "error"]),
    ["←→", "seek"],
    ...when(entries.length, ["↑↓", "record"], ["enter", "open"]),
    ...when(hiddenSides, ["hjkl", "pan"]),
    ["/", "search"],
    ...when(marks.length, ["[ ]", "event"]),
    [", .", "frame"],
    [":", "go to"],
    ["s", "PNG"],
    ...when(!range.in && !range.out, ["i o g", "GIF"]),
    ...when(entries.length, ["tab", "pane"]),
    ["+ -", "speed"],
  ];
}

function Hints(props: BarProps): ReactNode {
  const shown = ([keys, action]: Hint): Line => [
    [keys, "key"],
    [` ${action}  `, "dim"],
  ];
  const { help, reader } = props.scrubber;
  const always: Line = help ? [] : [...shown(["?", "help"]), ["q", "key"], [reader ? " back" : " quit", "dim"]];
  let line: Line = [];
  for (const hint of hintsFor(props)) {
    const longer = [...line, ...shown(hint)];
    if (lineWidth(longer) + lineWidth(always) > props.width) break;
    line = longer;
  }
  return <Toned line={spread(line, always, props.width)} />;
}

const PROMPT_HELP = {
  "/": "text or /regex/, in every frame and the record",
  ":": "1:20, 50%, frame:12, turn:2, tool:3, marker:NAME, text:WORDS",
};

function Prompt({ kind, text, width }: { kind: "/" | ":"; text: string; width: number }): ReactNode {
  let tail = [...text].slice(-width);
  while (widthOf(tail.join("")) > width - 2) tail = tail.slice(1);
  const help = text ? "" : ` ${PROMPT_HELP[kind]}`;
  return <Toned line={fit([[kind, "key"], [tail.join("")], [" ", "selected"], [help, "dim"]], width)} />;
}

/** As tall as its text needs: a command must show whole, to be copied. */
export function NoticeBox({ notice: { tone, text, command } }: { notice: Notice }): ReactNode {
  return (
    <Box flexDirection="column" borderStyle="single" borderLeft={false} borderRight={false} paddingX={1}>
      <Toned line={[[safeLine(text, 400), tone]]} />
      {command && <Toned line={[[command]]} />}
    </Box>
  );
}

/** The two rows under the timeline. */
export function Bar(props: BarProps): ReactNode {
  const { prompt } = props.scrubber;
  return (
    <Box flexDirection="column" paddingX={1}>
      <Status {...props} />
      {prompt ? <Prompt {...prompt} width={props.width} /> : <Hints {...props} />}
    </Box>
  );
}
