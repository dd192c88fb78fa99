import type { CastEvent } from "@tuicast/asciicast";
import { formatLimit, inputError, LIMITS, type Progress } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { inCast, onScreen, visitLabels } from "../formats/cast-fields.ts";
import { stepsOf } from "../formats/steps.ts";
import { withMaskedRanges } from "../match/masked-ranges.ts";
import { PrintedText } from "../match/printed-text.ts";
import type { Masker } from "./masker.ts";
import { OutputRewriter } from "./output-rewriter.ts";

const BATCH_EVENTS = 500;

/** All that was typed, as one text: a secret arrives a key at a time. */
async function maskedInput({ cast, name }: Recording, masker: Masker): Promise<string> {
  let text = "";
  const ends: [offset: number, time: number][] = [];
  for await (const batch of cast.events()) {
    for (const { code, data, time } of batch) {
      if (code !== "i") continue;
      text += data;
      ends.push([text.length, time]);
    }
    if (text.length > LIMITS.castLineBytes) {
      throw inputError(
        "past-limit",
        `${name}: the recorded input is past the limit of ${formatLimit(LIMITS.castLineBytes)}`,
      );
    }
  }
  return masker.mask(text, (offset) => inCast("input", ends.find(([end]) => end > offset)?.[1]));
}

/** The cast's events with every known secret masked. Without `rewrites`, secrets are only noted and output is empty. */
export async function* maskedEvents(
  recording: Recording,
  masker: Masker,
  rewrites: boolean,
  onProgress?: Progress,
): AsyncGenerator<CastEvent[]> {
  const { matcher, report } = masker;
  const input = await maskedInput(recording, masker);
  const rewriter = rewrites ? new OutputRewriter(recording.cast.header) : undefined;
  const printedText = new PrintedText(matcher);
  let typed = 0;
  let batch: CastEvent[] = [];
  for await (const step of withMaskedRanges(stepsOf(recording, onProgress), matcher)) {
    const { time, ranges, events, lastOutput } = step;
    const printed = printedText.find(step);
    for (const { secret, row } of ranges) report.note(secret, onScreen(time, row));
    for (const { secret } of printed) report.note(secret, inCast("output", time));
    visitLabels(step, masker.visit);
    rewriter?.rewrite(step, printed);
    for (const event of events) {
      if (event.code === "i") {
        typed += event.data.length;
        event.data = input.slice(typed - event.data.length, typed);
      }
      batch.push(event);
    }
    if (step.size && lastOutput.data) batch.push(lastOutput);
    if (batch.length >= BATCH_EVENTS) {
      yield batch;
      batch = [];
    }
  }
  yield batch;
}
