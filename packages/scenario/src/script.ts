import * as z from "zod";
import { seconds, text } from "./values.ts";

/** The scripted model's answer to one request. */
export interface Reply {
  /** Seconds of silence before anything else. */
  stall?: number;
  error?: { status: number; retryAfter?: number; message?: string; code?: string };
  think?: string;
  text?: string;
  tools?: { name: string; input: Record<string, unknown> }[];
}

export const reply: z.ZodType<Reply> = z
  .strictObject({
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
    tools: z.array(z.strictObject({ name: text, input: z.record(z.string(), z.unknown()).default({}) })).optional(),
  })
  .refine(
    ({ error, think, text, tools }) => !error || (think ?? text ?? tools) === undefined,
    "a reply with an error can have no think, text or tools",
  )
  .refine((fields) => Object.keys(fields).length > 0, "a reply needs think, text, tools, error or stall");
