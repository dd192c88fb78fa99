import { addTo } from "@tuicast/base";
import { type AgentRecord, type ToolCall, type Turn, toolCalls } from "@tuicast/bundle";

/** Deeper than any agent nests; it only keeps a damaged record from exhausting the stack. */
const MAX_DEPTH = 32;

/** Which turn of a subagent's belongs to which call. Each belongs to one call, or else to one root turn. */
export interface SubagentTree {
  startedBy: Map<ToolCall, Turn>;
  /** By root turn: the work that no call names, as when the call never finished. */
  unnamed: Map<Turn, Turn[]>;
}

export function subagentTree(record: AgentRecord | undefined, roots: readonly Turn[]): SubagentTree {
  const children = record?.sessions.filter((session) => session.parentId !== undefined) ?? [];
  const unclaimed = new Map(children.map((session) => [session.id, [...session.turns]]));
  const tree: SubagentTree = { startedBy: new Map(), unnamed: new Map() };
  const claimBelow = (turn: Turn, depth: number): void => {
    for (const call of depth < MAX_DEPTH ? toolCalls([turn]) : []) {
      // A subagent that is called again goes on in the same session, one turn for each call.
      const child = unclaimed.get(call.childSessionId ?? "")?.shift();
      if (!child) continue;
      tree.startedBy.set(call, child);
      claimBelow(child, depth + 1);
    }
  };
  for (const root of roots) claimBelow(root, 0);
  for (const turns of unclaimed.values()) {
    for (let turn = turns.shift(); turn; turn = turns.shift()) {
      const { start = Number.POSITIVE_INFINITY } = turn;
      const root = roots.findLast((candidate) => (candidate.start ?? 0) <= start) ?? roots[0];
      if (root) addTo(tree.unnamed, root, turn);
      claimBelow(turn, 1);
    }
  }
  return tree;
}
