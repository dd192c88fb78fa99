import { plural, roundTime } from "@tuicast/base";
import { sumCost, sumTokens, totalTokens } from "@tuicast/bundle";
import { outlineOf } from "@tuicast/replay";
import type { Maxima } from "@tuicast/scenario";
import type { Finding, Judge } from "./finding.ts";
import { watchNoise } from "./noise.ts";
import { momentOf } from "./screen.ts";
import type { Call, Subject } from "./subject.ts";
import { describeCalls, positionOf } from "./tools.ts";

type Measure = { value: number } & Pick<Finding, "details" | "at" | "moment" | "rows">;

interface Meter {
  format(value: number): string;
  measure(subject: Subject, limit: number): Measure | Promise<Measure> | (() => Measure);
}

function countCalls(noun: string, counts: (call: Call) => boolean): Meter {
  return {
    format: (value) => plural(value, noun),
    measure({ calls }, limit) {
      const counted = calls.filter(counts);
      return { value: counted.length, details: describeCalls(counted), at: positionOf(counted[limit]) };
    },
  };
}

/** An agent's start-up and the typing of prompts say nothing of its work, so only its turns count. */
async function secondsOf(subject: Subject): Promise<number> {
  const { recording, scope } = subject;
  if (!recording.manifest?.agent && !scope.turn) return (await outlineOf(recording)).duration;
  const spans = subject.inTurn(subject.live("the times of turns").turns);
  return roundTime(spans.reduce((sum, { start, end }) => sum + end - start, 0));
}

export const METERS: Record<keyof Maxima, Meter> = {
  toolErrors: countCalls("tool error", (call) => call.status === "error"),
  failedCommands: countCalls("failed command", (call) => Boolean(call.exitCode)),
  toolCalls: countCalls("tool call", () => true),
  toolOutputLines: {
    format: (value) => `${plural(value, "line")} of tool output on screen`,
    measure(subject) {
      const watched = watchNoise(subject);
      return () => {
        const { lines, byCall, worst } = watched();
        const details = describeCalls([...byCall.keys()], (call) => plural(byCall.get(call) ?? 0, "line"));
        return { value: lines, details, rows: worst?.rows, ...(worst && momentOf(worst.frame)) };
      };
    },
  },
  cost: {
    format: (value) => `$${Number(value.toFixed(6))}`,
    measure: ({ spending }) => ({ value: sumCost(spending) }),
  },
  tokens: {
    format: (value) => plural(value, "token"),
    measure: ({ spending }) => ({ value: totalTokens(sumTokens(spending)) }),
  },
  seconds: {
    format: (value) => `${Number(value.toFixed(3))}s`,
    measure: async (subject) => ({ value: await secondsOf(subject) }),
  },
};

export const max: Judge<"max"> = async (claim, subject) => {
  const readings: { meter: Meter; limit: number; reading: Measure | (() => Measure) }[] = [];
  for (const [key, limit] of Object.entries(claim.max)) {
    const meter = METERS[key as keyof Maxima];
    readings.push({ meter, limit, reading: await meter.measure(subject, limit) });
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
      ...{ at, moment, rows },
    };
  };
  if (readings.every(({ reading }) => typeof reading !== "function")) return conclude();
  for (const { reading } of readings) if ("at" in reading && reading.at) await subject.pass.visit(reading.at);
  return conclude;
};
