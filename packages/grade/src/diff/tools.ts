import { inputText, resultText, type ToolCall } from "@tuicast/bundle";
import type { Run } from "@tuicast/replay";
import { align, diffLines, isUnchanged, type LineChange } from "./lines.ts";
import type { Masks } from "./masks.ts";

export interface CallFacts extends Pick<ToolCall, "name" | "input" | "status" | "exitCode"> {
  /** The N of `tool:N`; absent for a subagent's call. */
  number?: number;
}

export interface CallChange {
  /** `changed` is the same tool in the same place, with another input, status or output. */
  change: "same" | "changed" | "removed" | "added";
  a?: CallFacts;
  b?: CallFacts;
  /** Each is there only if it differs. */
  input?: LineChange[];
  output?: LineChange[];
}

interface Call {
  facts: CallFacts;
  input: string;
  output: string;
  masks: Masks;
}

function callsOf({ turns }: Run, masks: Masks): Call[] {
  return turns
    .flatMap((turn) => turn.calls)
    .map((call) => {
      const { number, name, input, status, exitCode } = call;
      const facts = { number, name, input, status, exitCode };
      return { facts, input: inputText(input, { sorted: true }), output: resultText(call), masks };
    });
}

function compareCalls(a: Call | undefined, b: Call | undefined): CallChange {
  if (!a || !b) return { change: a ? "removed" : "added", a: a?.facts, b: b?.facts };
  const differing = (field: "input" | "output", mask: keyof Masks): LineChange[] | undefined => {
    const lines = diffLines({ text: a[field], mask: a.masks[mask] }, { text: b[field], mask: b.masks[mask] });
    return isUnchanged(lines) ? undefined : lines;
  };
  const [input, output] = [differing("input", "names"), differing("output", "namesAndClocks")];
  const endsAlike = a.facts.status === b.facts.status && (a.facts.exitCode ?? 0) === (b.facts.exitCode ?? 0);
  return { change: input || output || !endsAlike ? "changed" : "same", a: a.facts, b: b.facts, input, output };
}

function paired(a: Call[], b: Call[], key: (call: Call) => string): [Call | undefined, Call | undefined][] {
  return align(a.map(key), b.map(key)).map((at) => [a[at.a ?? -1], b[at.b ?? -1]]);
}

/** Aligns the calls that are alike in name and input; between those, the ones that are alike in name. */
export function diffTools(a: Run, b: Run, masks: { a: Masks; b: Masks }): CallChange[] {
  const changes: CallChange[] = [];
  let gap: { a: Call[]; b: Call[] } = { a: [], b: [] };
  const closeGap = (): void => {
    for (const pair of paired(gap.a, gap.b, ({ facts }) => facts.name)) changes.push(compareCalls(...pair));
    gap = { a: [], b: [] };
  };
  const identity = (call: Call): string => `${call.facts.name}\n${call.masks.names(call.input)}`;
  for (const [callA, callB] of paired(callsOf(a, masks.a), callsOf(b, masks.b), identity)) {
    if (callA && callB) {
      closeGap();
      changes.push(compareCalls(callA, callB));
    } else if (callA) gap.a.push(callA);
    else gap.b.push(callB as Call);
  }
  closeGap();
  return changes;
}
