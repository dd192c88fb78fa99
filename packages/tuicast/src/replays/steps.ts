import type { AgentRecord } from "@tuicast/bundle";
import type { Recording, RunTurn } from "@tuicast/replay";

export type WrittenStep = { prompt: string } | { command: string } | { marker: string } | { resize: string };

/** The prompts, new sessions, markers and resizes of a recording. What happened during a turn comes after it. */
export async function stepsOf(
  { cast, manifest, record }: Recording,
  turns: readonly RunTurn[],
): Promise<WrittenStep[]> {
  const timed: [number, WrittenStep][] = [];
  for await (const batch of cast.events()) {
    for (const { time, code, data } of batch) {
      if (code === "m" && data) timed.push([time, { marker: data }]);
      if (code !== "r" || time > (manifest?.end ?? time)) continue;
      // Dragging a window's edge gives many in a row.
      const [before = 0, previous = {}] = timed.at(-1) ?? [];
      if ("resize" in previous && time - before < 1) timed.pop();
      timed.push([time, { resize: data }]);
    }
  }
  const { sessions } = record as AgentRecord;
  const sessionOf = (turn: RunTurn | undefined): unknown =>
    sessions.find((one) => one.turns.some((own) => own === turn?.recorded));
  const upTo = (time: number): WrittenStep[] =>
    timed.splice(0, timed.findLastIndex(([at]) => at <= time) + 1).map(([, step]) => step);
  const steps = turns.flatMap((turn, index): WrittenStep[] => [
    ...upTo(turn.span?.start ?? -1),
    ...(index > 0 && sessionOf(turn) !== sessionOf(turns[index - 1]) ? [{ command: "/new" }] : []),
    { prompt: turn.recorded?.prompt ?? "" },
  ]);
  return [...steps, ...upTo(Number.POSITIVE_INFINITY)];
}
