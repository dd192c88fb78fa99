import type { AgentRecord, Turn } from "@tuicast/bundle";
import type { Recording, RunTurn } from "@tuicast/replay";

export type WrittenStep = { prompt: string } | { command: string } | { marker: string } | { resize: string };

/** A skill that the user called by its name is loaded only by a command. */
function stepFor({ prompt, skills }: Turn): WrittenStep {
  return skills.some((skill) => `${prompt} `.startsWith(`/${skill} `)) ? { command: prompt } : { prompt };
}

/** Whether the model was asked. Some agents record the user's own `/command` or `!command` as a turn too. */
export function isReplayed({ recorded }: RunTurn): boolean {
  return Boolean(recorded?.prompt) && !(recorded?.messages.length === 0 && /^[/!]/.test(recorded.prompt));
}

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
    stepFor(turn.recorded as Turn),
  ]);
  return [...steps, ...upTo(Number.POSITIVE_INFINITY)];
}
