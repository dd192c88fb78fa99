import { type AgentRecord, rootSessions, rootTurns, type Turn, type TurnSpan } from "@tuicast/bundle";

// The recorder saw when turns happened, and the agent's record says what they held. This pairs the two.

export interface PairedTurn {
  /** Absent where the record is older than the cast, as in a reshoot. */
  span?: TurnSpan;
  /** Absent for a program that keeps no record. */
  recorded?: Turn;
}

export interface PairedTurns {
  /** The turns of this recording, in the order that `turn:N` counts them. */
  turns: PairedTurn[];
  /** What a continued session held before the recording began. */
  earlier: Turn[];
}

function isTimed({ start, messages }: Turn): boolean {
  return start !== undefined || messages.some((message) => message.start !== undefined);
}

/** A forked session starts with copies of another's turns, times and all, and some bundles hold both. */
function forkCopies(record: AgentRecord): Set<Turn> {
  const owners = new Map<string, string>();
  const copies = new Set<Turn>();
  for (const { id, turns } of rootSessions(record)) {
    for (const turn of turns.filter(({ start }) => start !== undefined)) {
      const key = `${turn.start} ${turn.prompt}`;
      if ((owners.get(key) ?? id) === id) owners.set(key, id);
      else copies.add(turn);
    }
  }
  return copies;
}

function spanOf({ start, end, messages }: Turn): TurnSpan | undefined {
  return start === undefined ? undefined : { prompt: start, start, end: end ?? messages.at(-1)?.end ?? start };
}

/** Gives each span the turn that started nearest to it. A turn that gets none keeps the record's own times. */
function pairByTime(spans: readonly TurnSpan[], recorded: readonly Turn[]): PairedTurn[] {
  const pairs: PairedTurn[] = spans.map((span) => ({ span }));
  const distance = (index: number, turn: Turn | undefined): number =>
    Math.abs((spans[index]?.start ?? Number.POSITIVE_INFINITY) - (turn?.start ?? Number.NEGATIVE_INFINITY));
  let nearest = 0;
  for (const turn of recorded) {
    while (nearest + 1 < spans.length && distance(nearest + 1, turn) <= distance(nearest, turn)) nearest++;
    const pair = pairs[nearest];
    if (pair && distance(nearest, turn) < distance(nearest, pair.recorded)) pair.recorded = turn;
  }
  const paired = new Set(pairs.map((pair) => pair.recorded));
  const rest = recorded.filter((turn) => !paired.has(turn)).map((turn) => ({ span: spanOf(turn), recorded: turn }));
  return [...pairs, ...rest].sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));
}

/** Someone may type the next prompt before a turn has ended, but `turn:1` is never later than `prompt:2`. */
function separate(turns: readonly PairedTurn[]): void {
  for (const [index, turn] of turns.entries()) {
    const next = turns[index + 1];
    if (!turn.span || !next?.span || turn.span.end <= next.span.prompt) continue;
    const workedUntil = turn.recorded?.end ?? turn.span.end;
    const boundary = workedUntil <= next.span.prompt ? next.span.prompt : Math.min(turn.span.end, next.span.start);
    turn.span = { ...turn.span, end: boundary };
    next.span = { ...next.span, prompt: boundary };
  }
}

export function pairTurns(spans: readonly TurnSpan[], record: AgentRecord = { sessions: [] }): PairedTurns {
  const copies = forkCopies(record);
  const all = rootTurns(record).filter((turn) => !copies.has(turn));
  const hasTimes = all.some(isTimed);
  const isEarlier = (turn: Turn): boolean => turn.earlier ?? (hasTimes && !isTimed(turn));
  const recorded = all.filter((turn) => !isEarlier(turn));
  const count = Math.max(spans.length, recorded.length);
  const turns =
    spans.length === recorded.length || !hasTimes
      ? Array.from({ length: count }, (_, index) => ({ span: spans[index], recorded: recorded[index] }))
      : // The recorder that stored the copies also took each of them for a new turn.
        pairByTime(spans, recorded).filter((turn) => turn.recorded || copies.size === 0);
  separate(turns);
  return { turns, earlier: all.filter(isEarlier) };
}
