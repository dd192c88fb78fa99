import { type Fields, fields, list, pick, type Shapes, scalars, text } from "../kit/index.ts";

// The allow-list for a call's result. Claude Code stores it twice: as the text that the model got, and as the fields that
// its screen is drawn from.

const PATCH = [{ ...scalars("oldStart", "oldLines", "newStart", "newLines"), lines: ["scalar"] }] as const;
const FOUND = {
  ...scalars("mode", "numFiles", "numLines", "numMatches", "durationMs", "truncated"),
  filenames: ["scalar"],
} as const;
const TODOS = [scalars("content", "status", "activeForm")] as const;
const SUBAGENT: Shapes = {
  ...scalars("status", "isAsync", "agentId", "agentType", "description", "prompt"),
  ...scalars("totalDurationMs", "totalTokens", "totalToolUseCount"),
  content: [scalars("type", "text")],
};

const DRAWN = new Map<string, Shapes>(
  Object.entries<Shapes>({
    Bash: scalars(
      "stdout",
      "stderr",
      "interrupted",
      "noOutputExpected",
      "backgroundTaskId",
      "returnCodeInterpretation",
    ),
    Read: { type: "scalar", file: scalars("filePath", "type", "numLines", "startLine", "totalLines", "originalSize") },
    Edit: { ...scalars("filePath", "oldString", "newString", "replaceAll", "userModified"), structuredPatch: PATCH },
    Write: { ...scalars("type", "filePath", "content"), structuredPatch: PATCH },
    Grep: { ...FOUND, content: "scalar" },
    Glob: FOUND,
    Agent: SUBAGENT,
    Task: SUBAGENT,
    Skill: scalars("success", "commandName", "status", "agentId", "result"),
    AskUserQuestion: { questions: "any", answers: "any" },
    TodoWrite: { oldTodos: TODOS, newTodos: TODOS },
    WebFetch: scalars("url", "bytes", "code", "codeText", "durationMs", "result"),
    WebSearch: { ...scalars("query", "durationSeconds"), results: "any" },
    ExitPlanMode: scalars("plan", "isAgent", "filePath"),
  }),
);

/** What Claude Code adds for the model at either end of a text, such as the instructions of a folder that it has entered. */
const REMINDER =
  /^\s*<system-reminder>.*?<\/system-reminder>\s*|(?:^|\n)\n?<system-reminder>.*<\/system-reminder>\s*$/gs;

function withoutReminders(words: string): string {
  if (!words.includes("</system-reminder>")) return words;
  const rest = words.replace(REMINDER, "");
  return rest === words ? rest : withoutReminders(rest);
}

/** The words of a message's or a result's content. A picture or a document is only named. */
export function wordsOf(content: unknown): string {
  if (typeof content === "string") return withoutReminders(content);
  const words = list(content).map((block) => text(block.text ?? block.tool_name) ?? `[${text(block.type) ?? "data"}]`);
  return words.map(withoutReminders).filter(Boolean).join("\n");
}

export function keptDrawn(tool: string, drawn: unknown): Fields | string | undefined {
  if (typeof drawn === "string") return withoutReminders(drawn);
  const shapes = DRAWN.get(tool);
  if (!shapes || drawn !== fields(drawn)) return undefined;
  // A picture that a command printed is all of its output.
  return pick(fields(drawn).isImage ? { ...fields(drawn), stdout: "[image]" } : drawn, shapes);
}

/** The result without Claude Code's words to the model, where its fields say which part that is. */
export function keptOutput(tool: string, block: Fields, drawn: Fields | string | undefined): string {
  const words = wordsOf(block.content);
  if (block.is_error) return words.replace(/^<tool_use_error>(.*)<\/tool_use_error>$/s, "$1");
  const { stdout, stderr, content, result, isAsync } = fields(drawn);
  if (tool === "Bash" && stdout !== undefined) return [stdout, stderr].filter(Boolean).join("\n");
  if (DRAWN.get(tool) === SUBAGENT && (content || isAsync)) return wordsOf(content);
  // No more than the first line, in case that the skill's own text follows.
  return tool === "Skill" ? (text(result) ?? words.replace(/\n.*/s, "")) : words;
}
