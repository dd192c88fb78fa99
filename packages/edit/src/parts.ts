import { inputError, LIMITS } from "@tuicast/base";
import { outlineOf, type Position, parsePosition, type Recording } from "@tuicast/replay";
import {
  AFTER_ALL,
  atTime,
  BEFORE_ALL,
  type Bounds,
  compareBounds,
  covers,
  isPoint,
  type Request,
  requestsOf,
  type Span,
} from "./bounds.ts";
import type { Edit, Edits, RangeEdit } from "./edits.ts";
import { contradiction } from "./layers.ts";

/** What `select` and `cut` leave of a recording. */
export interface Parts {
  /** In order, and apart. A slide is a span of no length. */
  spans: Span[];
  isSlideshow: boolean;
}

interface Selected {
  ranges: RangeEdit[];
  slides: Request[];
}

const WHOLE: Span = { from: atTime(0), to: AFTER_ALL };

async function markerPositions(recording: Recording, place: string): Promise<Position[]> {
  const { markers } = await outlineOf(recording);
  if (markers.length === 0)
    throw inputError("no-such-position", `${recording.name}: cannot select markers: the recording has none`, { place });
  return markers.map((_, index) => parsePosition(`marker:${index + 1}`));
}

/** Sorts a list's selections into ranges and slides, of which it may have only one kind. */
export async function selectedBy(recording: Recording, { select }: Edits): Promise<Selected> {
  const selected: Selected = { ranges: [], slides: [] };
  for (const edit of select) {
    const { selection, place } = edit;
    if (selection.kind === "range") selected.ranges.push({ ...edit, ...selection });
    else {
      const positions = selection.kind === "list" ? selection.positions : await markerPositions(recording, place);
      selected.slides = selected.slides.concat(positions.map((position) => ({ position, place, needsFrame: true })));
    }
    if (selected.ranges.length && selected.slides.length)
      throw contradiction(edit, select[0] as Edit, "mix a range with slides. Give ranges A..B only, or positions only");
    if (selected.slides.length > LIMITS.slides) {
      const reason = `${recording.name}: ${selected.slides.length} slides are past the limit of ${LIMITS.slides}`;
      throw inputError("past-limit", reason, { place });
    }
  }
  return selected;
}

export function partRequests({ ranges, slides }: Selected, { cut }: Edits): Request[] {
  return [...slides, ...[...ranges, ...cut].flatMap(requestsOf)];
}

function union(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => compareBounds(a.from, b.from))) {
    const last = joined.at(-1);
    if (!last || !covers(last, span.from)) joined.push({ ...span });
    else if (!covers(last, span.to)) last.to = span.to;
  }
  return joined;
}

/** From just before the frame at its start, to the picture at its end, which stays if anything follows it. */
async function cutSpan(recording: Recording, bounds: Bounds, cut: RangeEdit): Promise<Span | undefined> {
  const span = await bounds.spanOf(cut);
  const is = (kind: string, { anchor, offset }: Position): boolean => anchor.kind === kind && !offset;
  // What a program prints as it starts and quits would otherwise be left, with the cut's last picture.
  const isFirst = is("start", cut.from);
  const isLast = is("end", cut.to) || span.to.time >= (await outlineOf(recording)).duration;
  if (isPoint(span) && !isFirst && !isLast) return undefined;
  return { from: isFirst ? BEFORE_ALL : bounds.before(cut.from), to: isLast ? AFTER_ALL : span.to };
}

function without(span: Span, cut: Span): Span[] {
  if (compareBounds(span.to, cut.from) <= 0 || compareBounds(cut.to, span.from) <= 0) return [span];
  const [head, tail] = [
    { from: span.from, to: cut.from },
    { from: cut.to, to: span.to },
  ];
  return [head, tail].filter(({ from, to }) => compareBounds(from, to) < 0);
}

/** The positions must be resolved. With nothing selected, all is. */
export async function partsOf(
  recording: Recording,
  bounds: Bounds,
  selected: Selected,
  { cut }: Edits,
): Promise<Parts> {
  const slides = new Map(selected.slides.map(({ position }) => bounds.at(position)).map((at) => [at.number, at]));
  const chosen = [...slides.values()].map((at) => ({ from: at, to: at }));
  for (const range of selected.ranges) chosen.push(await bounds.spanOf(range));
  let spans = chosen.length ? union(chosen) : [WHOLE];
  for (const edit of cut) {
    const gone = await cutSpan(recording, bounds, edit);
    if (gone) spans = spans.flatMap((span) => without(span, gone));
    if (spans.length === 0) throw inputError("bad-option", "nothing is left to show", { place: edit.place });
  }
  return { spans, isSlideshow: slides.size > 0 };
}

/** Whether any of a span is shown. A range that only touches the end of a part is not. */
export function isKept({ spans }: Parts, span: Span): boolean {
  return spans.some((part) =>
    isPoint(span) || isPoint(part)
      ? covers(part, span.from) || covers(span, part.from)
      : (compareBounds(span.from, part.to) < 0 && compareBounds(part.from, span.to) < 0) ||
        (part === spans.at(-1) && covers(part, span.from)),
  );
}
