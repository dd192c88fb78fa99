import { inputError } from "@tuicast/base";
import { type AgentRecord, answerOf, rootSessionNamed, rootSessions, type Session } from "@tuicast/bundle";
import type { RestoreSource } from "./adapter.ts";

/** The session that a reshoot is to show. */
export function sessionToShow(
  record: AgentRecord,
  { name, session }: Pick<RestoreSource, "name" | "session">,
): Session {
  const shown = rootSessionNamed(record, session);
  if (shown) return shown;
  const ids = rootSessions(record).map(({ id }) => id);
  const cause = ids.length ? `no session "${session}"; it has ${ids.join(", ")}` : "its record has no session";
  throw inputError("bad-option", `${name}: ${cause}`);
}

/** What is on screen once the agent has drawn the session. */
export function lastWordsOf({ turns }: Session): string {
  const last = turns.filter(({ undone }) => !undone).slice(-1);
  return answerOf(last) ?? last[0]?.prompt ?? "";
}

/** The name of a stored session's model, unless it is unfit for a command line. A bundle may come from anyone. */
export function safeModelName(name: string): string | undefined {
  return /^\w[\w.:@/+-]{0,200}$/.test(name) ? name : undefined;
}
