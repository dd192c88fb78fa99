import { TOOL_STATUSES, type ToolCall } from "@tuicast/bundle";
import * as z from "zod";
import { oneOrMore, seconds, text } from "./values.ts";

export const CALL_PERMISSIONS = ["allow", "reject", "deny"] as const;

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
  status: z.enum(TOOL_STATUSES).optional().describe("completed by default"),
  exitCode: z.int().optional().describe("0 by default"),
  output: text.optional().describe("The output, masked; with a digest, only its start"),
  digest: text.optional().describe("Stands for all of a longer output"),
});

const call = z.strictObject({
  name: text,
  input: z.record(z.string(), z.unknown()).default({}),
  id: text
    .regex(/^[\w-]+$/, "expected letters, digits, _ and -")
    .optional()
    .describe("Names the subagent that the call starts. {{ID}} in a later reply is the id of its session"),
  permission: z
    .enum(CALL_PERMISSIONS)
    .optional()
    .describe("The agent asks first, and gets allow or reject; with deny, a rule forbids the call"),
  answers: z.array(oneOrMore(text)).optional().describe("The answer to each of its questions; [] dismisses them"),
  result: result.optional().describe("What the call should give. If it gives anything else, the run warns"),
});

const reply: z.ZodType<Reply> = z
  .strictObject({
    for: text.optional().describe("The id of the subagent whose request this answers"),
    stall: seconds.optional().describe("Silence before the reply"),
    error: z
      .strictObject({
        status: z.int().min(400).max(599),
        retryAfter: seconds.optional(),
        message: text.optional(),
        code: text.optional().describe("The provider's error code, such as insufficient_quota"),
      })
      .optional()
      .describe("Answers with an HTTP error"),
    think: text.optional().describe("Reasoning"),
    text: text.optional(),
    tools: z.array(call).optional(),
    interrupt: seconds.optional().describe("Interrupts the turn this long after the reply"),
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
