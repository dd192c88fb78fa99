import { describeCost, formatDuration, markdownBlock, markdownText, plural } from "@tuicast/base";
import { type Part, type Session, type ToolCall, type Turn, totalTokens } from "@tuicast/bundle";
import type { Recording } from "./recording.ts";

function lasting({ start, end }: { start?: number; end?: number }): string[] {
  return start === undefined || end === undefined ? [] : [formatDuration(end - start)];
}

function describeCall(call: ToolCall): string[] {
  const facts = [
    call.status,
    ...(call.nested ? ["nested"] : []),
    ...(call.exitCode ? [`exit ${call.exitCode}`] : []),
    ...lasting(call),
  ];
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

function describeTurn(turn: Turn, heading: string): string[] {
  return [
    `## ${heading} (${[turn.outcome, ...(turn.undone ? ["undone"] : []), ...lasting(turn)].join(", ")})`,
    "**Prompt**",
    markdownBlock(turn.prompt),
    ...(turn.skills.length ? [`Skills: ${turn.skills.map(markdownText).join(", ")}`] : []),
    ...turn.messages.flatMap((message) => message.parts.flatMap(describePart)),
    ...(turn.error ? ["**Error**", markdownBlock(turn.error)] : []),
  ];
}

function describeSession(session: Session, headings: Map<Turn, string>, isScripted: boolean): string[] {
  const facts = [
    markdownText(session.id),
    markdownText(session.model) + (isScripted ? " (scripted)" : ""),
    plural(totalTokens(session.tokens), "token"),
    ...(session.cost === undefined ? [] : [describeCost(session.cost, isScripted)]),
    ...(session.costWithSubagents === undefined
      ? []
      : [`${describeCost(session.costWithSubagents, isScripted)} with its subagents`]),
  ];
  return [
    `# ${session.parentId ? "Subagent: " : ""}${markdownText(session.title) || "Untitled session"}`,
    facts.join(" · "),
    ...session.turns.flatMap((turn, index) => {
      // A root turn with no heading is a fork's copy of one that is listed elsewhere.
      const heading = session.parentId ? `Turn ${index + 1}` : headings.get(turn);
      return heading ? describeTurn(turn, heading) : [];
    }),
  ];
}

/** The record as Markdown. Root turns have the numbers of `turn:N`. */
export function transcript({ record, run, manifest }: Pick<Recording, "record" | "run" | "manifest">): string {
  const headings = new Map(run.earlier.map((turn) => [turn, "Before the recording"]));
  for (const { recorded, number } of run.turns) if (recorded) headings.set(recorded, `Turn ${number}`);
  const sections =
    record?.sessions.flatMap((session) => describeSession(session, headings, manifest?.settings.scripted === true)) ??
    [];
  return sections.join("\n\n") || "The record has no sessions.";
}
