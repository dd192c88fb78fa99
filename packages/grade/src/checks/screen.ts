import { formatDuration } from "@tuicast/base";
import { type Moment, needsTimes, parsePosition } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import type { CheckContext } from "./context.ts";
import { type Evaluator, type Finding, quoted } from "./finding.ts";
import { momentOf, watchWindow } from "./frames.ts";
import { Target } from "./screen-target.ts";

interface Searched {
  /** The first frame with the target. */
  hit?: Frame;
  /** In place of that: where it was printed and gone again between two frames. */
  gone?: { text: string; line: string; moment: Moment };
  /** The last frame that has its text in another style. */
  unstyled?: Frame;
}

function search(target: Target, context: CheckContext): () => Searched {
  const result: Searched = {};
  const see = (frame: Frame): boolean => {
    if (target.hasTextIn(frame)) result[target.isIn(frame) ? "hit" : "unstyled"] = frame;
    return result.hit !== undefined;
  };
  const finish = watchWindow(context, see, (scrolledOff) => {
    const { page, moment } = scrolledOff;
    const match = target.matchIn(scrolledOff);
    if (match)
      result.gone = { text: match.text, line: match.block?.context ?? page.lines[match.row]?.text ?? "", moment };
    return match !== undefined;
  });
  return () => {
    finish();
    return result;
  };
}

export const screen: Evaluator<"screen"> = async (assertion, context) => {
  const { scan, scope } = context;
  const at = assertion.at ?? context.end;
  const position = parsePosition(at);
  const { kind } = position.anchor;
  if (needsTimes(position)) context.observed(`the times of ${kind}s`, ["turn", "prompt", "sent"].includes(kind));
  const target = new Target(assertion.screen, assertion.style, context);
  const searched = scope.negated ? undefined : search(target, context);
  await scan.request(at);
  return () => {
    const moment = scan.momentAt(at);
    const isThere = target.isIn(moment.frame);
    const expected = `${target} ${scope.negated ? "not to be " : ""}on screen${assertion.at ? ` at ${at}` : " at the end"}`;
    const base = { holds: isThere !== scope.negated, expected, at, moment, quotesScreen: isThere && target.isRegex };
    if (isThere) return { ...base, ...target.describeMatch(moment.frame) };
    if (!searched) return { ...base, found: "it is not there" };
    const { hit, gone } = searched();
    const elsewhere = gone
      ? `it is not there then, and scrolled off at ${formatDuration(gone.moment.time)}. "ever" would find it`
      : hit && `it is not there then, but first shows at ${formatDuration(hit.time)} (${momentOf(hit).at})`;
    const near = target.nearMiss(moment.frame);
    const found = [elsewhere, near?.found].filter(Boolean).join("; ") || "it is not there, nor in any other frame";
    return { ...base, found, rows: near?.rows };
  };
};

async function inSomeFrame(target: Target, context: CheckContext, wanted: boolean): Promise<() => Finding> {
  const searched = search(target, context);
  await context.scan.request(context.end);
  return () => {
    const { hit, gone, unstyled } = searched();
    const base = {
      holds: Boolean(hit ?? gone) === wanted,
      expected: `${target} in ${wanted ? "some" : "no"} frame`,
      quotesScreen: wanted && target.isRegex,
    };
    if (gone) {
      const found = `${quoted(gone.text.trim())}, which scrolled off as it was printed, at ${formatDuration(gone.moment.time)}`;
      return { ...base, found, details: [gone.line], ...momentOf(gone.moment.frame) };
    }
    if (hit) {
      const { found, rows } = target.describeMatch(hit);
      return { ...base, found: `${found}, first at ${formatDuration(hit.time)}`, rows, ...momentOf(hit) };
    }
    const near = wanted ? target.nearMiss(unstyled ?? context.scan.momentAt(context.end).frame) : undefined;
    const unseen = !wanted && context.hasHiddenSteps("every frame") && "hidden steps left no frames to search";
    const found = ["no frame has it", near?.found, unseen].filter(Boolean).join("; ");
    return { ...base, found, rows: near?.rows, ...(unstyled && momentOf(unstyled)) };
  };
}

export const ever: Evaluator<"ever"> = (assertion, context) =>
  inSomeFrame(new Target(assertion.ever, assertion.style, context), context, !context.scope.negated);

export const never: Evaluator<"never"> = (assertion, context) =>
  inSomeFrame(new Target(assertion.never, assertion.style, context), context, false);
