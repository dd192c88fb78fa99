import { safeLine, type Warn } from "@tuicast/base";
import { batchesOf, type Recording, type ReplayOptions } from "@tuicast/replay";
import { type Departure, type Frame, isDeparture } from "@tuicast/terminal";
import { mostHeld, passBack } from "../match/held-screens.ts";
import { inherit } from "./inherit.ts";
import { PageRewriter } from "./page-rewriter.ts";
import { type Page, Pages } from "./pages.ts";
import { PieceFinder } from "./pieces.ts";
import { type Replacement, type Substitute, substitutesOf } from "./replacement.ts";

/** A program that erases a line and then draws it again may leave this many frames between that lack its text. */
const REDRAW_FRAMES = 2;

/** An old text may be a secret, so a message has only its start. */
function nameOf({ value }: Substitute): string {
  const characters = [...value];
  const start = characters.slice(0, Math.min(4, Math.floor(characters.length / 2))).join("");
  return `"${safeLine(start)}…" (${characters.length} characters)`;
}

/** Frames and departures in, and the same out with the replacements made, once no later frame can add to those. */
class Replacer {
  private readonly pages = new Pages();
  private readonly held: Page[] = [];
  private readonly finder: PieceFinder;
  private readonly rewriter: PageRewriter;

  constructor(private readonly substitutes: readonly Substitute[]) {
    this.finder = new PieceFinder(substitutes);
    this.rewriter = new PageRewriter(substitutes);
  }

  *add(batch: Iterable<Frame | Departure>): Generator<Frame | Departure> {
    for (const item of batch) {
      const page = this.pages.add(item);
      if (!page) continue;
      this.hold(page);
      // Nothing carries back past a page that scrolls a whole screen away.
      const isBreak = isDeparture(item) || page.items.length > item.rows;
      yield* this.release(isBreak ? 1 : Math.max(1, mostHeld(page.lines)));
    }
  }

  *finish(): Generator<Frame | Departure> {
    this.hold(this.pages.take());
    yield* this.release(0);
  }

  warnings(): string[] {
    const { made, shortened } = this.rewriter;
    return [
      ...this.substitutes
        .filter((one) => !made.has(one))
        .map((one) => `no frame shows ${nameOf(one)}, which was to be replaced`),
      ...[...shortened].map(
        (one) => `some rows have no room for the replacement of ${nameOf(one)}, so it is cut short there`,
      ),
    ];
  }

  private hold(page: Page): void {
    const { held } = this;
    this.finder.find(page);
    const [before, recent] = [held.at(-1), held.slice(-1 - REDRAW_FRAMES, -1)];
    if (before) inherit(before, page, "earlier");
    const fuller = before && recent.findLast(({ pieces }) => pieces.size > before.pieces.size);
    if (fuller) inherit(fuller, page, "earlier");
    let [known, skipped] = [page, 0];
    passBack(held, page, (_later, earlier) => {
      if (!inherit(known, earlier, "later"))
        return earlier.pieces.size < known.pieces.size && skipped++ < REDRAW_FRAMES;
      [known, skipped] = [earlier, 0];
      return true;
    });
    held.push(page);
  }

  private *release(left: number): Generator<Frame | Departure> {
    while (this.held.length > left) yield* this.rewriter.rewrite(this.held.shift() as Page);
  }
}

function* framesIn(items: Iterable<Frame | Departure>): Generator<Frame> {
  for (const item of items) if (!isDeparture(item)) yield item;
}

/**
 * As `batchesOf`, with the replacements made: the same frames, with the same numbers and times. Warnings come when the
 * reading ends, and are about the frames up to there.
 */
export async function* replacedBatchesOf(
  recording: Recording,
  replacements: readonly Replacement[],
  options: ReplayOptions & { onWarning?: Warn },
  withDepartures: boolean,
): AsyncGenerator<Iterable<Frame | Departure>> {
  const replacer = new Replacer(substitutesOf(replacements));
  const asked = withDepartures ? (items: Iterable<Frame | Departure>) => items : framesIn;
  try {
    // Rows that scroll off are read either way, since an old text may start in one and end on screen.
    for await (const batch of batchesOf(recording, options, true)) yield asked(replacer.add(batch));
    yield asked(replacer.finish());
  } finally {
    for (const warning of replacer.warnings()) options.onWarning?.(`${recording.name}: ${warning}`);
  }
}
