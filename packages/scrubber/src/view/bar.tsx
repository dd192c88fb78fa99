import { safeLine } from "@tuicast/base";
import { clockText, type Hit, type Player } from "@tuicast/player";
import { Box } from "ink";
import type { ReactNode } from "react";
import type { PlayerState, Prompt, ScrubberNotice } from "../model/player-state.ts";
import { type Hint, hintLine, when } from "./hints.ts";
import type { PlayerView } from "./player-view.ts";
import { fit, type Line, spread, tail } from "./text.ts";
import { MARK_SYMBOLS } from "./timeline.ts";
import { Toned } from "./toned.tsx";

interface BarProps {
  state: PlayerState;
  view: PlayerView;
  width: number;
}

function describeMark({ mark }: Player): Line {
  if (!mark) return [];
  return [MARK_SYMBOLS[mark.kind], [` ${safeLine(mark.label)}`, mark.kind === "error" ? "bad" : "dim"]];
}

function placeOf({ entry, note, caption }: Hit): string {
  return entry ? "in the record" : note ? "in a note" : caption ? "in a caption" : "on screen";
}

function activity({ state: { player }, view }: BarProps): Line {
  const { search, target } = player;
  if (view.busy) return [[view.busy, "warning"]];
  if (!search) return describeMark(player);
  const typed = `/${safeLine(search.typed, 20)}`;
  if (!search.hits) return [[`${typed} searching`, "warning"]];
  const number = search.numberOf(target?.hit);
  const place = number && target?.hit ? ` ${placeOf(target.hit)}${view.runOfHit ? ` (${view.runOfHit})` : ""}` : "";
  return [[typed, "warning"], [` ${number ?? "-"}/${search.hits.length}${place}`]];
}

function Status(props: BarProps): ReactNode {
  const { state, view, width } = props;
  const { frames, moment, playhead, source } = state.player;
  const total = String(frames.last);
  const left: Line = [
    playhead.isPlaying ? ["playing", "good"] : ["paused ", "dim"],
    [` ${clockText(moment.time, frames.duration)}`, "bold"],
    [` / ${clockText(frames.duration)}  `, "dim"],
    [`frame ${moment.frame.number}/${total}${source.isComplete ? "" : "+"}`.padEnd(7 + 2 * total.length)],
    [`  ${playhead.speed}x  `, playhead.speed === 1 ? "plain" : "warning"],
    ...activity(props),
  ];
  const right: Line = [
    [view.hiddenSides && ` more ${view.hiddenSides}`, "accent"],
    [view.isEdited ? " edited" : "", "warning"],
  ];
  return <Toned line={spread(left, right, width)} />;
}

function Hints({ state, view, width }: BarProps): ReactNode {
  const { help, reader, hasList, player } = state;
  const scroll: Hint = ["↑↓", "scroll"];
  const close: Hint = ["esc", "close"];
  if (help) return <Toned line={hintLine([scroll, close], [], width)} />;
  const next = when(player.search, ["n N", "next, previous"]);
  const hints: Hint[] = reader
    ? [...next, close, scroll, ["←→", "other entries"], ["/", "search"]]
    : [...next, ...when(player.search, ["esc", "clear"]), ...view.hints];
  const quit: Hint = ["q", reader ? "back" : hasList ? "list" : "quit"];
  return <Toned line={hintLine(hints, [["?", "help"], quit], width)} />;
}

const PROMPT_HELP = {
  "/": "text or /regex/, in every frame and the record",
  note: "enter saves it at this moment, esc cancels",
};

function PromptLine({ kind, text, view, width }: Prompt & Omit<BarProps, "state">): ReactNode {
  const label = kind === "note" ? "note: " : kind;
  const shown = tail(text, width - label.length - 1);
  const help = text ? "" : ` ${kind === ":" ? view.positions : PROMPT_HELP[kind]}`;
  return <Toned line={fit([[label, "key"], [shown], [" ", "selected"], [help, "dim"]], width)} />;
}

/** As tall as its text needs: a command must show whole, to be copied. */
export function NoticeBox({ notice: { tone, text, command } }: { notice: ScrubberNotice }): ReactNode {
  return (
    <Box flexDirection="column" borderStyle="single" borderLeft={false} borderRight={false} paddingX={1}>
      <Toned line={[[safeLine(text, 400), tone]]} />
      {command && <Toned line={[[command]]} />}
    </Box>
  );
}

/** The two rows under the timeline. */
export function Bar(props: BarProps): ReactNode {
  const { prompt } = props.state;
  return (
    <Box flexDirection="column" paddingX={1}>
      <Status {...props} />
      {prompt ? <PromptLine {...prompt} view={props.view} width={props.width} /> : <Hints {...props} />}
    </Box>
  );
}
