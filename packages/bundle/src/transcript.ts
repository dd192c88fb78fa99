import { formatCost, formatDuration, plural, safeLine } from "@tuicast/base";
import type { AgentRecord, Part, Session, ToolCall, Turn } from "./record.ts";
import { totalTokens } from "./record-queries.ts";

/** A fence that nothing in the text can close, so that recorded Markdown or HTML stays text. */
function fenced(text: string, language = "text"): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

function inline(text: string): string {
  return safeLine(text).replace(/[\\`*[\]<>&#|~$]|\b_|_\b/g, "\\$&");
}

function lasting({ start, end }: { start?: number; end?: number }): string[] {
  return start === undefined || end === undefined ? [] : [formatDuration(end - start)];
}

function describeCall(call: ToolCall): string[] {
  const facts = [call.status, ...(call.exitCode ? [`exit ${call.exitCode}`] : []), ...lasting(call)];
  return [
    `**Tool: ${inline(call.name)}** (${facts.join(", ")})`,
    fenced(JSON.stringify(call.input ?? null, null, 2), "json"),
    ...[call.output, call.error].flatMap((text) => (text ? [fenced(text)] : [])),
    ...(call.childSessionId ? [`See the subagent's session ${inline(call.childSessionId)}.`] : []),
  ];
}

function describePart(part: Part): string[] {
  if (part.type === "tool") return describeCall(part);
  if (!part.text.trim()) return [];
  return part.type === "text" ? ["**Assistant**", fenced(part.text, "markdown")] : ["**Thought**", fenced(part.text)];
}

function describeTurn(turn: Turn, index: number): string[] {
  return [
    `## Turn ${index + 1} (${[turn.outcome, ...lasting(turn)].join(", ")})`,
    "**Prompt**",
    fenced(turn.prompt),
    ...(turn.skills.length ? [`Skills: ${turn.skills.map(inline).join(", ")}`] : []),
    ...turn.messages.flatMap((message) => message.parts.flatMap(describePart)),
    ...(turn.error ? ["**Error**", fenced(turn.error)] : []),
  ];
}

function describeSession(session: Session): string[] {
  const facts = [
    inline(session.id),
    inline(session.model),
    plural(totalTokens(session.tokens), "token"),
    formatCost(session.cost),
  ];
  return [
    `# ${session.parentId ? "Subagent: " : ""}${inline(session.title) || "Untitled session"}`,
    facts.join(" · "),
    ...session.turns.flatMap(describeTurn),
  ];
}

/** The record as Markdown. */
export function transcript(record: AgentRecord): string {
  return record.sessions.flatMap(describeSession).join("\n\n") || "The record has no sessions.";
}
