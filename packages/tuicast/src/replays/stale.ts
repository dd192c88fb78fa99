import type { Adapter } from "@tuicast/agents";
import { safeLine, safeText } from "@tuicast/base";
import { type AgentRecord, callSubject, type Ending, type ToolCall, toolCalls } from "@tuicast/bundle";
import { type Call, joinRun } from "@tuicast/replay";
import { type Masks, masksFor } from "@tuicast/replay/compare";
import { type ExpectedResult, type LoadedScenario, placeIn, type ScriptedCall, scriptedCalls } from "@tuicast/scenario";
import { callsOfModel, maskedOutput, shortResult } from "./results.ts";

const quoted = (text: string): string => safeText(JSON.stringify(text));

function difference(expected: ExpectedResult, call: ToolCall, adapter: Adapter, masks: Masks): string | undefined {
  const { status = "completed", exitCode = 0, output, digest } = expected;
  if (call.status !== status) {
    const ending = { completed: "completed", error: "failed", unfinished: "did not finish" };
    const cause = call.error ? ` (${safeLine(call.error, 120)})` : "";
    return `${ending[call.status]}${cause}, where the original ${ending[status]}`;
  }
  if ((call.exitCode ?? 0) !== exitCode)
    return `exited with ${call.exitCode ?? 0}, where the original exited with ${exitCode}`;
  if (output === undefined && digest === undefined) return undefined;
  const whole = maskedOutput(call, adapter, masks);
  const found = shortResult(call, whole);
  if (whole === undefined || (digest === undefined ? whole === output : found.digest === digest)) return undefined;
  if (output === undefined || found.output === output) return "gave an output that differs after its first words";
  const shown = (result: ExpectedResult): string => quoted(result.output ?? "") + (result.digest ? "…" : "");
  return `gave ${shown(found)}, where the original gave ${shown(expected)}`;
}

/** Names the first call of a run whose result is not the one that its script was written for. */
export function staleWarnings(
  scenario: LoadedScenario,
  adapter: Adapter,
  { record, ended }: { record: AgentRecord; ended?: Ending },
): string[] {
  const { script = [] } = scenario;
  if (!scriptedCalls(script).some(({ result }) => result)) return [];
  const masks = masksFor(record);
  const unpaired = new Map<string | undefined, Partial<Call>[]>([[undefined, callsOfModel(joinRun({ record }).calls)]]);
  const bySession = new Map<string, ToolCall[]>();
  const pair = ({ id }: ScriptedCall, asker: string | undefined): Call | undefined => {
    const calls = (unpaired.get(asker) ?? []) as Call[];

    const call = calls.shift();
    const child = record.sessions.find((session) => session.id === call?.childSessionId);
    if (!id || !child) return call;
    // A subagent that is called again goes on in the same session.
    if (!bySession.has(child.id)) bySession.set(child.id, callsOfModel(toolCalls(child.turns)));
    unpaired.set(id, bySession.get(child.id) ?? []);
    return call;
  };
  for (const [reply, { for: asker, tools = [] }] of script.entries()) {
    for (const [index, scripted] of tools.entries()) {
      const call = pair(scripted, asker);
      // A run that was cut short says so itself.
      if (ended !== "completed" && (call?.status ?? "unfinished") === "unfinished") return [];
      const fault = scripted.result && (call ? difference(scripted.result, call, adapter, masks) : "was never made");
      if (!fault) continue;
      const which = call?.number ? `tool:${call.number}` : asker ? "a subagent's call" : "the call";
      const what = safeLine(`${scripted.name} ${callSubject(scripted)}`, 80);
      const place = placeIn(scenario, ["script", reply, "tools", index]);
      return [
        `${place}: the script is stale: ${which} (${what}) ${fault}. The later replies were written for the original's result`,
      ];
    }
  }
  return [];
}
