import type { CastEvent } from "@tuicast/asciicast";
import { type Progress, parseSize, type Size } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { FrameBoundaries, type Pen, type Row, updateEdgeOf, Xterm } from "@tuicast/terminal";
import { type Token, Tokenizer, withoutStrings } from "./tokens.ts";

export interface OutputToken extends Token {
  /** The event that it is to be written into. */
  event: CastEvent;
}

/** The output between two moments at which a frame can be taken, and the screen after it. */
export interface Step {
  time: number;
  tokens: OutputToken[];
  /** Set for a step that is a resize. */
  size?: Size;
  /** Where output that follows the tokens belongs. */
  lastOutput: CastEvent;
  /** The events that are complete after this step. Those of output are empty until the tokens are written. */
  events: CastEvent[];
  lines: readonly Row[];
  pen: Pen;
}

/** Keeps memory flat within one endless event or update. */
const MOST_TOKENS = 200_000;
const MOST_EVENTS = 10_000;

/** Cuts a cast into steps. Every frame of a replay is the screen after some step. */
export async function* stepsOf(
  { cast, name }: Pick<Recording, "cast" | "name">,
  onProgress?: Progress,
): AsyncGenerator<Step> {
  const screen = new Xterm(cast.header);
  const tokenizer = new Tokenizer(name);
  let tokens: OutputToken[] = [];
  let events: CastEvent[] = [];
  let lastOutput: CastEvent = { time: 0, code: "o", data: "" };
  const boundaries = new FrameBoundaries();
  const take = (size?: Size): Step => {
    if (size) screen.resize(size);
    screen.write(withoutStrings(tokens));
    const step = { time: lastOutput.time, tokens, size, lastOutput, events, lines: screen.rows(), pen: screen.pen() };
    tokens = [];
    events = [];
    return step;
  };
  /** `output` is the tokens of an event that is output. */
  function* add(event: CastEvent, output: readonly Token[] = []): Generator<Step> {
    const { time, code, data } = event;
    if (boundaries.expire(time) !== undefined) yield take();
    if (code === "r") {
      if (tokens.length) yield take();
      lastOutput = { time, code: "o", data: "" };
      events.push({ ...event });
      yield take(parseSize(data));
      return;
    }
    if (code === "o") lastOutput = { time, code, data: "" };
    for (const token of output) {
      const edge = token.kind === "control" ? updateEdgeOf(token.data) : undefined;
      const isBoundary = edge !== undefined && boundaries.cross(edge, time);
      if (isBoundary ? tokens.length : tokens.length >= MOST_TOKENS) yield take();
      tokens.push({ kind: token.kind, data: token.data, event: lastOutput });
    }
    events.push(code === "o" ? lastOutput : { ...event });
    if (boundaries.endsAfterEvent || events.length >= MOST_EVENTS) yield take();
  }
  const abandonString = (time: number): Generator<Step> => add({ time, code: "o", data: "" }, tokenizer.abandon());
  let now = 0;
  for await (const batch of cast.events(onProgress)) {
    for (const event of batch) {
      const { deadline } = tokenizer;
      now = event.time;
      if (deadline !== undefined && deadline <= now) for (const step of abandonString(deadline)) yield step;
      for (const step of add(event, event.code === "o" ? tokenizer.read(event.data, now) : undefined)) yield step;
    }
  }
  if (tokenizer.deadline !== undefined) yield* abandonString(now);
  yield take();
}
