import { formatCost, formatDuration, markdownBlock, markdownText, plural } from "@tuicast/base";
import type { AgentRecord, Part, Session, ToolCall, Turn } from "./record.ts";
import { totalTokens } from "./record-queries.ts";

function lasting({ start, end }: { start?: number; end?: number }): string[] {
  return start === undefined || end === undefined ? [] : [formatDuration(end - start)];
}

function describeCall(call: ToolCall): string[] {
  const facts = [call.status, ...(call.exitCode ? [`exit ${call.exitCode}`] : []), ...lasting(call)];
  return [
    `**Tool: ${markdownText(call.name)}** (${facts.join(", ")})`,
    markdownBlock(JSON.stringify(call.input ?? null, null, 2), "json"),
    ...[call.output, call.error].flatMap((text) => (text ? [markdownBlock(text)] : [])),
    ...(call.childSessionId ? [`See the subagent's session ${markdownText(call.childSessionId)}.`] : []),
  ];
}

function describePart(part: Part): string[] {
  if (part.type === "tool") return describeCall(part);
  if (!part.text.trim()) return [];
  return part.type === "text"
    ? ["**Assistant**", markdownBlock(part.text, "markdown")]
    : ["**Thought**", markdownBlock(part.text)];
}

function describeTurn(turn: Turn, index: number): string[] {
  return [
    `## Turn ${index + 1} (${[turn.outcome, ...lasting(turn)].join(", ")})`,
    "**Prompt**",
    markdownBlock(turn.prompt),
    ...(turn.skills.length ? [`Skills: ${turn.skills.map(markdownText).join(", ")}`] : []),
    ...turn.messages.flatMap((message) => message.parts.flatMap(describePart)),
    ...(turn.error ? ["**Error**", markdownBlock(turn.error)] : []),
  ];
}

function describeSession(session: Session): string[] {
  const facts = [
    markdownText(session.id),
    markdownText(session.model),
    plural(totalTokens(session.tokens), "token"),
    formatCost(session.cost),
  ];
  return [
    `# ${session.parentId ? "Subagent: " : ""}${markdownText(session.title) || "Untitled session"}`,
    facts.join(" · "),
    ...session.turns.flatMap(describeTurn),
  ];
}

/** The record as Markdown. */
export function transcript(record: AgentRecord): string {
  return record.sessions.flatMap(describeSession).join("\n\n") || "The record has no sessions.";
}
