import { inputText, resultText, type ToolCall } from "@tuicast/bundle";
import type { Call } from "../entries.ts";
import type { Run, RunTurn } from "../run.ts";
import { alignBy, diffLines, isUnchanged, type LineChange, type Paired } from "./lines.ts";
import type { Masks } from "./masks.ts";

/** One of two runs that are compared. */
export interface Side {
  run: Run;
  masks: Masks;
}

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

export interface AlignedCall {
  call: Call;
  /** The index of its turn among the aligned turns. */
  turn: number;
  input: string;
  /** Its name and input, masked. */
  identity: string;
  masks: Masks;
}

/** How a call ended, such as `completed` or `exit 1`. */
export function callEnding({ status, exitCode }: CallFacts): string {
  return exitCode ? `exit ${exitCode}` : status;
}

/** Aligns the turns that have the same prompt, and those between them in order. */
function alignTurns(a: Side, b: Side): Paired<RunTurn>[] {
  const prompted = ({ run, masks }: Side): { turn: RunTurn; prompt: string }[] =>
    run.turns.map((turn) => ({ turn, prompt: masks.names(turn.recorded?.prompt ?? "") }));
  return alignBy(prompted(a), prompted(b), [({ prompt }) => prompt, () => ""]).map(([a, b]) => [a?.turn, b?.turn]);
}

/** Aligns the calls that are alike in name and input; between those, the ones of one turn that are alike in name. */
function alignCalls(a: AlignedCall[], b: AlignedCall[]): Paired<AlignedCall>[] {
  const identity = (call: AlignedCall): string => call.identity;
  const nameInTurn = ({ turn, call }: AlignedCall): string => `${turn} ${call.name}`;
  const alike = (pairs: Paired<AlignedCall>[]): number => pairs.filter(([a, b]) => a?.identity === b?.identity).length;
  const anywhere = alignBy(a, b, [identity, nameInTurn]);
  // A call that is made in several turns belongs with the one in its own turn, unless that leaves others without a partner.
  const byTurn = alignBy(a, b, [(call) => `${call.turn} ${call.identity}`, identity, nameInTurn]);
  return alike(byTurn) >= alike(anywhere) ? byTurn : anywhere;
}

/** Which turn and which call of one run goes with which of the other. A subagent's calls count too. */
export function alignRuns(a: Side, b: Side): { turns: Paired<RunTurn>[]; calls: Paired<AlignedCall>[] } {
  const turns = alignTurns(a, b);
  const callsOf = ({ masks }: Side, side: 0 | 1): AlignedCall[] =>
    turns.flatMap((pair, turn) =>
      (pair[side]?.calls ?? []).map((call) => {
        const input = inputText(call.input, { sorted: true });
        return { call, turn, input, identity: `${call.name}\n${masks.names(input)}`, masks };
      }),
    );
  return { turns, calls: alignCalls(callsOf(a, 0), callsOf(b, 1)) };
}

function factsOf({ call: { number, name, input, status, exitCode } }: AlignedCall): CallFacts {
  return { number, name, input, status, exitCode };
}

export function compareCalls([a, b]: Paired<AlignedCall>): CallChange {
  const facts = { a: a && factsOf(a), b: b && factsOf(b) };
  if (!a || !b) return { change: a ? "removed" : "added", ...facts };
  const differing = (textOf: (call: AlignedCall) => string, mask: keyof Masks): LineChange[] | undefined => {
    const lines = diffLines({ text: textOf(a), mask: a.masks[mask] }, { text: textOf(b), mask: b.masks[mask] });
    return isUnchanged(lines) ? undefined : lines;
  };
  const input = differing((aligned) => aligned.input, "names");
  const output = differing(({ call }) => resultText(call), "namesAndClocks");
  const endsAlike = a.call.status === b.call.status && (a.call.exitCode ?? 0) === (b.call.exitCode ?? 0);
  return { change: input || output || !endsAlike ? "changed" : "same", ...facts, input, output };
}

export function diffTools(a: Side, b: Side): CallChange[] {
  return alignRuns(a, b).calls.map(compareCalls);
}
