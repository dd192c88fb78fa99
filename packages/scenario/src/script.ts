import { TOOL_STATUSES, type ToolCall } from "@tuicast/bundle";
import * as z from "zod";
import { oneOrMore, seconds, text } from "./values.ts";

const CALL_PERMISSIONS = ["allow", "reject", "deny"] as const;

/** What a call gave when it was recorded, in short. */
export interface ExpectedResult {
  /** `completed` by default. */
  status?: ToolCall["status"];
  /** 0 by default. */
  exitCode?: number;
  /** Masked. With a `digest`, only its start. Without either, the output is not compared. */
  output?: string;
  digest?: string;
}

export interface ScriptedCall {
  name: string;
  input: Record<string, unknown>;
  /** Names the subagent that it starts, for `Reply.for`. `{{ID}}` in a later reply is the id of that one's session. */
  id?: string;
  /** `allow` and `reject` answer a dialog that the agent is made to open. With `deny`, a rule forbids the call. */
  permission?: (typeof CALL_PERMISSIONS)[number];
  /** For a question: the choices or typed words for each of its questions. An empty list dismisses it. */
  answers?: string[][];
  result?: ExpectedResult;
}

/** The scripted model's answer to one request. */
export interface Reply {
  /** The `id` of the subagent whose request it answers. Without it, it answers any request that has no such reply. */
  for?: string;
  /** Seconds of silence before anything else. */
  stall?: number;
  error?: { status: number; retryAfter?: number; message?: string; code?: string };
  think?: string;
  text?: string;
  tools?: ScriptedCall[];
  /** The user interrupts the turn this many seconds after the reply. One without tools stays unfinished until then. */
  interrupt?: number;
}

const result = z.strictObject({
  status: z.enum(TOOL_STATUSES).optional().describe("How the call should end; `completed` by default"),
  exitCode: z.int().optional().describe("The exit status of a command; 0 by default"),
  output: text
    .optional()
    .describe(
      "The output, with what always differs masked. Beside a `digest`, it is only the start. Without either, the output is not compared",
    ),
  digest: text.optional().describe("A hash that stands for all of a longer output"),
});

const call = z.strictObject({
  name: text.describe("The tool, by the name that it has for every agent, such as `shell` or `read`"),
  input: z.record(z.string(), z.unknown()).default({}).describe("Its arguments, such as `{command: ls}`"),
  id: text
    .regex(/^[\w-]+$/, "expected letters, digits, _ and -")
    .optional()
    .describe("Names the subagent that the call starts. `{{ID}}` in a later reply is the id of its session"),
  permission: z
    .enum(CALL_PERMISSIONS)
    .optional()
    .describe(
      "With `allow` or `reject`, the agent asks first and gets that answer. With `deny`, a rule forbids the call",
    ),
  answers: z
    .array(oneOrMore(text))
    .optional()
    .describe(
      "For the tool `question`: a label, typed words or a list of them for each question. `[]` dismisses the dialog",
    ),
  result: result.optional().describe("What the call should give. If it gives anything else, the run warns"),
});

const reply: z.ZodType<Reply> = z
  .strictObject({
    for: text.optional().describe("The `id` of a subagent. Only that subagent gets this reply"),
    stall: seconds.optional().describe("How long the model is silent before it replies"),
    error: z
      .strictObject({
        status: z.int().min(400).max(599).describe("The HTTP status, from 400 to 599"),
        retryAfter: seconds.optional().describe("How long the agent is told to wait before a retry"),
        message: text.optional().describe("The provider's message"),
        code: text.optional().describe("The provider's error code, such as `insufficient_quota`"),
      })
      .optional()
      .describe("Refuses the request with an HTTP error. The reply then has no `think`, `text` or `tools`"),
    think: text.optional().describe("The model's reasoning"),
    text: text.optional().describe("The text that the model writes to the user"),
    tools: z.array(call).optional().describe("The tool calls that it makes, which really run"),
    interrupt: seconds
      .optional()
      .describe("Interrupts the turn this long after the reply. A reply without tools stays unfinished until then"),
  })
  .refine(
    ({ error, think, text, tools }) => !error || (think ?? text ?? tools) === undefined,
    "a reply with an error can have no think, text or tools",
  )
  .refine(
    (fields) => Object.keys(fields).some((key) => key !== "for"),
    "a reply needs think, text, tools, error or stall",
  );

export const script: z.ZodType<Reply[]> = z.array(reply).superRefine((replies, context) => {
  const ids = new Set<string | undefined>([undefined]);
  for (const [index, { for: asker, tools = [] }] of replies.entries()) {
    if (!ids.has(asker))
      context.addIssue({ code: "custom", path: [index, "for"], message: "no call above has this id" });
    for (const [at, { id }] of tools.entries()) {
      if (id !== undefined && ids.has(id))
        context.addIssue({ code: "custom", path: [index, "tools", at, "id"], message: "a call above has this id" });
      ids.add(id);
    }
  }
});

export function scriptedCalls(replies: readonly Reply[] = []): ScriptedCall[] {
  return replies.flatMap(({ tools = [] }) => tools);
}
