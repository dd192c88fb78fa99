import { plural } from "@tuicast/base";
import { sumCost, sumTokens, totalTokens } from "@tuicast/bundle";
import { type Call, outlineOf, secondsInTurns } from "@tuicast/replay";
import type { Maxima } from "@tuicast/scenario";
import type { CheckContext } from "./context.ts";
import type { Evaluator, Finding } from "./finding.ts";
import { momentOf } from "./frames.ts";
import { watchToolOutput } from "./tool-output.ts";
import { describeCalls, positionOf } from "./tools.ts";

type Measure = { value: number } & Pick<Finding, "details" | "at" | "moment" | "rows">;

interface Meter {
  format(value: number): string;
  measure(context: CheckContext, limit: number): Measure | Promise<Measure> | (() => Measure);
}

function countCalls(noun: string, counts: (call: Call) => boolean): Meter {
  return {
    format: (value) => plural(value, noun),
    measure({ everyCall }, limit) {
      const counted = everyCall.filter(counts);
      return { value: counted.length, details: describeCalls(counted), at: positionOf(counted[limit]) };
    },
  };
}

/** An agent's start-up and the typing of prompts say nothing of its work, so only its turns count. */
async function secondsOf(context: CheckContext): Promise<number> {
  const { recording, scope } = context;
  if (!recording.run.agent && !scope.turn) return (await outlineOf(recording)).duration;
  context.hasHiddenSteps("the whole time of each turn");
  return secondsInTurns(context.timedTurns);
}

const METERS: Record<keyof Maxima, Meter> = {
  toolErrors: countCalls("tool error", (call) => call.status === "error"),
  failedCommands: countCalls("failed command", (call) => Boolean(call.exitCode)),
  toolCalls: countCalls("tool call", () => true),
  toolOutputLines: {
    format: (value) => `${plural(value, "line")} of tool output on screen`,
    measure(context) {
      context.hasHiddenSteps("every frame");
      const watched = watchToolOutput(context);
      return () => {
        const { lines, byCall, worst } = watched();
        const details = describeCalls([...byCall.keys()], (call) => plural(byCall.get(call) ?? 0, "line"));
        return { value: lines, details, rows: worst?.rows, ...(worst && momentOf(worst.frame)) };
      };
    },
  },
  cost: {
    format: (value) => `$${Number(value.toFixed(6))}`,
    measure: (context) => ({
      value: sumCost(context.spending) ?? context.lacks("the cost", "the agent does not tell it"),
    }),
  },
  tokens: {
    format: (value) => plural(value, "token"),
    measure: ({ spending }) => ({ value: totalTokens(sumTokens(spending)) }),
  },
  seconds: {
    format: (value) => `${Number(value.toFixed(3))}s`,
    measure: async (context) => ({ value: await secondsOf(context) }),
  },
};

export const max: Evaluator<"max"> = async (assertion, context) => {
  const readings: { meter: Meter; limit: number; reading: Measure | (() => Measure) }[] = [];
  for (const [key, limit] of Object.entries(assertion.max)) {
    const meter = METERS[key as keyof Maxima];
    readings.push({ meter, limit, reading: await meter.measure(context, limit) });
  }
  const conclude = (): Finding => {
    const all = readings.map(({ reading, ...rest }) => ({
      ...rest,
      ...(typeof reading === "function" ? reading() : reading),
    }));
    const over = all.filter(({ value, limit }) => value > limit);
    const told = over.length ? over : all;
    const { at, moment, rows } = over.find((measure) => measure.at) ?? {};
    return {
      holds: over.length === 0,
      expected: `at most ${told.map(({ meter, limit }) => meter.format(limit)).join(" and ")}`,
      found: told.map(({ meter, value }) => meter.format(value)).join(" and "),
      details: over.flatMap(({ details = [] }) => details),
      at,
      moment,
      rows,
    };
  };
  if (readings.every(({ reading }) => typeof reading !== "function")) return conclude();
  for (const { reading } of readings) if ("at" in reading && reading.at) await context.scan.request(reading.at);
  return conclude;
};
