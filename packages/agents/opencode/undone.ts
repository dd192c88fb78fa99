import { type AgentRecord, countToolErrors, type Session, sumCost, sumTokens, type Turn } from "@tuicast/bundle";
import type { Line } from "./find.ts";

// The first prompt after /undo deletes the rows of the turns that were taken back, and a session can be deleted whole.
// Their tools ran all the same, so the record keeps them as they were last seen.

/** The sessions of `before` with only the turns that `now` has lost. */
export function lostTurns(before: AgentRecord, now: AgentRecord): Session[] {
  return before.sessions.flatMap((session) => {
    const kept = new Set(now.sessions.find(({ id }) => id === session.id)?.turns.map(({ start }) => start));
    const isLost = ({ start, messages }: Turn): boolean =>
      start !== undefined && messages.length > 0 && !kept.has(start);
    const turns = session.turns.filter(isLost).map((turn) => ({ ...turn, undone: true }));
    return turns.length ? [{ ...session, turns }] : [];
  });
}

/** 1.x deletes one message at a time, the prompt first. A read in between has replies that a lost turn holds already. */
export function withoutLostReplies(record: AgentRecord, lost: readonly Session[]): AgentRecord {
  const sessions = record.sessions.map((session) => {
    const lostOfSession = lost.filter(({ id }) => id === session.id).flatMap(({ turns }) => turns);
    const starts = new Set(lostOfSession.flatMap(({ messages }) => messages.flatMap(({ start }) => start ?? [])));
    const turns = session.turns.flatMap((turn) => {
      const messages = turn.messages.filter(({ start }) => start === undefined || !starts.has(start));
      if (messages.length === turn.messages.length) return turn;
      return turn.prompt || messages.length ? { ...turn, messages } : [];
    });
    return { ...session, turns };
  });
  return { sessions };
}

function withTurns(session: Session, lost: Turn[], line: Line): Session {
  const turns = [...session.turns, ...lost].sort((a, b) => (a.start ?? -1) - (b.start ?? -1));
  const messages = turns.flatMap((turn) => turn.messages);
  const toolErrors = countToolErrors(turns);
  // 2.x leaves the cost of deleted rows in a session's totals, unless those were added up from the rows.
  const hasTotals = line === 2 && (session.cost ?? 0) >= (sumCost(messages) ?? 0);
  return {
    ...session,
    ...(hasTotals ? {} : { cost: sumCost(messages), tokens: sumTokens(messages) }),
    toolErrors,
    turns,
  };
}

export function withLostTurns(record: AgentRecord, lost: readonly Session[], line: Line): AgentRecord {
  const { sessions } = withoutLostReplies(record, lost);
  for (const session of lost) {
    const index = sessions.findIndex(({ id }) => id === session.id);
    if (index < 0) sessions.push(session);
    else sessions[index] = withTurns(sessions[index] as Session, session.turns, line);
  }
  return { sessions };
}
